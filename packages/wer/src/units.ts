import { isWhitespace, trimWhitespace, WHITESPACE } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import { type Normalizer, simplifyChinese } from "@openstbench/text-norm/internal";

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

/** How two texts become the units that are compared. */
export type Splitter = (reference: string, hypothesis: string) => readonly [reference: string[], hypothesis: string[]];

const eachBy =
  (split: (text: string) => string[]): Splitter =>
  (reference, hypothesis) => [split(reference), split(hypothesis)];

const charactersOf = (text: string) => [...text].filter((character) => !isWhitespace(character.charCodeAt(0)));

/** These are jiwer's units, spaces in CER included. */
export const splitterAsWritten = (unit: Unit): Splitter =>
  eachBy(unit === "wer" ? (text) => wordsOf(collapseWhitespace(text)) : (text) => [...trimWhitespace(text)]);

export function defaultSplitter(unit: Unit, targetLang: string | undefined): Splitter {
  const simplify = convertsScript(targetLang);
  const unitsOf = unit === "wer" ? wordsOf : charactersOf;
  return eachBy((text) => unitsOf(normalizeText(text, simplify)));
}

/** A space counts only between digits, so that `1 5` is not `15`. */
const spokenCharactersOf = (text: string) => [...text.replace(/(?<!\d) | (?!\d)/g, "")];

export function splitterBy(unit: Unit, rule: "spoken" | "whisper", { normalize }: Normalizer): Splitter {
  const split = eachBy(unit === "wer" ? wordsOf : rule === "spoken" ? spokenCharactersOf : charactersOf);
  return (reference, hypothesis) => split(...(normalize([reference, hypothesis]) as [string, string]));
}
