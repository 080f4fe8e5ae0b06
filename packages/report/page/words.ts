import { diffArrays } from "diff";

/** A word, a punctuation mark or a stretch of white space, and where it begins. */
export type Token = { readonly text: string; readonly index: number; readonly isWord: boolean };

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** Finds words in Chinese, Japanese and Thai too. */
export const tokensOf = (text: string): Token[] =>
  Array.from(segmenter.segment(text), ({ segment, index, isWordLike }) => ({
    text: segment,
    index,
    isWord: !!isWordLike,
  }));

/** Past this many differences, as between two whole talks, marks would tell nothing and take seconds. */
const MOST_EDITS = 1000;

/** The indexes, in `text`, of the words that an alignment with `other` leaves over. Case and punctuation are ignored. */
export function wordsNotIn(text: string, other: string): Set<number> {
  const [own, others] = [text, other].map((each) => tokensOf(each).filter(({ isWord }) => isWord));
  const keys = (words: readonly Token[]) => words.map((word) => word.text.normalize("NFKC").toLowerCase());
  const left = new Set<number>();
  let position = 0;
  for (const { added, removed, count } of diffArrays(keys(own!), keys(others!), { maxEditLength: MOST_EDITS }) ?? []) {
    if (removed) for (const { index } of own!.slice(position, position + count)) left.add(index);
    if (!added) position += count;
  }
  return left;
}
