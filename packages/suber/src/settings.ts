import { formatSignature } from "@openstbench/core";
import {
  checkOptions,
  FLAG,
  LANGUAGE,
  type LazyTokenizer,
  lackingTokenizer,
  type Tokenizer,
  tokenizerRule,
} from "@openstbench/core/internal";
import { TOKENIZER_NAMES, tokenizerNameFor } from "./tokenizer-names.ts";

const REVISION = 1;

/** The defaults give subtitle-edit-rate's number. Each setting that moves it is in the signature. */
export type SuberOptions = {
  /** Keeps case, and scores punctuation as tokens: the tool's `SubER-cased`. */
  readonly cased?: boolean;
  /** Chooses the tokenizer, unless `tokenizer` is given. */
  readonly targetLang?: string;
  /** `tercom` is what the tool does with no language. The MeCab names are refused with the way to get them. */
  readonly tokenizer?: "tercom" | "zh" | "ja-mecab" | "ko-mecab" | Tokenizer;
  /** Scores the lines as a player shows them. The tool scores markup such as `<font>` as words. */
  readonly asShown?: boolean;
};

/** Those of `suber`, where the tokenizer may also be one that loads its dictionary on first use. */
export type SuberMetricOptions = Omit<SuberOptions, "tokenizer"> & {
  readonly tokenizer?: SuberOptions["tokenizer"] | LazyTokenizer;
};

export type Settings<Given = Tokenizer> = {
  readonly cased: boolean;
  readonly asShown: boolean;
  readonly tokenizer: "tercom" | "zh" | Given;
};

export type LazySettings = Settings<Tokenizer | LazyTokenizer>;

export function settingsFrom(options: SuberMetricOptions): LazySettings {
  const rules = { cased: FLAG, targetLang: LANGUAGE, tokenizer: tokenizerRule(TOKENIZER_NAMES), asShown: FLAG };
  checkOptions("SubER", options, rules);
  const { cased = false, asShown = false, tokenizer = tokenizerNameFor(options.targetLang) } = options;
  if (tokenizer === "ja-mecab" || tokenizer === "ko-mecab") throw lackingTokenizer("SubER", tokenizer, "tercom");
  return { cased, asShown, tokenizer };
}

export const isLazy = (tokenizer: LazySettings["tokenizer"]): tokenizer is LazyTokenizer =>
  typeof tokenizer !== "string" && !("tokenize" in tokenizer);

export const idOf = ({ cased }: LazySettings) => (cased ? "suber-cased" : "suber");

export function signatureOf(settings: LazySettings): string {
  const { tokenizer, asShown } = settings;
  const tok = typeof tokenizer === "string" ? tokenizer : tokenizer.signature;
  return formatSignature(idOf(settings), { tok, text: asShown ? "shown" : "written" }, REVISION);
}
