// BLEU's tokenizers and counts as they are defined, with strings and regular expressions: the fast path's oracle.
import { splitOnWhitespace, trimWhitespace, trimWhitespaceEnd } from "@openstbench/core/internal";

const mteval = (text: string) =>
  text
    .replace(/[!-&(-+/:-@[-`{-~]/g, " $& ")
    .replace(/([^0-9])([.,])/g, "$1 $2 ")
    .replace(/([.,])([^0-9])/g, " $1 $2")
    .replace(/([0-9])-/g, "$1 - ");

const withoutMarkup = (text: string) =>
  text
    .replaceAll("<skipped>", "")
    .replaceAll("-\n", "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");

const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

const SPACERS = {
  "13a": (text: string) => mteval(` ${withoutMarkup(text)} `),
  zh: (text: string) => mteval(trimWhitespace(text).replace(CHINESE, " $& ")),
  char: (text: string) => [...text].join(" "),
  none: (text: string) => text,
};

export const plainTokens = (text: string, tokenizer: keyof typeof SPACERS) =>
  splitOnWhitespace(SPACERS[tokenizer](trimWhitespaceEnd(text)));

const ngrams = (tokens: readonly string[], n: number) =>
  tokens.slice(n - 1).map((_, start) => tokens.slice(start, start + n).join(" "));

/** Each distinct n-gram counts as often as it occurs, but no more often than in any one reference. */
export function plainMatches(hypothesis: readonly string[], references: readonly string[][], n: number): number {
  const times = (ngram: string, tokens: readonly string[]) => ngrams(tokens, n).filter((it) => it === ngram).length;
  return [...new Set(ngrams(hypothesis, n))]
    .map((ngram) => Math.min(times(ngram, hypothesis), Math.max(...references.map((tokens) => times(ngram, tokens)))))
    .reduce((sum, count) => sum + count, 0);
}
