import { splitOnWhitespace } from "@openstbench/core/internal";
import tables from "../../assets/whisper.json" with { type: "json" };
import { americanSpelling } from "../american-spelling.ts";
import { rewriting } from "../rewriting.ts";
import { collapseSpaces, normalizedTo, withoutAsides } from "./basic.ts";
import { withDigits } from "./numbers.ts";
import { DIGIT, SPACE, underUnicode14, WORD_END, WORD_START } from "./python.ts";

const { letters, replacements } = tables;

const dropFillers = rewriting([
  [`${WORD_START}(?:hmm|mm|mhm|mmm|uh|um)${WORD_END}`, ""],
  [`(?<!${SPACE})${SPACE}+'`, "'"],
]);

/** In the table, a pattern is plain text but for a `\b` before its first letter or after its last. */
const CONTRACTIONS = Object.entries(replacements).map(([pattern, replacement]) => ({
  sought: pattern.replaceAll("\\b", ""),
  rewrite: rewriting([[pattern.replace(/^\\b/, WORD_START).replace(/\\b$/, WORD_END), replacement]]),
}));

const spellOut = (text: string) =>
  CONTRACTIONS.reduce((result, { sought, rewrite }) => (result.includes(sought) ? rewrite(result) : result), text);

const dropStops = rewriting([
  [`(${DIGIT}),(${DIGIT})`, "$1$2"],
  ["\\.([^0-9]|$)", " $1"],
]);

const keepLettersAndAmounts = rewriting([
  [`[${Object.keys(letters).join("")}]`, (letter) => letters[letter as keyof typeof letters]],
  // U+1171E was a nonspacing mark until Unicode 16.
  ["[\\p{Mn}\\u{1171e}]", ""],
  ["(?![.%$¢€£])[\\p{M}\\p{S}\\p{P}]", " "],
]);

const blankStraySymbols = rewriting([
  ["[.$¢€£]([^0-9])", " $1"],
  ["([^0-9])%", "$1 "],
]);

/** `EnglishTextNormalizer()` of openai-whisper 20250625, with its faults: scores are published with them. */
export const whisperEnglish = (text: string): string =>
  underUnicode14(text, (known) => {
    const spelled = dropStops(spellOut(dropFillers(withoutAsides(known))));
    const bare = keepLettersAndAmounts(normalizedTo("NFKD", spelled));
    const words = splitOnWhitespace(withDigits(bare)).map((word) => americanSpelling(word) ?? word);
    return collapseSpaces(blankStraySymbols(words.join(" ")));
  });
