// A language, and the region too where that changes how its numbers are written.
import { languagePolicy } from "@openstbench/language-policy";

/** What marks the decimals. With `either`, as in Switzerland, neither groups thousands. */
export type DecimalMark = "point" | "comma" | "either" | "unknown";

export type Dialect = {
  readonly language: string;
  /** For a signature: `es-mx`, but `es` for `es-ES`, which is read as `es` is. */
  readonly name: string;
  readonly decimalMark: DecimalMark;
};

const DECIMAL_POINT = `am ar as bn bo cy dz en fa ga gu ha haw he hi ja km kn ko mi ml mr ms mt my ne or pa sa sd si so sw ta
  te th tl ur yi yo yue zh`;

const DECIMAL_COMMA = `af az ba be bg br bs ca cs da de el es et eu fi fo fr gl hr ht hu hy id is it jw ka kk lb ln lo lt lv
  mk nl nn no oc pl pt ro ru sk sl sq sr su sv tg tk tr tt uk uz vi`;

/** One code for each language, whichever of its codes or names is given. Empty if none is. */
export const codeOf = (language: string | undefined): string => languagePolicy(language).whisperLanguage ?? "";

/** Whether a list of codes, with spaces between them, has this one. */
export const isAmong = (code: string, codes: string): boolean => codes.split(/\s+/).includes(code);

function decimalMarkIn(locale: string): DecimalMark {
  const number = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).format(10_000.5);
  return number.endsWith(",5") ? "comma" : number.includes(",") ? "point" : "either";
}

export function dialectOf(tag: string | undefined): Dialect {
  const language = codeOf(tag);
  const usual = isAmong(language, DECIMAL_POINT) ? "point" : isAmong(language, DECIMAL_COMMA) ? "comma" : "unknown";
  const region = tag?.toLowerCase().match(/[-_]([a-z]{2}|\d{3})(?![a-z\d])/)?.[1];
  const name = `${language}-${region}`;
  // Intl answers for a language that it lacks with the machine's, so only a difference between its answers counts.
  if (!region || usual === "unknown" || decimalMarkIn(name) === decimalMarkIn(language)) {
    return { language, name: language, decimalMark: usual };
  }
  // English is written both ways in the regions that have a comma.
  return { language, name, decimalMark: language === "en" ? "unknown" : decimalMarkIn(name) };
}
