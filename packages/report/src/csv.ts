import type { Comparison, Result, Score } from "@openstbench/core";
import { own } from "./numbers.ts";
import { comparisonOf, groupName, metricsInOrder, skipsText } from "./score-table.ts";
import { oneLine } from "./terminal-text.ts";
import { withVerdicts } from "./verdicts.ts";

// biome-ignore format: one line per kind of column.
export const CSV_COLUMNS = [
  "system", "group", "metric", "value", "interval_low", "interval_high", "unit", "better",
  "samples", "scored", "skipped", "value_over_all", "mean_over_languages", "reason",
  "baseline", "difference", "p", "p_holm", "signature",
  "over_all_low", "over_all_high", "incomplete", "rank_best", "rank_worst", "cluster", "leads", "no_rank",
  "difference_low", "difference_high", "smallest_detectable", "no_test", "resampled_by",
] as const;

type Field = string | number | null | undefined;

function field(value: Field): string {
  if (typeof value !== "string") return String(value ?? "");
  // A spreadsheet runs a cell that begins like a formula, quoted or not. The apostrophe makes it text.
  // Where the list separator is a semicolon, a cell also begins after one.
  const text = oneLine(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvText(columns: readonly string[], rows: readonly Readonly<Record<string, Field>>[]): string {
  const lines = rows.map((row) => columns.map((name) => field(row[name])).join(","));
  return `${[columns.join(","), ...lines].join("\n")}\n`;
}

type Entry = {
  readonly system: string;
  readonly group?: string;
  readonly samples: number;
  readonly metric: string;
  readonly score: Score;
  readonly comparison: Comparison | undefined;
};

export function csvFields(
  { metrics, resampling }: Result,
  { system, group, samples, metric, score, comparison }: Entry,
): Record<(typeof CSV_COLUMNS)[number], Field> {
  return {
    system,
    group,
    metric,
    value: score.value,
    interval_low: score.interval?.[0],
    interval_high: score.interval?.[1],
    unit: metrics[metric]!.unit,
    better: metrics[metric]!.better,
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
    over_all_low: score.intervalOverAll?.[0],
    over_all_high: score.intervalOverAll?.[1],
    incomplete: score.incomplete,
    rank_best: score.rank?.best,
    rank_worst: score.rank?.worst,
    cluster: score.rank?.cluster,
    leads: score.rank && String(score.leads ?? false),
    no_rank: score.noRank,
    difference_low: comparison?.interval?.[0],
    difference_high: comparison?.interval?.[1],
    smallest_detectable: comparison?.smallestDetectable,
    no_test: comparison?.noTest,
    resampled_by: resampling?.by,
  };
}

/** One row per system, group and metric, unrounded. */
export function csvTable(given: Result): string {
  const result = withVerdicts(given);
  const rows = result.systems.flatMap((system) =>
    [{ ...system, by: undefined, comparisons: result.comparisons }, ...system.groups].flatMap(
      ({ by, samples, scores, comparisons }) =>
        metricsInOrder(result).flatMap(([metric]) => {
          const score = own(scores, metric);
          if (score === undefined) return [];
          const comparison = comparisonOf(comparisons, metric, system.name);
          const group = by && groupName(by);
          return csvFields(result, { system: system.name, group, samples, metric, score, comparison });
        }),
    ),
  );
  return csvText(CSV_COLUMNS, rows);
}
