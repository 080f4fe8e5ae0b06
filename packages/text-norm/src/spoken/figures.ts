// Numbers in digits: their signs and decimal marks stay, and what only groups their thousands goes.
import { compiled, type Rewrite, rewriting } from "../rewriting.ts";
import type { DecimalMark, Dialect } from "./dialect.ts";

/** The scripts without spaces, in which a dash after a letter joins nothing. */
export const UNSPACED_LETTER = `[${["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{Script=${script}}`)
  .join("")}ー]`;

const groupedBy = (separator: string) => `(?<!\\d[.,:/]?)[1-9]\\d{0,2}(?:${separator}\\d{3})+(?!\\d)`;

/** English rarely groups by spaces, and "on May 5 100 people came" has two numbers. */
const groupingSpace = (language: string) => (language === "en" ? " (?=000)" : " ");

const withDecimalPoint = (number: string) =>
  // In threes, or as in India.
  /^[1-9](?:\d{0,2}(?:,\d{3})+|\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/.test(number)
    ? number.replaceAll(",", "")
    : number.replaceAll(",", ", ");

const withDecimalComma = (number: string) =>
  /^[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/.test(number)
    ? number.replaceAll(".", "")
    : number.replace(/^(\d+)\.(\d+)$/, "$1,$2");

const READERS: Readonly<Record<DecimalMark, Rewrite>> = {
  point: withDecimalPoint,
  comma: withDecimalComma,
  either: (number) => number.replace(/^(\d+),(\d+)$/, "$1.$2"),
  // `1,500` may be either number.
  unknown: (number) => number,
};

/** What a minus may follow: not a word or an amount (F-16, 5€-10€), unless the script puts no space before a number. */
const BEFORE_MINUS = `^|[^\\p{L}\\p{M}\\p{N}\\p{Sc}%°)-]|(?<!\\d ?)\\p{Sc}|${UNSPACED_LETTER}|\\p{Script=Hangul}`;

export function figureReader({ language, decimalMark }: Dialect): Rewrite {
  const rewrite = rewriting([
    ["\\s+", " "],
    [groupedBy(`(?:['٬]|${groupingSpace(language)})`), (number) => number.replace(/\D/g, "")],
    ["(?<=\\d)٫(?=\\d)", "."],
    ["\\.(?=\\d)(?<![\\p{L}\\p{M}\\p{N}\\p{Pe}.%]\\.)", "0."],
    ["(?<!\\d)\\d+(?:[.,]\\d+)+", READERS[decimalMark]],
    [`-(?=\\p{Sc}?\\d)(?<=(?:${BEFORE_MINUS})-)`, "−"],
  ]);
  return (text) => (/\d/.test(text) ? rewrite(text) : text);
}

/** `5, 100` keeps its comma, since `5 100` is one number. */
export const withNumbersApart = (words: string, language: string): string =>
  words.replace(compiled(groupedBy(groupingSpace(language))), (numbers) => numbers.replaceAll(" ", ", "));
