// The tokenizers that more than one metric uses, and what a metric needs to take one as an option.
import { OptionError } from "../errors.ts";
import { cutAsMteval } from "../kernels/cutters.ts";
import type { OptionRule } from "../options.ts";
import { reusableMemory } from "./reusable-memory.ts";
import { copyUnits, type Tokenizer } from "./tokens.ts";

/** Tercom's rules for Western text. Whitespace divides the tokens of what it returns. */
export const spaceOutWestern = (text: string) =>
  ` ${text.replaceAll("\n-", "").replaceAll("\n", " ")} `
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replace(/[!-&(-+/:-@[-`{-~]/g, " $& ")
    .replaceAll("'s ", " 's ")
    .replace(/([^0-9])([.,])/g, "$1 $2 ")
    .replace(/([.,])([^0-9])/g, " $1 $2")
    .replace(/([0-9])-/g, "$1 - ");

const unitMemory = reusableMemory();
const boundMemory = reusableMemory();

/** sacreBLEU's `zh` tokenizer, for a text that is trimmed. */
export function zhTokens(text: string): string[] {
  const units = unitMemory(text.length);
  const bounds = boundMemory(2 * text.length);
  const length = cutAsMteval(units, 0, copyUnits(text, units, 0), bounds, true);
  return Array.from({ length }, (_, token) => text.slice(bounds[2 * token], bounds[2 * token + 1]));
}

/** The rule of an option that is one of `names`, or a tokenizer. */
export function tokenizerRule(names: readonly string[]): OptionRule {
  function isTokenizer(value: unknown): boolean {
    if (typeof value === "string") return names.includes(value);
    const { signature, tokenize, load } = (value ?? {}) as Record<string, unknown>;
    return typeof signature === "string" && typeof (tokenize ?? load) === "function";
  }
  return [isTokenizer, `one of ${names.join(", ")}, or a tokenizer whose loading has been awaited`];
}

/** The refusal of a MeCab tokenizer that was only named. `other` is one that `owner` has built in. */
export function lackingTokenizer(owner: string, name: "ja-mecab" | "ko-mecab", other: string): OptionError {
  const [suffix, loader] = name === "ja-mecab" ? ["ja", "loadJaTokenizer"] : ["ko", "loadKoTokenizer"];
  return new OptionError({
    problem: `${owner} needs the ${name} tokenizer, which is a separate package`,
    remedy: `Run "npm install @openstbench/tokenizer-${suffix}" and pass { tokenizer: await ${loader}() }, or choose another, such as { tokenizer: "${other}" }.`,
  });
}

/** Runs a tokenizer that may be a user's own. */
export function tokensOf(text: string, tokenizer: Tokenizer): string[] {
  const tokens = tokenizer.tokenize(text);
  if (Array.isArray(tokens) && tokens.every((token) => typeof token === "string")) return tokens;
  throw new OptionError({
    problem: `the ${tokenizer.signature} tokenizer did not give a list of strings`,
    remedy: "Make its tokenize(text) return the tokens, and not a promise or one joined string.",
  });
}
