// What is drawn whole when the samples are not independent: talks, speakers, documents.
import type { Metric, ResultWarning } from "@openstbench/core";
import { BY_SAMPLE, groupedBy, totalsOf } from "@openstbench/core/internal";
import type { SystemMeasurements } from "../measurements.ts";
import { valueIn } from "./groups.ts";
import type { StatisticsOptions } from "./options.ts";
import type { Stratum } from "./strata.ts";
import type { TestSet } from "./test-set.ts";

export type Units = {
  readonly column: string;
  /** A unit is known by the first of its rows. */
  readonly ofRow: readonly number[];
};

/** The column that was asked for, or else the one that the systems' inputs bring. sacreBLEU knows only samples. */
export function unitColumnOf({ resampleBy, test }: StatisticsOptions, systems: readonly SystemMeasurements[]): string {
  if (resampleBy !== undefined || test === "sacrebleu-bootstrap") return resampleBy ?? BY_SAMPLE;
  return systems.map((system) => system.resampleBy).find((it) => it !== undefined && it !== BY_SAMPLE) ?? BY_SAMPLE;
}

export const NO_UNIT = "no-unit";

export function unitsOf(column: string, { samples, records }: TestSet): { units?: Units; warnings: ResultWarning[] } {
  if (column === BY_SAMPLE) return { warnings: [] };
  const firstRows = new Map<string, number>();
  const alone: string[] = [];
  const ofRow = samples.map(({ id }, row) => {
    const record = records.map((own) => own[row]).find((it) => it && valueIn(it, column));
    if (record === undefined) {
      alone.push(id);
      return row;
    }
    const name = valueIn(record, column)!;
    return firstRows.get(name) ?? firstRows.set(name, row).get(name)!;
  });
  const message = `Some samples have no ${column}, so each of them is drawn by itself.`;
  return { units: { column, ofRow }, warnings: alone.length > 0 ? [{ code: NO_UNIT, message, samples: alone }] : [] };
}

/** Statistics to draw from, and what scores them. */
export type Drawable = { readonly scorer: Pick<Metric, "aggregate" | "pooling">; readonly stats: readonly unknown[] };

/** A stratum with one statistic for each of `drawn`, which may name units that it has no sample of. */
export function asUnits(stratum: Stratum, units: Units, drawn: readonly number[]): Drawable {
  const { metric, rows, stats } = stratum;
  const positions = groupedBy(rows.keys(), (at) => units.ofRow[rows[at]!]!);
  const members = drawn.map((unit) => (positions.get(unit) ?? []).map((at) => stats[at]));
  const aggregate = (some: readonly unknown[][]) =>
    some.some((it) => it.length) ? metric.aggregate(some.flat()) : null;
  const { pooling } = metric;
  if (pooling === undefined) return { scorer: { aggregate }, stats: members };

  // The last term counts samples, so that a draw with none has no score.
  const zeros = Array.from(pooling.terms(stats[0]), () => 0);
  const terms = (unit: unknown[]) => [
    ...(unit.length ? totalsOf(unit, (it) => pooling.terms(it)) : zeros),
    unit.length,
  ];
  const score = (totals: ArrayLike<number>) =>
    totals[zeros.length] ? pooling.score(Array.from(totals).slice(0, -1)) : null;
  return { scorer: { aggregate, pooling: { terms, score } }, stats: members };
}
