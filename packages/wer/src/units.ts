import { isWhitespace, trimWhitespace, WHITESPACE } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import { simplifyChinese } from "./simplify.ts";

export type Unit = "wer" | "cer";

const WHITESPACE_RUN = new RegExp(`[${WHITESPACE}]{2,}`, "g");

/** As in jiwer, a lone tab or no-break space is left as it is, and so does not divide words. */
const collapseWhitespace = (text: string) => trimWhitespace(text.replace(WHITESPACE_RUN, " "));

export const convertsScript = (targetLang: string | undefined): boolean => normalizeLanguage(targetLang) === "zh";

function normalizeText(text: string, simplify: boolean): string {
  const bare = collapseWhitespace(text.toLowerCase().replace(/\p{P}/gu, ""));
  return simplify ? simplifyChinese(bare) : bare;
}

/**
 * What `wer` and `cer` do to both sides by default, as OpenSTBench 1.3.0 does: lower-case, delete punctuation, tidy
 * whitespace and, for `zh`, convert to simplified characters. Combining marks and symbols stay.
 */
export const normalizeForErrorRate = (text: string, targetLang?: string): string =>
  normalizeText(text, convertsScript(targetLang));

const wordsOf = (text: string) => (text === "" ? [] : text.split(" "));

/** How a text becomes the units that are compared. Without normalisation these are jiwer's, spaces in CER included. */
export function splitterFor(unit: Unit, normalize: boolean, targetLang?: string): (text: string) => string[] {
  const simplify = convertsScript(targetLang);
  if (unit === "wer") return (text) => wordsOf(normalize ? normalizeText(text, simplify) : collapseWhitespace(text));
  if (!normalize) return (text) => [...trimWhitespace(text)];
  return (text) => [...normalizeText(text, simplify)].filter((character) => !isWhitespace(character.charCodeAt(0)));
}
