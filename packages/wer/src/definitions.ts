import type { MetricDefinition } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";

const code = () => import("./index.ts");

const COMMON = {
  range: "0 and up",
  options: {
    textNorm: { meaning: "openstbench, spoken, whisper or none (default: the run's)" },
    normalize: { meaning: "false compares the texts as they are written" },
  },
  optionsFrom: ({ textNorm }: { textNorm?: string }) => ({ textNorm }),
  chosen: "by-default",
  reserved: true,
} as const;

/** WER and CER, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    ...COMMON,
    id: "wer",
    meaning: "Word errors of the transcript against the system's own text",
    aliases: ["WER_Consistency"],
    // A language without spaces has no words to count.
    appliesTo: ({ samples }) =>
      [...new Set(samples.map(({ targetLang }) => targetLang))].some(
        (it) => languagePolicy(it).errorRateUnit === "wer",
      ),
    make: async (settings) => (await code()).werMetric(settings),
  },
  {
    ...COMMON,
    id: "cer",
    meaning: "Character errors of the transcript against the system's own text",
    aliases: ["CER_Consistency"],
    make: async (settings) => (await code()).cerMetric(settings),
  },
];
