import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

/** BLEURT, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"bleurt">[] = [
  {
    id: "bleurt",
    meaning: "Predicted human rating, from the reference",
    range: "about 0 to 1",
    model: { role: "bleurt", loadCard: async () => (await code()).BLEURT_CARD },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).bleurtMetric(settings),
  },
];
