import { formatSignature, OptionError } from "@openstbench/core";
import { checkOptions, FLAG, LANGUAGE, NOT_NEGATIVE, wholeNumber } from "@openstbench/core/internal";

const REVISION = 1;

/** sacreBLEU's settings of chrF, with its defaults. */
export type ChrfOptions = {
  /** Default 6. */
  readonly charOrder?: number;
  /** Default 0. With 2 the metric is chrF++. */
  readonly wordOrder?: number;
  /** How many times as much recall weighs as precision. Default 2. */
  readonly beta?: number;
  readonly lowercase?: boolean;
  /** Keeps whitespace in character n-grams. */
  readonly whitespace?: boolean;
  /** Averages the F-scores of all orders, as chrF++.py and NLTK do, instead of leaving out the orders that are empty. */
  readonly epsSmoothing?: boolean;
  /** Taken so that one options object serves every metric. chrF is the same in all languages. */
  readonly targetLang?: string;
};

export type Settings = Required<Omit<ChrfOptions, "targetLang">>;

export function settingsFrom(options: ChrfOptions): Settings {
  checkOptions("chrF", options, {
    charOrder: wholeNumber(0, 100),
    wordOrder: wholeNumber(0, 100),
    beta: NOT_NEGATIVE,
    lowercase: FLAG,
    whitespace: FLAG,
    epsSmoothing: FLAG,
    targetLang: LANGUAGE,
  });
  const { charOrder = 6, wordOrder = 0, beta = 2 } = options;
  const { lowercase = false, whitespace = false, epsSmoothing = false } = options;
  if (charOrder === 0 && (wordOrder === 0 || whitespace)) {
    const problem = whitespace ? '"whitespace" has no effect on chrF' : "chrF has nothing to count";
    throw new OptionError({ problem: `${problem} when "charOrder" is 0`, remedy: 'Give a "charOrder" of 1 or more.' });
  }
  return { charOrder, wordOrder, beta, lowercase, whitespace, epsSmoothing };
}

export function signatureOf(settings: Settings, nrefs?: number | "var"): string {
  const fields = {
    nrefs,
    case: settings.lowercase ? "lc" : "mixed",
    eff: !settings.epsSmoothing,
    nc: settings.charOrder,
    nw: settings.wordOrder,
    space: settings.whitespace,
    beta: settings.beta === 2 ? undefined : settings.beta,
  };
  return formatSignature("chrf", fields, REVISION);
}
