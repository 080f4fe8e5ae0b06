import { remembering } from "@openstbench/core/internal";
import { compiled, holds } from "./rewriting.ts";

/** Unicode keeps the digits of each script together, from zero to nine, and some such sets next to each other. */
const asciiDigit = remembering((digit: string) => {
  let before = 0;
  while (holds(String.fromCodePoint(digit.codePointAt(0)! - before - 1), "\\p{Nd}")) before++;
  return String(before % 10);
});

/** Writes the decimal digits of every script as 0 to 9. */
export const withAsciiDigits = (text: string): string =>
  text.replace(compiled("[^\\P{Nd}0-9]"), (digit) => asciiDigit(digit));
