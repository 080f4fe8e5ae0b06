import { eastAsianWidth } from "get-east-asian-width";

/** Control characters but the line feed, line separators, and the marks that reorder the text after them. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point.
export const UNPRINTABLE = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

export const unicodeEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * Makes any text safe to print: an escape sequence or a carriage return is shown, as `\u001b`, and not obeyed.
 * Line feeds are kept, and a tab becomes a space.
 */
export const terminalText = (text: string): string => text.replaceAll("\t", " ").replace(UNPRINTABLE, unicodeEscape);

/** The same, for a place that holds one line. */
export const oneLine = (text: string): string => terminalText(text.replace(/\s*\n\s*/g, " "));

/** Combining marks, format characters, and the vowels and finals of decomposed Hangul. */
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;

function characterColumns(character: string): number {
  const code = character.codePointAt(0)!;
  if (code < 0x300) return 1;
  return ZERO_WIDTH.test(character) ? 0 : eastAsianWidth(code);
}

/** How many columns of a terminal the text fills. Not string-width, whose import alone takes 40 ms of every run. */
export function columnsOf(text: string): number {
  let columns = 0;
  for (const character of text) columns += characterColumns(character);
  return columns;
}

export const padEnd = (text: string, columns: number) => text + " ".repeat(Math.max(0, columns - columnsOf(text)));

export const padStart = (text: string, columns: number) => " ".repeat(Math.max(0, columns - columnsOf(text))) + text;

/** Breaks after a space, a slash or a signature's `|`, and inside a word only if it is longer than a line. */
export function wrap(text: string, columns: number): string[] {
  const words = text.split(/(?<=[ |/])/).flatMap((word) => (columnsOf(word.trimEnd()) > columns ? [...word] : [word]));
  const lines = [""];
  for (const word of words) {
    const line = lines.at(-1)!;
    if (line !== "" && columnsOf(line + word.trimEnd()) > columns) lines.push(word.trimStart());
    else lines[lines.length - 1] = line + word;
  }
  return lines.map((line) => line.trimEnd());
}
