// Counts n-grams on integers. `test/plain.ts` does the same with strings, and the tests hold the two together.
import { type CheckedSegment, Cut, matchTexts, type SegmentCounts } from "@openstbench/core/internal";
import { scoreOf } from "./formula.ts";
import type { Settings } from "./settings.ts";

/** `counts` has three numbers per order, characters before words: the output's n-grams, the reference's, the matches. */
export type ChrfStats = SegmentCounts;

function writeOrders(counts: number[], at: number, texts: readonly [string, string], cut: Cut, order: number): void {
  const found = matchTexts(texts, cut, order);
  for (let n = 0; n < order; n++) {
    const inReference = Math.max(0, found[1]! - n);
    // As in sacreBLEU, an output is not charged for n-grams of an order that its reference is too short to have.
    counts[at + 3 * n] = inReference === 0 ? 0 : Math.max(0, found[0]! - n);
    counts[at + 3 * n + 1] = inReference;
    counts[at + 3 * n + 2] = found[2 + n]!;
  }
}

function countAgainst(hypothesis: string, reference: string, { charOrder, wordOrder, whitespace }: Settings): number[] {
  const counts = new Array<number>(3 * (charOrder + wordOrder));
  const texts = [hypothesis, reference] as const;
  writeOrders(counts, 0, texts, whitespace ? Cut.CharactersAndSpaces : Cut.Characters, charOrder);
  if (wordOrder > 0) writeOrders(counts, 3 * charOrder, texts, Cut.OffOneMark, wordOrder);
  return counts;
}

/** The counts against the reference that gives the best score, the first of them on a tie. */
export function countSegment({ hypothesis, references }: CheckedSegment, settings: Settings): ChrfStats {
  const cased = (text: string) => (settings.lowercase ? text.toLowerCase() : text);
  const output = cased(hypothesis);
  let best = countAgainst(output, cased(references[0]!), settings);
  for (let i = 1; i < references.length; i++) {
    const counts = countAgainst(output, cased(references[i]!), settings);
    if (scoreOf(counts, settings) > scoreOf(best, settings)) best = counts;
  }
  return { counts: best, nrefs: references.length };
}
