/** What an output that a system failed to give is sorted by. With no value it would come last, behind the system's best. */
import type { MetricInfo } from "@openstbench/core";
import { groupedBy, isExcusable } from "@openstbench/core/internal";
import { own } from "./numbers.ts";
import type { Row } from "./run-rows.ts";
import { STANDING } from "./sample-order.ts";

/** By system, and by the key of an order. */
export type StandIns = readonly Readonly<Record<string, number>>[];

/**
 * The worst score of its language: 0 where higher is better, or else the highest that any output has. A system with no
 * such score at all, as one that never speaks, gets none, since it would fill the list.
 */
export function standInsOf(rows: readonly Row[], metrics: Readonly<Record<string, MetricInfo>>): Map<Row, StandIns> {
  const byRow = new Map<Row, Record<string, number>[]>();
  for (const some of groupedBy(rows, ({ language }) => language).values()) {
    for (const [id, { better }] of Object.entries(metrics)) {
      const [scoring, lost] = [new Set<number>(), [] as [Row, number][]];
      let worst = better === "higher" ? 0 : -Infinity;
      for (const row of some) {
        row.records.forEach((record, system) => {
          const [score, code] = [own(record?.scores, id), own(record?.skipped, id)?.skipped];
          if (typeof score === "number") {
            scoring.add(system);
            worst = better === "higher" ? Math.min(worst, score) : Math.max(worst, score);
          } else if (record === undefined || (code !== undefined && !isExcusable(code))) lost.push([row, system]);
        });
      }
      for (const [row, system] of lost.filter(([, it]) => scoring.has(it))) {
        const bySystem = byRow.get(row) ?? row.records.map(() => ({}));
        bySystem[system] = { ...bySystem[system], [id]: worst, ...(!row.records[system] && { [STANDING]: 0 }) };
        byRow.set(row, bySystem);
      }
    }
  }
  return byRow;
}
