import type { Metric } from "@openstbench/core";
import type { PlannedMetric } from "../plan.ts";
import type { RowsByLanguage } from "./test-set.ts";

/** One language's statistics, with their rows. Languages are scored apart, and only their scores are averaged. */
export type Stratum = {
  readonly language: string;
  readonly metric: Metric;
  readonly rows: readonly number[];
  readonly stats: readonly unknown[];
};

export type Draws = readonly (number | null)[];

/** Leaves out the rows that have no statistics. */
export function strataOf({ made }: PlannedMetric, rows: RowsByLanguage, statsOf: (row: number) => unknown): Stratum[] {
  return [...rows].map(([language, some]) => {
    const kept = some.filter((row) => statsOf(row) !== undefined);
    return { language, metric: made.get(language)!.made, rows: kept, stats: kept.map(statsOf) };
  });
}

const finiteOrNull = (value: number | null) => (Number.isFinite(value) ? value : null);

export function meanOrNull(values: readonly (number | null)[]): number | null {
  if (values.length === 0 || values.includes(null)) return null;
  return finiteOrNull((values as number[]).reduce((sum, value) => sum + value) / values.length);
}

export const valueOfStratum = ({ metric, stats }: Stratum) =>
  stats.length === 0 ? null : finiteOrNull(metric.aggregate(stats));

/** The unweighted mean of the languages that have a value. */
export const meanOfValued = (values: readonly (number | null)[]) =>
  meanOrNull(values.filter((value) => value !== null));

/** The mean over languages, draw by draw. */
export const meanDraws = (perLanguage: readonly Draws[]): Draws =>
  perLanguage.length === 1
    ? perLanguage[0]!
    : perLanguage[0]!.map((_, at) => meanOrNull(perLanguage.map((draws) => draws[at]!)));

/** The draws that have a value, or `undefined` if most have none. */
export function valuedDraws(draws: Draws): number[] | undefined {
  const valued = draws.filter((draw): draw is number => Number.isFinite(draw));
  return valued.length * 2 <= draws.length ? undefined : valued;
}

export const NO_VALUED_DRAWS = "most resamples have no value";
