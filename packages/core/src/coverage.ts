// The rule of coverage: what a system can cause counts against it, and only faults of the test set are excused.
// The engine applies it sample by sample and writes the outcome into each score, for tables, gates and the page to read.
import { ALL_FIELDS, isOutputField } from "./fields.ts";
import type { Result, Score } from "./result.ts";
import { skipCodeFor } from "./sample.ts";

const MOST_HARMLESS_SHARE = 0.05;

/** Whether so many gaps bear on a verdict. */
export const isMuchOf = (gaps: number, samples: number): boolean => gaps > MOST_HARMLESS_SHARE * samples;

/** `empty-source` and `no-source-length` are not here: those lengths are what a system's own log says. */
const TEST_SET_FAULTS = new Set([
  ...ALL_FIELDS.filter(({ name }) => !isOutputField(name)).map(({ name }) => skipCodeFor(name)),
  "empty-reference",
  "unknown-event",
  "short-segment",
  "unidentifiable-language",
  "unidentified-reference",
]);

/** The code under which every sample is skipped when a metric could not run. */
export const NOT_RUN = "not-run";

/** Whether a skip is no doing of the system. */
export const isExcusable = (skipCode: string): boolean =>
  skipCode === NOT_RUN || skipCode.startsWith("source-") || TEST_SET_FAULTS.has(skipCode);

/** Why a score that leaves out `uncounted` of the samples that are `due` gives no verdict, if it does not. */
export const shortfallOf = (uncounted: number, due: number): string | undefined =>
  isMuchOf(uncounted, due) ? `covers only ${due - uncounted} of ${due} samples` : undefined;

/** What a system is judged by: its score with missing outputs counted as empty, where the metric can count them. */
export const judgedValue = ({ value, valueOverAll }: Score): number | null => valueOverAll ?? value;

/** Whether a result has `incomplete` and ranks where they apply. The first releases stored neither. */
export const hasVerdicts = ({ resampling }: Result): boolean => resampling?.by !== undefined;

/** The rule as far as its counts of skips allow, for a score of a result without verdicts. */
export function withShortfall(score: Score): Score {
  if (score.value === null || typeof score.valueOverAll === "number") return score;
  const skips = Object.entries(score.skipped).filter(([code]) => !isExcusable(code));
  const uncounted = skips.reduce((sum, [, count]) => sum + count, 0);
  const incomplete = shortfallOf(uncounted, score.scored + uncounted);
  return incomplete === undefined ? score : { ...score, uncounted, incomplete };
}
