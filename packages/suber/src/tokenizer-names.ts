import { languagePolicy } from "@openstbench/language-policy";

export const TOKENIZER_NAMES = ["tercom", "zh", "ja-mecab", "ko-mecab"] as const;

/** The tool takes BLEU's tokenizer for Chinese, Japanese and Korean, and has one way for all other languages. */
export function tokenizerNameFor(targetLang: string | undefined): (typeof TOKENIZER_NAMES)[number] {
  const { bleuTokenizer } = languagePolicy(targetLang);
  return TOKENIZER_NAMES.find((name) => name === bleuTokenizer) ?? "tercom";
}
