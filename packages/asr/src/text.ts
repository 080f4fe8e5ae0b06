// Python's whitespace, which the reference tools trim and collapse: JavaScript's without U+FEFF, plus five controls.
const SPACE = "(?:[^\\S\\ufeff]|[\\x1c-\\x1f\\x85])";
const IS_SPACE = new RegExp(SPACE);
const SPACES = new RegExp(`${SPACE}+`, "g");

/** Python's `str.strip()`. */
export function strip(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && IS_SPACE.test(text[start]!)) start++;
  while (end > start && IS_SPACE.test(text[end - 1]!)) end--;
  return text.slice(start, end);
}

/** Punctuation is deleted, not replaced, so `well-known` is one word. Symbols and combining marks stay. */
export const lowercaseWithoutPunctuation = (text: string): string =>
  strip(text.toLowerCase().replace(/\p{P}/gu, "").replace(SPACES, " "));
