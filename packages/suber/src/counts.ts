import { roundHalfEven, totalsOf } from "@openstbench/core/internal";

/** Where each number lies in a list of counts. That of breaks follows that of words. */
export const REFERENCE_TOKENS = 0;
export const DELETIONS = 2;
export const INSERTIONS = 4;
export const SUBSTITUTIONS = 6;
export const SHIFTS = 8;

/** `counts` has reference tokens, deletions, insertions and substitutions, each of words and then of breaks; then shifts. */
export type SuberStats = { readonly counts: readonly number[] };

type WordsAndBreaks = { readonly words: number; readonly breaks: number };

/** The two sums whose ratio is SubER, and the kinds of edit. A deletion is a token that the hypothesis lacks. */
export type SuberDetails = {
  readonly edits: number;
  readonly referenceLength: number;
  readonly referenceTokens: WordsAndBreaks;
  readonly deletions: WordsAndBreaks;
  readonly insertions: WordsAndBreaks;
  readonly substitutions: WordsAndBreaks;
  readonly shifts: number;
};

export const noCounts = (): number[] => new Array<number>(SHIFTS + 1).fill(0);

export const sumOf = (stats: readonly SuberStats[]): SuberStats => ({
  counts: stats.length === 0 ? noCounts() : totalsOf(stats, ({ counts }) => counts),
});

export function editsAndLength({ counts }: SuberStats): [edits: number, referenceLength: number] {
  let edits = 0;
  for (let kind = DELETIONS; kind <= SHIFTS; kind++) edits += counts[kind]!;
  return [edits, counts[REFERENCE_TOKENS]! + counts[REFERENCE_TOKENS + 1]!];
}

/** Counts are summed first, and only the rate is rounded, as the tool does. With no reference, any output scores 100. */
export const scoreOf = (totals: ArrayLike<number>): number =>
  roundHalfEven((totals[1] ? totals[0]! / totals[1] : Math.sign(totals[0]!)) * 100, 3);

export function detailsOf(stats: SuberStats): SuberDetails {
  const { counts } = stats;
  const [edits, referenceLength] = editsAndLength(stats);
  const both = (kind: number) => ({ words: counts[kind]!, breaks: counts[kind + 1]! });
  return {
    edits,
    referenceLength,
    referenceTokens: both(REFERENCE_TOKENS),
    deletions: both(DELETIONS),
    insertions: both(INSERTIONS),
    substitutions: both(SUBSTITUTIONS),
    shifts: counts[SHIFTS]!,
  };
}
