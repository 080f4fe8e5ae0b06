import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

/** The COMET metrics, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"comet" | "comet-kiwi" | "xcomet">[] = [
  {
    id: "comet",
    meaning: "Predicted human rating, from source and reference",
    range: "about 0 to 1",
    model: { role: "comet", loadCard: async () => (await code()).COMET_CARD },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).cometMetric(settings),
  },
  {
    id: "comet-kiwi",
    meaning: "Predicted human rating, with no reference",
    range: "about 0 to 1",
    aliases: ["COMETKiwi"],
    model: { role: "comet-kiwi", loadCard: async () => (await code()).COMET_KIWI_CARD },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).cometKiwiMetric(settings),
  },
  {
    id: "xcomet",
    meaning: "Predicted human rating with error spans, with a reference or without",
    range: "about 0 to 1",
    options: {
      useReferences: {
        meaning: "true: skip samples with no reference; false: read none (default: read those that there are)",
        check: (value) => typeof value === "boolean",
      },
    },
    model: { role: "xcomet", loadCard: async () => (await code()).XCOMET_CARD },
    chosen: "with-its-model",
    make: async (settings) => (await code()).xcometMetric(settings),
  },
];
