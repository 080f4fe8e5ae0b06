import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

/** The speaker metrics, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"wavlm" | "resemblyzer">[] = [
  {
    id: "speaker-wavlm",
    meaning: "How alike the source's and the output's voices are, by WavLM",
    range: "-1 to 1",
    aliases: ["wavlm_large_similarity", "average_wavlm_large_similarity"],
    model: { role: "wavlm", loadCard: async () => (await code()).WAVLM_CARD },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).wavlmMetric(settings),
  },
  {
    id: "speaker-resemblyzer",
    meaning: "How alike the source's and the output's voices are, by Resemblyzer",
    range: "0 to 1",
    aliases: ["resemblyzer_similarity", "average_resemblyzer_similarity"],
    model: { role: "resemblyzer", loadCard: async () => (await code()).RESEMBLYZER_CARD },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).resemblyzerMetric(settings),
  },
];
