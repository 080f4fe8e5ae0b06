import { compiled, holds, rewriting } from "../rewriting.ts";
import { SPACE, underUnicode14 } from "./python.ts";

/** Only text up to the last closing mark can match. Beyond it, each opening mark would start a search to the end. */
function withoutEnclosed(text: string, pattern: RegExp, ...closingMarks: string[]): string {
  const end = Math.max(...closingMarks.map((mark) => text.lastIndexOf(mark))) + 1;
  return text.slice(0, end).replace(pattern, "") + text.slice(end);
}

/** How both normalisers begin: in lower case, and without what is in brackets. */
export const withoutAsides = (text: string): string =>
  withoutEnclosed(withoutEnclosed(text.toLowerCase(), /[<[][^>\]]*[>\]]/g, ">", "]"), /\([^)]+\)/g, ")");

const LONGEST_RUN_OF_MARKS = 250;

/** Sorting marks takes the square of their number, so a long run is cut by a mark that ends the sorting. All go later. */
export function normalizedTo(form: "NFKC" | "NFKD", text: string): string {
  if (text.length < 4 * LONGEST_RUN_OF_MARKS) return text.normalize(form);
  return text.replace(compiled(`[\\p{M}\\uff9e\\uff9f]{${LONGEST_RUN_OF_MARKS}}`), "$&\u034f").normalize(form);
}

export const collapseSpaces = rewriting([[`${SPACE}{2,}|(?! )${SPACE}`, " "]]);

const blankSymbols = rewriting([["[\\p{M}\\p{S}\\p{P}]", " "]]);

/** `BasicTextNormalizer()` of openai-whisper 20250625. Like it, this does not trim. */
export const whisperBasic = (text: string): string =>
  underUnicode14(text, (known) =>
    collapseSpaces(blankSymbols(normalizedTo("NFKC", withoutAsides(known))).toLowerCase()),
  );

/** Whether `whisperBasic` turns a mark that is part of a word, such as a vowel sign, into a space. */
export const losesMarks = (text: string): boolean => holds(normalizedTo("NFKC", withoutAsides(text)), "\\p{L}\\p{M}");
