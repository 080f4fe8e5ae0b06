// chrF's counts as they are defined, with n-gram strings: the fast path's oracle.
import { splitOnWhitespace } from "@openstbench/core/internal";

const PUNCTUATION = /[!-/:-@[-`{-~]/;

function wordsOf(text: string): string[] {
  return splitOnWhitespace(text).flatMap((word) => {
    if (word.length === 1) return [word];
    if (PUNCTUATION.test(word.at(-1)!)) return [word.slice(0, -1), word.slice(-1)];
    return PUNCTUATION.test(word[0]!) ? [word[0]!, word.slice(1)] : [word];
  });
}

function countOrder(hypothesis: readonly string[], reference: readonly string[], n: number): number[] {
  const ngrams = (units: readonly string[]) => units.slice(n - 1).map((_, at) => units.slice(at, at + n).join(" "));
  const unmatched = ngrams(reference);
  const expected = unmatched.length;
  for (const ngram of ngrams(hypothesis)) if (unmatched.includes(ngram)) unmatched.splice(unmatched.indexOf(ngram), 1);
  return [expected === 0 ? 0 : ngrams(hypothesis).length, expected, expected - unmatched.length];
}

/** The counts of chrF++. */
export function plainCounts(hypothesis: string, reference: string): number[] {
  const characters = (text: string) => splitOnWhitespace(text).flatMap((word) => [...word]);
  return [
    ...[1, 2, 3, 4, 5, 6].flatMap((n) => countOrder(characters(hypothesis), characters(reference), n)),
    ...[1, 2].flatMap((n) => countOrder(wordsOf(hypothesis), wordsOf(reference), n)),
  ];
}
