import type { MetricDefinition } from "@openstbench/core";
import { mayBeJudged } from "./test-set.ts";

/** The off-target share, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    id: "off-target",
    meaning: "Share of outputs in another language than the target",
    range: "0 to 1",
    chosen: "on-request",
    takesTextAsWritten: true,
    appliesTo: ({ samples }) =>
      samples.every(({ targetLang }) => targetLang) &&
      samples.some((sample) => mayBeJudged(sample.targetLang!, sample)),
    make: async (settings) => (await import("./index.ts")).offTargetMetric(settings),
  },
];
