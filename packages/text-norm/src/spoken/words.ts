// What is said of a text: its words, numbers and signs. Punctuation only divides them.
import { compiled, type Rewrite, rewriting, type Step } from "../rewriting.ts";
import { UNSPACED_LETTER } from "./figures.ts";

/** Private and unassigned characters count as letters: they may be those of a script that this engine lacks. */
const LETTER = "\\p{L}\\p{Nl}\\p{Co}\\p{Cn}";
export const WORD = `[${LETTER}](?:[${LETTER}\\p{M}]|'(?=[${LETTER}])|(?<=l)·(?=l))*`;
export const NUMBER = "−?\\d+(?:[.,:/]\\d+)*";

/** Unicode calls some signs punctuation that are read out, and some symbols that are not. */
export const SIGN = "\\p{No}+|[%‰‱٪؉؊&@#§၌-၏]|(?![|~¦])[\\p{Sc}\\p{Sm}\\p{So}]";

const APOSTROPHE = "['`ʻʼʹ]";
const INNER_APOSTROPHE = `(?<=[\\p{L}\\p{M}])(?<!${APOSTROPHE})${APOSTROPHE}+(?=\\p{L})`;

/** Inside a word an apostrophe stays, as it may be a sound (п'ять), except where the language says otherwise. */
function apostropheSteps(language: string): Step[] {
  const isIn = (languages: string) => languages.split(" ").includes(language);
  // Elision joins two words, and is often written with a space.
  if (isIn("fr it ca oc")) return [[APOSTROPHE, " "]];
  if (isIn("de nl da no nn sv tr az")) return [[INNER_APOSTROPHE, ""]];
  // Here it is a letter, or a part of one, at the edge of a word too.
  if (isIn("haw sm smo to ton ty")) return [[`${APOSTROPHE}(?=[aeiouāēīōūAEIOUĀĒĪŌŪ])`, "ʻ"]];
  const unified: Step = [INNER_APOSTROPHE, "'"];
  if (isIn("uz")) return [unified, [`(?<=[ogOG])${APOSTROPHE}`, "ʻ"]];
  return isIn("he") ? [unified, ["(?<=[גזצץ])'", "ʼ"]] : [unified];
}

/** Persian writes these affixes joined, after a zero-width non-joiner, or apart. */
const PERSIAN_AFFIXES = "(?<=(?:^| )ن?می) (?=[آ-ی])(?=\\p{L})|(?<=[آ-ی])(?<=\\p{L}) (?=(?:ها|های|هایی|ترین)(?: |$))";

/** Settles the punctuation that does not divide words. */
export const wordJoiner = (language: string): Rewrite =>
  rewriting([
    ...apostropheSteps(language),
    [`(?<=${UNSPACED_LETTER})(?:(?!${SIGN})\\p{P})+(?=${UNSPACED_LETTER})(?=\\p{L})`, ""],
  ]);

export function wordsOf(text: string, language: string): string {
  const words = (text.match(compiled(`${WORD}|${NUMBER}|${SIGN}`)) ?? []).join(" ");
  return language === "fa" ? words.replace(compiled(PERSIAN_AFFIXES), "") : words;
}
