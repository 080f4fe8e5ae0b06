import type { LazyTokenizer, Tokenizer } from "@openstbench/core/internal";
import { mecabTokenizer } from "@openstbench/mecab";

/** sacreBLEU's `ko-mecab` for `bleuMetric`, which reads the dictionary only when it first measures. */
export const lazyKoTokenizer: LazyTokenizer = mecabTokenizer({
  name: "ko-mecab",
  signature: "ko-mecab-0.996/ko-0.9.2-KO",
  dictionary: () => new URL("../assets/mecab-ko-dic.bin.br", import.meta.url),
});

/** sacreBLEU's `ko-mecab`, ready for `bleu`. The dictionary is read once per process. */
export const loadKoTokenizer = (): Promise<Tokenizer> => lazyKoTokenizer.load();
