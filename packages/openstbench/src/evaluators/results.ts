import type { Score, Warning } from "@openstbench/core";
import { roundHalfEven } from "@openstbench/core/internal";

/** What a result holds beside its scores. On sound input neither is there. */
export type EvaluatorNotes<Key extends string = string> = {
  /** Why a score is `null`. */
  readonly reasons?: { readonly [Name in Key]?: string };
  readonly warnings?: readonly string[];
};

/**
 * Scores under OpenSTBench 1.3.0's keys. Where samples had to be left out, `<key>_coverage` is the share that was
 * scored and `<key>_over_all` is the score with them counted as empty, if that has a meaning.
 */
export type EvaluatorResult<Key extends string> = EvaluatorNotes<Key> & {
  readonly [Name in Key | `${Key}_over_all`]?: number | null;
} & { readonly [Name in `${Key}_coverage`]?: number };

export type KeyedScore<Key extends string> = Pick<Score, "value" | "reason" | "valueOverAll"> & {
  readonly key: Key;
  /** Left out where the metric did not run at all. */
  readonly coverage?: number;
};

export const unrounded = (value: number) => value;
export const fourDecimals = (value: number): number => roundHalfEven(value, 4);

export function resultOf<Key extends string>(
  scores: readonly KeyedScore<Key>[],
  warnings: readonly Warning[],
  round: (value: number) => number,
): EvaluatorResult<Key> {
  const rounded = (value: number | null) => (value === null ? null : round(value));
  const result: Record<string, unknown> = {};
  for (const { key, value, valueOverAll, coverage = 1 } of scores) {
    result[key] = rounded(value);
    if (coverage < 1) result[`${key}_coverage`] = round(coverage);
    if (valueOverAll !== undefined) result[`${key}_over_all`] = rounded(valueOverAll);
  }
  const reasons = scores.flatMap(({ key, reason }) => (reason === undefined ? [] : [[key, reason]]));
  if (reasons.length > 0) result.reasons = Object.fromEntries(reasons);
  if (warnings.length > 0) result.warnings = [...new Set(warnings.map(({ message }) => message))];
  return result as EvaluatorResult<Key>;
}
