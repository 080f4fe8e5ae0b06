import { splitOnWhitespace } from "@openstbench/core/internal";
import tables from "../../assets/whisper.json" with { type: "json" };
import { americanSpelling } from "../american-spelling.ts";
import { rewriting, type Step } from "../rewriting.ts";
import { collapseSpaces, normalizedTo, withoutAsides } from "./basic.ts";
import { withDigits } from "./numbers.ts";
import { DIGIT, SPACE, underUnicode14, WORD_END, WORD_START } from "./python.ts";

const { letters, replacements } = tables;

/** In the table, `\b` stands only before the first letter of a pattern and after its last. */
const asStep = ([pattern, replacement]: [string, string]): Step => [
  pattern.replace(/^\\b/, WORD_START).replace(/\\b$/, WORD_END),
  replacement,
];

const spellOut = rewriting([
  [`${WORD_START}(?:hmm|mm|mhm|mmm|uh|um)${WORD_END}`, ""],
  [`(?<!${SPACE})${SPACE}+'`, "'"],
  ...Object.entries(replacements).map(asStep),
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
    const bare = keepLettersAndAmounts(normalizedTo("NFKD", spellOut(withoutAsides(known))));
    const words = splitOnWhitespace(withDigits(bare)).map((word) => americanSpelling(word) ?? word);
    return collapseSpaces(blankStraySymbols(words.join(" ")));
  });
