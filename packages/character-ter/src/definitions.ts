import type { MetricDefinition } from "@openstbench/core";
import { excessOf } from "./limits.ts";

/** characTER, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    id: "character-ter",
    meaning: "Character edits and word shifts per character of output",
    range: "0 to 1",
    chosen: "on-request",
    appliesTo: ({ samples }) =>
      samples.some(
        ({ hypothesis = "", references = [] }) =>
          references.some((text) => text.trim()) && ![hypothesis, ...references].some(excessOf),
      ),
    make: async (settings) => (await import("./index.ts")).characterTerMetric(settings),
  },
];
