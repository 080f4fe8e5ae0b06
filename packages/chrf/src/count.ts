// Counts n-grams on integers. `test/plain.ts` does the same with strings, and the tests hold the two together.
import {
  addToken,
  type CheckedSegment,
  type Cutter,
  isWhitespace,
  matchNgrams,
  type NumberedTexts,
  numberTokens,
  reusableMemory,
  type SegmentCounts,
} from "@openstbench/core/internal";
import { scoreOf } from "./formula.ts";
import type { Settings } from "./settings.ts";

/** `counts` has three numbers per order, characters before words: the output's n-grams, the reference's, the matches. */
export type ChrfStats = SegmentCounts;

/** Writes the code points of `text` from `start` on, and gives their number. */
function copyCodePoints(text: string, keepWhitespace: boolean, values: Int32Array, start: number): number {
  const { length } = text;
  let end = start;
  for (let at = 0; at < length; at++) {
    let code = text.charCodeAt(at);
    if (code >= 0xd800) {
      code = text.codePointAt(at)!;
      if (code > 0xffff) at++;
    }
    if (keepWhitespace || !isWhitespace(code)) values[end++] = code;
  }
  return end - start;
}

const characterMemory = reusableMemory();

/** A character's number is its code point. */
function numberCharacters(hypothesis: string, reference: string, keepWhitespace: boolean): NumberedTexts {
  const values = characterMemory(hypothesis.length + reference.length + 2);
  const first = copyCodePoints(hypothesis, keepWhitespace, values, 0);
  const second = copyCodePoints(reference, keepWhitespace, values, first + 1);
  values[first] = -1;
  values[first + 1 + second] = -1;
  return { values, lengths: [first, second] };
}

const isAsciiPunctuation = (code: number) =>
  (code > 0x20 && code < 0x30) ||
  (code > 0x39 && code < 0x41) ||
  (code > 0x5a && code < 0x61) ||
  (code > 0x7a && code < 0x7f);

/** A word gives up one punctuation mark: its last character, or else its first. So "(hi)" is "(hi" and ")". */
const cutWords: Cutter = (units, from, to, bounds) => {
  let count = 0;
  for (let end = from; end < to; end++) {
    const start = end;
    while (end < to && !isWhitespace(units[end]!)) end++;
    if (end === start) continue;
    const split = isAsciiPunctuation(units[end - 1]!) ? end - 1 : isAsciiPunctuation(units[start]!) ? start + 1 : start;
    if (split > start) count = addToken(bounds, count, start, split);
    count = addToken(bounds, count, split, end);
  }
  return count;
};

function writeOrders(counts: number[], at: number, texts: NumberedTexts, order: number): void {
  const matches = matchNgrams(texts, order);
  for (let n = 0; n < order; n++) {
    const inReference = Math.max(0, texts.lengths[1]! - n);
    // As in sacreBLEU, an output is not charged for n-grams of an order that its reference is too short to have.
    counts[at + 3 * n] = inReference === 0 ? 0 : Math.max(0, texts.lengths[0]! - n);
    counts[at + 3 * n + 1] = inReference;
    counts[at + 3 * n + 2] = matches[n]!;
  }
}

function countAgainst(hypothesis: string, reference: string, { charOrder, wordOrder, whitespace }: Settings): number[] {
  const counts = new Array<number>(3 * (charOrder + wordOrder));
  writeOrders(counts, 0, numberCharacters(hypothesis, reference, whitespace), charOrder);
  if (wordOrder > 0) writeOrders(counts, 3 * charOrder, numberTokens([hypothesis, reference], cutWords), wordOrder);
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
