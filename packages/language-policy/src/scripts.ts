import { findLanguage } from "./languages.ts";
import { subtagsOf } from "./policy.ts";

/** ISO 15924 codes, as FLORES and NLLB use them, and the words that follow a name, as in `Hindi (Latin)`. */
const SCRIPT_SUBTAGS = new Map(
  Object.entries({
    latn: "Latin",
    latin: "Latin",
    pinyin: "Latin",
    romaji: "Latin",
    romanized: "Latin",
    cyrl: "Cyrillic",
    cyrillic: "Cyrillic",
    arab: "Arabic",
    arabic: "Arabic",
    deva: "Devanagari",
    devanagari: "Devanagari",
    hans: "Han",
    hant: "Han",
    hani: "Han",
    jpan: "Han Hiragana Katakana",
    hang: "Hangul",
    kore: "Hangul",
    armn: "Armenian",
    beng: "Bengali",
    ethi: "Ethiopic",
    geor: "Georgian",
    grek: "Greek",
    gujr: "Gujarati",
    guru: "Gurmukhi",
    hebr: "Hebrew",
    khmr: "Khmer",
    knda: "Kannada",
    laoo: "Lao",
    mlym: "Malayalam",
    mong: "Mongolian",
    mtei: "Meetei_Mayek",
    mymr: "Myanmar",
    nkoo: "Nko",
    olck: "Ol_Chiki",
    orya: "Oriya",
    sinh: "Sinhala",
    taml: "Tamil",
    telu: "Telugu",
    tfng: "Tifinagh",
    thaa: "Thaana",
    thai: "Thai",
    tibt: "Tibetan",
  }),
);

/**
 * The Unicode scripts that a language is written in, by the names that `\p{Script=…}` takes. A script in the code
 * decides, as in `sr-Latn`. Empty where the language is unknown.
 */
export function expectedScripts(code: string | null | undefined): readonly string[] {
  const [primary = "", ...rest] = subtagsOf(code);
  const stated = rest
    .map((subtag) => SCRIPT_SUBTAGS.get(subtag.replace(")", "")))
    .find((script) => script !== undefined);
  return stated?.split(" ") ?? findLanguage(primary)?.scripts ?? [];
}
