import { formatSignature, OptionError } from "@openstbench/core";
import {
  checkOptions,
  FLAG,
  LANGUAGE,
  type LazyTokenizer,
  lackingTokenizer,
  NOT_NEGATIVE,
  type OptionRule,
  type Tokenizer,
  tokenizerRule,
  wholeNumber,
} from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { TOKENIZATIONS } from "./cutters.ts";

const REVISION = 1;

type BuiltInName = keyof typeof TOKENIZATIONS;

/** The two MeCab names are refused with the way to get them: their dictionaries are separate installs. */
export type BleuTokenizerName = BuiltInName | "ja-mecab" | "ko-mecab";

/** sacreBLEU's ways to keep an order with no matching n-gram from making the score 0. */
export type BleuSmoothing = "exp" | "floor" | "add-k" | "none";

/** sacreBLEU's settings, with its defaults. Each one that moves the number is in the signature. */
export type BleuOptions = {
  /** Chooses the tokenizer, unless `tokenizer` is given. */
  readonly targetLang?: string;
  readonly tokenizer?: BleuTokenizerName | Tokenizer;
  readonly lowercase?: boolean;
  /** What an order with no match counts as. Default `exp`. */
  readonly smoothMethod?: BleuSmoothing;
  /** For `floor` (default 0.1) and `add-k` (default 1). */
  readonly smoothValue?: number;
  /** Leaves out orders longer than the output. By default off for the corpus and on for single segments. */
  readonly effectiveOrder?: boolean;
  /** Default 4. */
  readonly maxNgramOrder?: number;
};

/** Those of `bleu`, where the tokenizer may also be one that loads its dictionary on first use. */
export type BleuMetricOptions = Omit<BleuOptions, "tokenizer"> & {
  readonly tokenizer?: BleuOptions["tokenizer"] | LazyTokenizer;
};

export type Settings = {
  readonly tokenizer: BuiltInName | Tokenizer | LazyTokenizer;
  readonly lowercase: boolean;
  readonly smoothMethod: BleuSmoothing;
  readonly smoothValue: number | undefined;
  readonly effectiveOrder: boolean | undefined;
  readonly order: number;
};

const DEFAULT_SMOOTH_VALUES = { exp: undefined, floor: 0.1, "add-k": 1, none: undefined };

const TOKENIZER_NAMES = [...Object.keys(TOKENIZATIONS), "ja-mecab", "ko-mecab"];

const RULES: Record<keyof BleuOptions, OptionRule> = {
  targetLang: LANGUAGE,
  tokenizer: tokenizerRule(TOKENIZER_NAMES),
  lowercase: FLAG,
  smoothMethod: [(value) => Object.hasOwn(DEFAULT_SMOOTH_VALUES, String(value)), "exp, floor, add-k or none"],
  smoothValue: NOT_NEGATIVE,
  effectiveOrder: FLAG,
  maxNgramOrder: wholeNumber(1, 100),
};

function chooseTokenizer({ tokenizer, targetLang }: BleuMetricOptions): Settings["tokenizer"] {
  const chosen = tokenizer ?? languagePolicy(targetLang).bleuTokenizer;
  if (chosen !== "ja-mecab" && chosen !== "ko-mecab") return chosen;
  throw lackingTokenizer("BLEU", chosen, "char");
}

export function settingsFrom(options: BleuMetricOptions): Settings {
  checkOptions("BLEU", options, RULES);
  const { lowercase = false, smoothMethod = "exp", effectiveOrder, maxNgramOrder: order = 4 } = options;
  const defaultValue = DEFAULT_SMOOTH_VALUES[smoothMethod];
  if (options.smoothValue !== undefined && defaultValue === undefined) {
    throw new OptionError({
      problem: `"smoothValue" has no effect on BLEU's ${smoothMethod} smoothing`,
      remedy: 'Leave it out, or set "smoothMethod" to floor or add-k.',
    });
  }
  const smoothValue = options.smoothValue ?? defaultValue;
  return { tokenizer: chooseTokenizer(options), lowercase, smoothMethod, smoothValue, effectiveOrder, order };
}

/** Two decimals as in sacreBLEU, and more where two would make different settings look alike. */
const formatValue = (value: number) => (Number(value.toFixed(2)) === value ? value.toFixed(2) : String(value));

export function signatureOf(settings: Settings, nrefs?: number | "var"): string {
  const { tokenizer, lowercase, smoothMethod, smoothValue, effectiveOrder = false, order } = settings;
  const fields = {
    nrefs,
    case: lowercase ? "lc" : "mixed",
    eff: effectiveOrder,
    tok: typeof tokenizer === "string" ? tokenizer : tokenizer.signature,
    smooth: smoothValue === undefined ? smoothMethod : `${smoothMethod}[${formatValue(smoothValue)}]`,
    order: order === 4 ? undefined : order,
  };
  return formatSignature("bleu", fields, REVISION);
}
