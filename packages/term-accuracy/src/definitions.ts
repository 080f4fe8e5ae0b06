import type { MetricDefinition } from "@openstbench/core";

/** Term accuracy, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    id: "term-accuracy",
    meaning: "Share of the required terms that the output uses",
    range: "0 to 1",
    options: {
      rule: { meaning: "occurrences (as often as in the source, if the reference uses it) or presence (once)" },
      wholeWords: { meaning: "find no term within a longer word" },
    },
    chosen: "on-request",
    appliesTo: ({ samples }) => samples.some(({ terms }) => terms?.length),
    make: async (settings) => (await import("./index.ts")).termAccuracyMetric(settings),
  },
];
