import type { Result } from "@openstbench/core";
import { own } from "./numbers.ts";
import { comparisonOf, groupName, metricsInOrder, skipsText } from "./score-table.ts";
import { oneLine } from "./terminal-text.ts";

// biome-ignore format: one line per kind of column.
const COLUMNS = [
  "system", "group", "metric", "value", "interval_low", "interval_high", "unit", "better",
  "samples", "scored", "skipped", "value_over_all", "mean_over_languages", "reason",
  "baseline", "difference", "p", "p_holm", "signature",
] as const;

type Field = string | number | null | undefined;

function field(value: Field): string {
  if (typeof value !== "string") return String(value ?? "");
  // A spreadsheet runs a cell that begins like a formula, quoted or not. The apostrophe makes it text.
  // Where the list separator is a semicolon, a cell also begins after one.
  const text = oneLine(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row per system, group and metric, unrounded. */
export function csvTable(result: Result): string {
  const rows = result.systems.flatMap((system) =>
    [{ ...system, by: undefined }, ...system.groups].flatMap(({ by, samples, scores }) =>
      metricsInOrder(result).flatMap(([metric, { unit, better }]) => {
        const score = own(scores, metric);
        if (score === undefined) return [];
        const comparison = by ? undefined : comparisonOf(result, metric, system.name);
        const row: Record<(typeof COLUMNS)[number], Field> = {
          system: system.name,
          group: by && groupName(by),
          metric,
          value: score.value,
          interval_low: score.interval?.[0],
          interval_high: score.interval?.[1],
          unit,
          better,
          samples,
          scored: score.scored,
          skipped: skipsText(score),
          value_over_all: score.valueOverAll,
          mean_over_languages: score.meanOverLanguages?.join(" "),
          reason: score.reason ?? score.noInterval,
          baseline: comparison?.baseline,
          difference: comparison?.difference,
          p: comparison?.p,
          p_holm: comparison?.pHolm,
          signature: score.signature,
        };
        return COLUMNS.map((name) => field(row[name])).join(",");
      }),
    ),
  );
  return `${[COLUMNS.join(","), ...rows].join("\n")}\n`;
}
