import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

const model = { role: "emotion", loadCard: async () => (await code()).EMOTION_CARD } as const;

/** The emotion metrics, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"emotion">[] = [
  {
    id: "emotion-similarity",
    meaning: "How alike the source's and the output's emotions are",
    range: "-1 to 1",
    aliases: ["Emotion2Vec_Cosine_Similarity"],
    model,
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).emotionSimilarityMetric(settings),
  },
  {
    id: "emotion-accuracy",
    meaning: "Share of outputs heard to have the labelled emotion",
    range: "0 to 1",
    aliases: ["Audio_Emotion_Accuracy"],
    options: { labelMap: { meaning: 'renames the model\'s labels to yours, as in {"angry":"anger"}' } },
    model,
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).emotionAccuracyMetric(settings),
  },
];
