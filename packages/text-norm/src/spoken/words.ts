// What is said of a text: its words, numbers and signs. Punctuation only divides them.
import { compiled, type Rewrite, rewriting, type Step } from "../rewriting.ts";
import { isAmong } from "./dialect.ts";
import { UNSPACED_LETTER } from "./figures.ts";

/** Private and unassigned characters count as letters: they may be those of a script that this engine lacks. */
const LETTER = "\\p{L}\\p{Nl}\\p{Co}\\p{Cn}";

/** Punctuation between these stays, or they would make another number: 二十，三 is not 二十三, nor 3万，5千 3万5千. */
const HAN_MULTIPLIER = "[十百千万萬亿億兆]";
const HAN_NUMERAL = `(?:[〇零一二两兩三四五六七八九]|${HAN_MULTIPLIER})`;
const betweenNumerals = (marks: string) =>
  `(?<=${HAN_NUMERAL})${marks}(?=${HAN_NUMERAL})|(?<=${HAN_MULTIPLIER})${marks}(?=\\d)`;

export const WORD = `[${LETTER}](?:[${LETTER}\\p{M}]|'(?=[${LETTER}])|(?<=l)·(?=l)|${betweenNumerals("[.,]")})*`;
export const NUMBER = "−?\\d+(?:[.,:/]\\d+)*";

/** Unicode calls some signs punctuation that are read out, and some symbols that are not. */
export const SIGN = "\\p{No}+|[%‰‱٪؉؊&@#§၌-၏]|(?![|~¦])[\\p{Sc}\\p{Sm}\\p{So}]";

const PUNCTUATION = `(?:(?!${SIGN})\\p{P})`;

const APOSTROPHE = "['`ʻʼʹ]";
const INNER_APOSTROPHE = `(?<=[\\p{L}\\p{M}])(?<!${APOSTROPHE})${APOSTROPHE}+(?=\\p{L})`;

/** A short quotation loses its marks first, where the closing one could be taken for a part of the last word. */
const UNQUOTED: Step = ["(?<![\\p{L}\\p{M}])'(\\p{L}.{0,200}?)'(?!\\p{L})", " $1 "];

/** Italian types e' for è. These few words are only cut short. */
const ITALIAN_ACCENT = `(?<=[aeiouAEIOU])(?<!(?<!\\p{L})(?:[PpMm]o|[VvFf]a|[Ss]ta|[Bb]e))${APOSTROPHE}(?!\\p{L})`;

/** Inside a word an apostrophe stays, as it may be a sound (п'ять), except where the language says otherwise. */
function apostropheSteps(language: string): Step[] {
  const isIn = (languages: string) => isAmong(language, languages);
  // Elision joins two words, and is often written with a space.
  if (isIn("fr ca oc el")) return [[APOSTROPHE, " "]];
  if (isIn("it")) return [UNQUOTED, [ITALIAN_ACCENT, "\u0300"], [APOSTROPHE, " "]];
  if (isIn("de nl da no nn sv tr az")) return [[INNER_APOSTROPHE, ""]];
  // Here it is a letter, or a part of one, at the edge of a word too.
  if (isIn("haw sm smo to ton ty")) return [[`${APOSTROPHE}(?=[aeiouāēīōūAEIOUĀĒĪŌŪ])`, "ʻ"]];
  const unified: Step = [INNER_APOSTROPHE, "'"];
  if (isIn("uz")) return [unified, [`(?<=[ogOG])${APOSTROPHE}`, "ʻ"]];
  if (isIn("ha ff fuv")) return [unified, [`${APOSTROPHE}(?=[yY])`, "ʼ"]];
  if (isIn("so nv yua quc")) return [UNQUOTED, unified, [`(?<=[\\p{L}\\p{M}])${APOSTROPHE}(?!\\p{L})`, "ʼ"]];
  return isIn("he") ? [unified, ["(?<=[גזצץ])'", "ʼ"]] : [unified];
}

/** Persian writes these affixes joined, after a zero-width non-joiner, or apart. */
const withPersianAffixesJoined = rewriting([
  ["(?<=[هی]) (?=(?:ام|ات|اش|ای|ایم|اید|اند|ی)(?: |$))", ""],
  ["(?<=[آ-ی])(?<=\\p{L}) (?=(?:ها|های(?:ی|[متش](?:ان)?)?|تر|تری|ترین)(?: |$))", ""],
  ["(?<=(?:^| )ن?می) (?=[آ-ی])(?=\\p{L})", ""],
]);

/** These write 3rd as `3.`. Before a word the dot stays, though it may end a sentence. After a year it mostly does. */
const WITH_ORDINAL_DOT = "bs cs da de et eu fi fo hr hu is lb lv nn no pl sk sl sr tr";
const ORDINAL = "−?\\d{1,3}\\.(?= ?\\p{L})";

/** Settles the punctuation that does not divide words. */
export const wordJoiner = (language: string): Rewrite =>
  rewriting([
    ...apostropheSteps(language),
    [
      `(?<=${UNSPACED_LETTER})(?!${betweenNumerals(`${PUNCTUATION}+`)})${PUNCTUATION}+(?=${UNSPACED_LETTER})(?=\\p{L})`,
      "",
    ],
    [betweenNumerals(` *${PUNCTUATION}(?: |${PUNCTUATION})*`), (marks) => (/^[.・·]$/.test(marks) ? "." : ",")],
  ]);

export function wordsOf(text: string, language: string): string {
  const number = isAmong(language, WITH_ORDINAL_DOT) ? `${ORDINAL}|${NUMBER}` : NUMBER;
  const words = (text.match(compiled(`${WORD}|${number}|${SIGN}`)) ?? []).join(" ");
  return language === "fa" ? withPersianAffixesJoined(words) : words;
}
