/** How much room words take. It is reckoned, not measured, so that a chart is the same with and without a browser. */
import { remembering } from "@openstbench/core/internal";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;
export const BOLD_WIDENING = 1.15;

/** In ems, a little over Helvetica's: DejaVu Sans, which stands in where that and Arial are missing, is broader. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/[ijlI.,:;'|! ]/, 0.29],
  [/[frt()[\]/-]/, 0.38],
  [/[mwMW@%…↑↓→]/, 0.92],
  [/[A-Z+=<>#&]/, 0.72],
  [/[\0-\u08ff]/, 0.6],
  [/[\u0900-\u10ff]/, 0.75],
];

const emsOf = remembering((sign: string) => WIDTHS.find(([pattern]) => pattern.test(sign))?.[1] ?? 1);

export function textWidth(text: string): number {
  let ems = 0;
  for (const sign of text) ems += emsOf(sign);
  return ems * FONT_SIZE;
}

export const largest = (values: readonly number[]) => values.reduce((most, value) => Math.max(most, value), 0);

/**
 * Nothing is ever cut off, since names may differ only in their last letter. Lines break after a space, a hyphen or a
 * slash, but not before an arrow or a set's name, and inside a word only if it is longer than a line.
 */
export function wrapped(text: string, width: number): string[] {
  const pieces = text
    .split(/(?<=[ /_-])(?<! on )(?![↑↓→])/)
    .flatMap((word) => (textWidth(word.trim()) > width ? [...word] : [word]));
  const lines = [""];
  for (const piece of pieces) {
    if (lines.at(-1) !== "" && textWidth((lines.at(-1) + piece).trim()) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}
