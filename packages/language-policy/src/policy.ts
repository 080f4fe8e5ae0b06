import { findLanguage } from "./languages.ts";

/** How text in one language is cut into units, and what a recogniser is told. */
export type LanguagePolicy = {
  /** The normalised code. Empty where no language was given. */
  readonly language: string;
  readonly bleuTokenizer: "13a" | "zh" | "char" | "ja-mecab" | "ko-mecab";
  readonly errorRateUnit: "wer" | "cer";
  readonly latencyUnit: "word" | "char";
  /** Whisper's own code if it has the language, else `language`. `null` asks for detection. */
  readonly whisperLanguage: string | null;
};

/** The languages whose spaces do not mark words well enough to count them. */
const UNSPACED = new Map<string, LanguagePolicy["bleuTokenizer"]>([
  ["zh", "zh"],
  ["yue", "zh"],
  ["ja", "ja-mecab"],
  ["ko", "ko-mecab"],
  ["th", "char"],
  ["lo", "char"],
  ["km", "char"],
  ["my", "char"],
  ["bo", "char"],
  ["dz", "char"],
]);

/** The lower-case parts of a tag such as `zh-Hant`, `zho_Hant`, `<|zh|>` or `Chinese (Traditional)`. */
export function subtagsOf(code: string | null | undefined): string[] {
  const tag = (code ?? "").trim().toLowerCase();
  const bare = tag.startsWith("<|") && tag.endsWith("|>") ? tag.slice(2, -2) : tag;
  return bare.split(/[-_(]/).map((part) => part.trim());
}

/** Drops region and script and resolves aliases and English names. An unknown code is kept, never refused. */
export function normalizeLanguage(code: string | null | undefined): string {
  const primary = subtagsOf(code)[0]!;
  return findLanguage(primary)?.normalized ?? primary;
}

/** The policy of OpenSTBench 1.3.0. An unknown or absent language is treated as one that has spaces between words. */
export function languagePolicy(code: string | null | undefined): LanguagePolicy {
  const language = normalizeLanguage(code);
  const tokenizer = UNSPACED.get(language);
  return {
    language,
    bleuTokenizer: tokenizer ?? "13a",
    errorRateUnit: tokenizer ? "cer" : "wer",
    latencyUnit: tokenizer ? "char" : "word",
    whisperLanguage: language === "" ? null : (findLanguage(language)?.code ?? language),
  };
}
