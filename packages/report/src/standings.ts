import type { Run, SampleRecord } from "@openstbench/core";
import { isExcusable } from "@openstbench/core/internal";
import { mean, own, quantile, rounded } from "./numbers.ts";

const ascendingScores = (records: readonly (SampleRecord | undefined)[], metric: string) =>
  Float64Array.from(records.flatMap((record) => own(record?.scores, metric) ?? [])).sort();

/** The samples' scores, ascending, or where they are more than `steps`, their quantiles in that many even steps. */
export function distributionOf(
  records: readonly (SampleRecord | undefined)[],
  metric: string,
  steps: number,
): number[] {
  const ascending = ascendingScores(records, metric);
  if (ascending.length <= steps) return Array.from(ascending, rounded);
  return Array.from({ length: steps + 1 }, (_, step) => rounded(quantile(ascending, step / steps)));
}

/** How many values come before the first that fails `holds`. */
function countWhile(ascending: Float64Array, holds: (value: number) => boolean): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(ascending[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** From 0 to 1. Equal values share the middle of their ranks. */
const rankOf = (score: number, ascending: Float64Array) =>
  (countWhile(ascending, (value) => value < score) + countWhile(ascending, (value) => value <= score)) /
  (2 * ascending.length);

/** Gives a record's mean rank under the metrics, among all records: 0 is worst. A skip that the system caused ranks last. */
export function standingsIn({ result, samples }: Run): (record: SampleRecord) => number | undefined {
  const rankers = Object.entries(result.metrics).map(([id, { better }]) => {
    const ascending = ascendingScores(samples, id);
    return ({ scores, skipped }: SampleRecord): number | [] => {
      const score = own(scores, id);
      const code = own(skipped, id)?.skipped;
      if (typeof score !== "number") return code === undefined || isExcusable(code) ? [] : 0;
      return better === "higher" ? rankOf(score, ascending) : 1 - rankOf(score, ascending);
    };
  });
  return (record) => mean(rankers.flatMap((rank) => rank(record)));
}
