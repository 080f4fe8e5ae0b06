import type { MetricDefinition } from "@openstbench/core";

/** characTER, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    id: "character-ter",
    meaning: "Character edits and word shifts per character of output",
    range: "0 to 1",
    chosen: "on-request",
    make: async (settings) => (await import("./index.ts")).characterTerMetric(settings),
  },
];
