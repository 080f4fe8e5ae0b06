import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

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
