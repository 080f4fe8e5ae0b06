import {
  type CheckedSegment,
  Cut,
  matchTexts,
  type SegmentCounts,
  type Tokenizer,
  tokensOf,
  trimWhitespaceEnd,
} from "@openstbench/core/internal";
import { TOKENIZATIONS, type Tokenization } from "./cutters.ts";
import type { Settings } from "./settings.ts";

/** `counts` is the output's length, the reference's, the matches of each order, then the n-grams of each order. */
export type BleuStats = SegmentCounts;

export type Counter = (segment: CheckedSegment) => BleuStats;

const REMEMBERED_CHARACTERS = 4_000_000;

/** A dictionary tokenizer costs far more than the counting, and every system of a run brings the same references. */
function remembering(tokenizer: Tokenizer): Tokenization {
  const spaced = new Map<string, string>();
  let characters = 0;
  const rewrite = (text: string) => {
    const known = spaced.get(text);
    if (known !== undefined) return known;
    const tokens = tokensOf(text, tokenizer).join(" ");
    characters += text.length;
    if (characters <= REMEMBERED_CHARACTERS) spaced.set(text, tokens);
    return tokens;
  };
  return { rewrite, cut: Cut.AtWhitespace };
}

/** Of the lengths after the first, the nearest to it, and the shorter of two that are equally near. */
function closestLength(lengths: Int32Array, texts: number): number {
  let closest = lengths[1]!;
  for (let i = 2; i < texts; i++) {
    const gain = Math.abs(closest - lengths[0]!) - Math.abs(lengths[i]! - lengths[0]!);
    if (gain > 0 || (gain === 0 && lengths[i]! < closest)) closest = lengths[i]!;
  }
  return closest;
}

export function counterFor(tokenizer: keyof typeof TOKENIZATIONS | Tokenizer, { lowercase, order }: Settings): Counter {
  const { rewrite, cut } = typeof tokenizer === "string" ? TOKENIZATIONS[tokenizer] : remembering(tokenizer);
  const prepare = (text: string) => rewrite(trimWhitespaceEnd(lowercase ? text.toLowerCase() : text));
  return ({ hypothesis, references }) => {
    const texts = [prepare(hypothesis)];
    for (let i = 0; i < references.length; i++) texts.push(prepare(references[i]!));
    const found = matchTexts(texts, cut, order);
    const length = found[0]!;
    const counts = new Array<number>(2 + 2 * order);
    counts[0] = length;
    counts[1] = closestLength(found, texts.length);
    for (let n = 0; n < order; n++) {
      counts[2 + n] = found[texts.length + n]!;
      counts[2 + order + n] = Math.max(0, length - n);
    }
    return { counts, nrefs: references.length };
  };
}
