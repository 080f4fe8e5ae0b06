/** Python's whitespace, for a character class: JavaScript's without U+FEFF, with U+001C to U+001F and U+0085. */
export const WHITESPACE = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const RARE_SPACES = [0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000];

export function isWhitespace(code: number): boolean {
  if (code <= 0x20) return code >= 0x1c || (code >= 0x09 && code <= 0x0d);
  if (code < 0x1680) return code === 0x85 || code === 0xa0;
  return code <= 0x3000 && ((code >= 0x2000 && code <= 0x200a) || RARE_SPACES.includes(code));
}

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
