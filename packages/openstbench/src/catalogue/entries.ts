import type { Metric } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";
import type { ModelSettings } from "@openstbench/runtime";
import type { ModelRole } from "./models.ts";

/** Options come from flags and stored runs. Each package checks the values of its own. */
export type EntryOptions = ModelSettings & { readonly targetLang?: string; readonly [option: string]: unknown };

/** A built-in metric. Its package is imported only when the metric is made. */
export type CatalogueEntry = {
  readonly id: string;
  readonly meaning: string;
  readonly range: string;
  readonly role?: ModelRole;
  /** What `metricOptions` may set. */
  readonly options?: readonly string[];
  /** Its result keys in OpenSTBench 1.3.0. */
  readonly aliases?: readonly string[];
  make(options: EntryOptions): Promise<Metric>;
};

async function makeBleu(options: EntryOptions): Promise<Metric> {
  const { bleuMetric } = await import("@openstbench/bleu");
  const name = options.tokenizer ?? languagePolicy(options.targetLang).bleuTokenizer;
  if (name === "ja-mecab")
    return bleuMetric({ ...options, tokenizer: (await import("@openstbench/tokenizer-ja")).lazyJaTokenizer });
  if (name === "ko-mecab")
    return bleuMetric({ ...options, tokenizer: (await import("@openstbench/tokenizer-ko")).lazyKoTokenizer });
  return bleuMetric(options);
}

const CHRF_OPTIONS = ["charOrder", "beta", "lowercase", "whitespace", "epsSmoothing"];

/** Each also has an `asr-` form. */
export const TEXT_ENTRIES: readonly CatalogueEntry[] = [
  {
    id: "bleu",
    meaning: "Word n-grams shared with the references",
    range: "0 to 100",
    options: ["tokenizer", "lowercase", "smoothMethod", "smoothValue", "effectiveOrder", "maxNgramOrder"],
    aliases: ["sacreBLEU"],
    make: makeBleu,
  },
  {
    id: "chrf",
    meaning: "Character n-grams shared with the references",
    range: "0 to 100",
    options: CHRF_OPTIONS,
    make: async (options) => (await import("@openstbench/chrf")).chrfMetric(options),
  },
  {
    id: "chrf++",
    meaning: "chrF with word pairs too",
    range: "0 to 100",
    options: CHRF_OPTIONS,
    make: async (options) => (await import("@openstbench/chrf")).chrfMetric({ ...options, wordOrder: 2 }),
  },
  {
    id: "ter",
    meaning: "Edits and shifts per 100 reference words",
    range: "0 and up",
    options: ["caseSensitive", "normalized", "noPunct", "asianSupport"],
    make: async (options) => (await import("@openstbench/ter")).terMetric(options),
  },
  {
    id: "comet",
    meaning: "Predicted human rating, from source and reference",
    range: "about 0 to 1",
    role: "comet",
    make: async (options) => (await import("@openstbench/comet")).cometMetric(options),
  },
  {
    id: "comet-kiwi",
    meaning: "Predicted human rating, with no reference",
    range: "about 0 to 1",
    role: "comet-kiwi",
    aliases: ["COMETKiwi"],
    make: async (options) => (await import("@openstbench/comet")).cometKiwiMetric(options),
  },
  {
    id: "bleurt",
    meaning: "Predicted human rating, from the reference",
    range: "about 0 to 1",
    role: "bleurt",
    make: async (options) => (await import("@openstbench/bleurt")).bleurtMetric(options),
  },
  {
    id: "metricx",
    meaning: "Predicted error score, with a reference",
    range: "0 to 25",
    role: "metricx",
    options: ["version"],
    make: async (options) => (await import("@openstbench/metricx")).metricxMetric(options),
  },
  {
    id: "metricx-qe",
    meaning: "Predicted error score, with no reference",
    range: "0 to 25",
    role: "metricx",
    options: ["version"],
    make: async (options) => (await import("@openstbench/metricx")).metricxQeMetric(options),
  },
];

export const SPEECH_ENTRIES: readonly CatalogueEntry[] = [
  {
    id: "utmos",
    meaning: "Predicted naturalness of the speech",
    range: "about 1 to 5",
    role: "utmos",
    make: async (options) => (await import("@openstbench/utmos")).utmosMetric(options),
  },
  {
    id: "wer",
    meaning: "Word errors of the transcript against the system's own text",
    range: "0 and up",
    options: ["normalize"],
    aliases: ["WER_Consistency"],
    make: async (options) => (await import("@openstbench/wer")).werMetric(options),
  },
  {
    id: "cer",
    meaning: "Character errors of the transcript against the system's own text",
    range: "0 and up",
    options: ["normalize"],
    aliases: ["CER_Consistency"],
    make: async (options) => (await import("@openstbench/wer")).cerMetric(options),
  },
  {
    id: "speaker-wavlm",
    meaning: "How alike the source's and the output's voices are, by WavLM",
    range: "-1 to 1",
    role: "wavlm",
    aliases: ["wavlm_large_similarity", "average_wavlm_large_similarity"],
    make: async (options) => (await import("@openstbench/speaker")).wavlmMetric(options),
  },
  {
    id: "speaker-resemblyzer",
    meaning: "How alike the source's and the output's voices are, by Resemblyzer",
    range: "0 to 1",
    role: "resemblyzer",
    aliases: ["resemblyzer_similarity", "average_resemblyzer_similarity"],
    make: async (options) => (await import("@openstbench/speaker")).resemblyzerMetric(options),
  },
  {
    id: "emotion-similarity",
    meaning: "How alike the source's and the output's emotions are",
    range: "-1 to 1",
    role: "emotion",
    aliases: ["Emotion2Vec_Cosine_Similarity"],
    make: async (options) => (await import("@openstbench/emotion")).emotionSimilarityMetric(options),
  },
  {
    id: "emotion-accuracy",
    meaning: "Share of outputs heard to have the labelled emotion",
    range: "0 to 1",
    role: "emotion",
    options: ["labelMap"],
    aliases: ["Audio_Emotion_Accuracy"],
    make: async (options) => (await import("@openstbench/emotion")).emotionAccuracyMetric(options),
  },
  {
    id: "event-map",
    meaning: "Mean average precision of the tagged sounds, such as laughter, in the output",
    range: "0 to 1",
    role: "events",
    options: ["eventClasses"],
    aliases: ["event_content_map"],
    make: async (options) => (await import("@openstbench/events")).eventMapMetric(options),
  },
];

/** Any threshold has an id, such as `slc-0.25`. */
export const slcEntry = (threshold: number): CatalogueEntry => ({
  id: `slc-${threshold}`,
  meaning: `Share of outputs whose length is within ${Number((threshold * 100).toPrecision(10))} % of the source's`,
  range: "0 to 1",
  make: async (options) => (await import("@openstbench/temporal")).slcMetric({ ...options, threshold }),
});

export const asrEntry = (text: CatalogueEntry): CatalogueEntry => ({
  ...text,
  id: `asr-${text.id}`,
  meaning: `${text.id} of the speech's transcript`,
  aliases: text.aliases?.map((alias) => `ASR_${alias}`),
  async make({ normalizeAsr, ...options }) {
    const { throughAsr } = await import("@openstbench/asr");
    return throughAsr(await text.make(options), { normalize: normalizeAsr === true });
  },
});

const LATENCY_ALIASES: Readonly<Record<string, readonly string[]>> = {
  "start-offset": ["First_Audio_Delay_(StartOffset_ms)", "StartOffset"],
  "end-offset": ["EndOffset"],
  atd: ["Overall_Translation_Delay_(ATD_ms)"],
  "custom-atd": ["End_Action_Delay_(CustomATD_ms)", "CustomATD"],
  rtf: ["Real_Time_Factor_(RTF)"],
  "model-rtf": ["Model_Generate_RTF"],
  "long-yaal": ["LongYAAL"],
  "stream-laal": ["StreamLAAL"],
};

export async function latencyEntries(): Promise<CatalogueEntry[]> {
  const { LATENCY_METRICS, latencyMetric } = await import("@openstbench/latency");
  return LATENCY_METRICS.map(({ id, meaning, unit }) => ({
    id,
    meaning,
    range: unit ?? "0 and up",
    aliases: LATENCY_ALIASES[id],
    make: async (options) => latencyMetric({ ...options, id }),
  }));
}
