import type { MetricDefinition } from "@openstbench/core";

const chrfWith = (wordOrder: number, meaning: string): MetricDefinition<never> => ({
  id: `chrf${"+".repeat(wordOrder)}`,
  meaning,
  range: "0 to 100",
  options: {
    charOrder: { meaning: "the longest character n-gram (default: 6)" },
    beta: { meaning: "how many times as much recall weighs as precision (default: 2)" },
    lowercase: { meaning: "ignore case" },
    whitespace: { meaning: "keep whitespace in character n-grams" },
    epsSmoothing: { meaning: "average the F-scores of all orders, as chrF++.py and NLTK do" },
  },
  chosen: "by-default",
  reserved: true,
  make: async (settings) => (await import("./index.ts")).chrfMetric({ ...settings, wordOrder }),
});

/** chrF and chrF++, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  chrfWith(0, "Character n-grams shared with the references"),
  chrfWith(2, "chrF with word pairs too"),
];
