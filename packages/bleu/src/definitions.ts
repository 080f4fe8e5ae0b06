import type { MetricDefinition } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";

/** BLEU, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    id: "bleu",
    meaning: "Word n-grams shared with the references",
    range: "0 to 100",
    aliases: ["sacreBLEU"],
    options: {
      tokenizer: { meaning: "13a, intl, zh, char, none, ja-mecab or ko-mecab (default: the target language's)" },
      lowercase: { meaning: "ignore case" },
      smoothMethod: { meaning: "what an order with no match counts as: exp (default), floor, add-k or none" },
      smoothValue: { meaning: "for floor (default: 0.1) and add-k (default: 1)" },
      effectiveOrder: { meaning: "leave out orders longer than the output" },
      maxNgramOrder: { meaning: "the longest n-gram (default: 4)" },
    },
    chosen: "by-default",
    reserved: true,
    optionsFrom: ({ tokenize }: { tokenize?: string }) => ({ tokenizer: tokenize }),
    async make(settings, installed) {
      const name = settings.tokenizer ?? languagePolicy(settings.targetLang).bleuTokenizer;
      const tokenizer = await installed?.tokenizerNamed(name);
      return (await import("./index.ts")).bleuMetric(tokenizer ? { ...settings, tokenizer } : settings);
    },
  },
];
