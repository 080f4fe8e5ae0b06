import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

/** UTMOS, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"utmos">[] = [
  {
    id: "utmos",
    meaning: "Predicted naturalness of the speech",
    range: "about 1 to 5",
    model: { role: "utmos", loadCard: async () => (await code()).UTMOS_CARD },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).utmosMetric(settings),
  },
];
