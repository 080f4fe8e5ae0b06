// Numbers in digits: their signs and decimal marks stay, and what only groups their thousands goes.
import { compiled, type Rewrite, rewriting } from "../rewriting.ts";

const DECIMAL_POINT = `am ar as bn bo cy dz en fa ga gu ha haw he hi ja km kn ko mi ml mr ms mt my ne or pa sa sd si so sw ta
  te th tl ur yi yo yue zh`;

const DECIMAL_COMMA = `af az ba be bg br bs ca cs da de el es et eu fi fo fr gl hr ht hu hy id is it jw ka kk lb ln lo lt lv
  mk nl nn no oc pl pt ro ru sk sl sq sr su sv tg tk tr tt uk uz vi`;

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

/** In a language that neither list has, `1,500` may be either number, and so stays as it is. */
export function figureReader(language: string): Rewrite {
  const isIn = (languages: string) => languages.split(/\s+/).includes(language);
  const read = isIn(DECIMAL_POINT) ? withDecimalPoint : isIn(DECIMAL_COMMA) ? withDecimalComma : String;
  const rewrite = rewriting([
    ["\\s+", " "],
    [groupedBy(`(?:['٬]|${groupingSpace(language)})`), (number) => number.replace(/\D/g, "")],
    ["(?<=\\d)٫(?=\\d)", "."],
    ["\\.(?=\\d)(?<![\\p{L}\\p{M}\\p{N}\\p{Pe}.%]\\.)", "0."],
    ["(?<!\\d)\\d+(?:[.,]\\d+)+", (number) => read(number)],
    [`-(?=\\p{Sc}?\\d)(?<=(?:^|[^\\p{L}\\p{M}\\p{N}\\p{Sc}%°)-]|${UNSPACED_LETTER})-)`, "−"],
  ]);
  return (text) => (/\d/.test(text) ? rewrite(text) : text);
}

/** `5, 100` keeps its comma, since `5 100` is one number. */
export const withNumbersApart = (words: string, language: string): string =>
  words.replace(compiled(groupedBy(groupingSpace(language))), (numbers) => numbers.replaceAll(" ", ", "));
