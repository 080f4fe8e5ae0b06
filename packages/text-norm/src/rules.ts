import type { Warning } from "@openstbench/core";
import { type OptionRule, oneOf, optionWord, trimWhitespace } from "@openstbench/core/internal";
import { inPieces } from "./rewriting.ts";
import { normalizedTogether } from "./spoken/capitals.ts";
import { codeOf, dialectOf } from "./spoken/dialect.ts";
import { SPOKEN_REVISION, spokenForm } from "./spoken/index.ts";
import { losesMarks, whisperBasic } from "./whisper/basic.ts";
import { whisperEnglish } from "./whisper/english.ts";

const TEXT_NORMS = ["openstbench", "spoken", "whisper", "none"] as const;

/**
 * How texts are made comparable: as OpenSTBench 1.3.0 does it, as they are said, by openai-whisper's normalisers, or
 * not at all.
 */
export type TextNorm = (typeof TEXT_NORMS)[number];

export const TEXT_NORM: OptionRule = oneOf(TEXT_NORMS);

/** A rule in one language. */
export type Normalizer = {
  /** For a signature. */
  readonly name: string;
  /** The texts of one comparison, such as an output and its references: trimmed, with single spaces. */
  normalize(texts: readonly string[]): string[];
  /** What the rule does to these texts that a reader should know. These may be cached with statistics. */
  warningsAbout(texts: readonly string[]): Warning[];
  /** The same for all texts. */
  warnings(): Warning[];
};

/** As Seamless and the leaderboards choose. */
export const whisperForm = (code: string) => inPieces(code === "en" ? whisperEnglish : whisperBasic);

const MARKS_LOST: Warning = {
  code: "marks-lost",
  message:
    "Whisper's basic normaliser turns vowel signs and other marks into spaces, so words fall apart and different ones " +
    'become equal. Use it only to compare with a published figure: the rule "spoken" keeps the marks that make a word.',
};

function noLanguage(consequence: string): Warning {
  return {
    code: "text-norm-language",
    message: `No language is given, so ${consequence}. Give ${optionWord("targetLang")}.`,
  };
}

/** The two rules that are the same for every metric. What the other two do is each metric's own. */
export function normalizerFor(rule: "spoken" | "whisper", language: string | undefined): Normalizer {
  const code = codeOf(language);
  if (rule === "whisper") {
    const form = whisperForm(code);
    return {
      name: code === "en" ? "whisper-english" : "whisper-basic",
      normalize: (texts) => texts.map((text) => trimWhitespace(form(text))),
      warningsAbout: (texts) => (code !== "en" && texts.some(losesMarks) ? [MARKS_LOST] : []),
      warnings: () => (code ? [] : [noLanguage("Whisper's basic normaliser is used, even for English")]),
    };
  }
  const dialect = dialectOf(language);
  const form = spokenForm(dialect);
  return {
    name: ["spoken", SPOKEN_REVISION, dialect.name].filter(Boolean).join("-"),
    normalize: (texts) => normalizedTogether(texts, form),
    warningsAbout: () => [],
    warnings: () =>
      code ? [] : [noLanguage("English numbers and each language's own letters count as they are written")],
  };
}
