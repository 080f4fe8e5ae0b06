import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

/** DNSMOS, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"dnsmos">[] = [
  {
    id: "dnsmos",
    meaning: "Predicted overall quality of the speech and its background",
    range: "about 1 to 5",
    model: { role: "dnsmos", loadCard: async () => (await code()).DNSMOS_CARD },
    chosen: "with-its-model",
    make: async (settings) => (await code()).dnsmosMetric(settings),
  },
];
