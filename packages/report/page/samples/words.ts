/** A word, a punctuation mark or a stretch of white space, and where it begins. */
export type Token = { readonly text: string; readonly index: number; readonly isWord: boolean };

/** Of a text, in code units. */
export type Span = readonly [start: number, end: number];

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** Finds words in Chinese, Japanese and Thai too. */
export const tokensOf = (text: string): Token[] =>
  Array.from(segmenter.segment(text), ({ segment, index, isWordLike }) => ({
    text: segment,
    index,
    isWord: !!isWordLike,
  }));

/** Without case and compatibility forms. A sigma has one form, so that a letter folds alike wherever it stands. */
export const folded = (text: string) => text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ");

/** Punctuation between digits is part of the number. */
const keyOf = (word: string) => folded(word).replace(/(?<!\d)\p{P}|\p{P}(?!\d)/gu, "");

/** Where words are not spaced, one text may be cut otherwise than another that has the same characters. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** A text, cut once for all that is asked of it. */
export type Wording = {
  readonly text: string;
  readonly words: readonly { readonly span: Span; readonly key: string }[];
  has(key: string): boolean;
};

export function wordingOf(text: string): Wording {
  const words = tokensOf(text)
    .filter(({ isWord }) => isWord)
    .map((token) => ({ span: [token.index, token.index + token.text.length] as const, key: keyOf(token.text) }));
  const keys = new Set(words.map(({ key }) => key));
  const whole = words.map(({ key }) => key).join("");
  return { text, words, has: (key) => keys.has(key) || (UNSPACED.test(key) && whole.includes(key)) };
}

/** The words that none of `others` has anywhere, so a word that only moved is not among them. Neighbours share a span. */
export function wordsNotIn({ text, words }: Wording, others: readonly Wording[]): Span[] {
  const spans: [number, number][] = [];
  for (const { span, key } of others.length > 0 ? words : []) {
    if (others.some((other) => other.has(key))) continue;
    const last = spans.at(-1);
    if (last && text.slice(last[1], span[0]).trim() === "") last[1] = span[1];
    else spans.push([...span]);
  }
  return spans;
}
