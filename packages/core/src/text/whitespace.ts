import { isWhitespace } from "../kernels/characters.ts";

/** Python's whitespace, for a character class: JavaScript's without U+FEFF, with U+001C to U+001F and U+0085. */
export const WHITESPACE = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

/** Python's `str.rstrip()`. */
export function trimWhitespaceEnd(text: string): string {
  let end = text.length;
  while (end > 0 && isWhitespace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Python's `str.strip()`. */
export function trimWhitespace(text: string): string {
  let start = 0;
  while (start < text.length && isWhitespace(text.charCodeAt(start))) start++;
  return trimWhitespaceEnd(text.slice(start));
}

const WORD = new RegExp(`[^${WHITESPACE}]+`, "g");

/** Python's `str.split()`. */
export const splitOnWhitespace = (text: string): string[] => text.match(WORD) ?? [];
