import type { LazyTokenizer, Tokenizer } from "@openstbench/core/internal";
import { mecabTokenizer } from "@openstbench/mecab";

/** sacreBLEU's `ja-mecab` for `bleuMetric`, which reads the dictionary only when it first measures. */
export const lazyJaTokenizer: LazyTokenizer = mecabTokenizer({
  name: "ja-mecab",
  signature: "ja-mecab-0.996-IPA",
  dictionary: () => new URL("../assets/ipadic.bin.br", import.meta.url),
});

/** sacreBLEU's `ja-mecab`, ready for `bleu`. The dictionary is read once per process. */
export const loadJaTokenizer = (): Promise<Tokenizer> => lazyJaTokenizer.load();
