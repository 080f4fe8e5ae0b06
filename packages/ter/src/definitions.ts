import type { MetricDefinition } from "@openstbench/core";

/** TER, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    id: "ter",
    meaning: "Edits and shifts per 100 reference words",
    range: "0 and up",
    options: {
      caseSensitive: { meaning: "keep case" },
      normalized: { meaning: "set punctuation apart from words, and resolve XML entities" },
      noPunct: { meaning: "remove punctuation" },
      asianSupport: { meaning: "extend normalized and noPunct to Chinese characters and CJK punctuation" },
    },
    chosen: "by-default",
    reserved: true,
    make: async (settings) => (await import("./index.ts")).terMetric(settings),
  },
];
