/** The eight aspects of OpenSTBench's radar, the metrics that can stand for each, and a user's own choice among them. */
import { type Dimension, OptionError } from "@openstbench/core";
import { isRecord, refuseOtherOptions } from "@openstbench/core/internal";

// biome-ignore format: one line per dimension.
export const ASPECT_NAMES = [
  "translation",
  "naturalness", "intelligibility", "speaker", "emotion", "events",
  "duration", "latency",
] as const;

export type AspectName = (typeof ASPECT_NAMES)[number];

/** By aspect: the one set to take it from, the metric to take, or both. */
export type AspectChoices = { readonly [Name in AspectName]?: { readonly set?: string; readonly metric?: string } };

type Aspect = {
  readonly label: string;
  readonly dimension: Dimension;
  /** The ids of its metrics, the preferred first. One that ends in `*` stands for all that begin so. */
  readonly metrics: readonly string[];
};

/** Learned metrics agree best with people, and chrF needs no tokenizer. */
// biome-ignore format: learned, then counted.
const OF_TEXT = [
  "xcomet", "comet", "metricx", "bleurt", "comet-kiwi", "metricx-qe",
  "chrf", "chrf++", "bleu", "ter", "character-ter",
];

// biome-ignore format: one line per kind of output.
const LAGS = [
  "long-yaal", "stream-laal", "long-laal", "long-al", "long-dal", "laal", "yaal", "al", "dal",
  "ear-voice-span",
  // These fit text and speech alike. The first alone means the same for both: the ATDs count words or 300 ms of sound.
  "start-offset", "custom-atd", "atd", "end-offset",
];

const andForms = (ids: readonly string[], ...forms: ((id: string) => string)[]) => [
  ...ids,
  ...forms.flatMap((form) => ids.map(form)),
];

export const ASPECTS: Readonly<Record<AspectName, Aspect>> = {
  translation: {
    label: "Translation",
    dimension: "translation",
    metrics: [...andForms(OF_TEXT, (id) => `asr-${id}`), "suber", "suber-cased"],
  },
  naturalness: { label: "Naturalness", dimension: "speech", metrics: ["utmos", "dnsmos"] },
  intelligibility: { label: "Intelligibility", dimension: "speech", metrics: ["wer", "cer"] },
  speaker: { label: "Speaker", dimension: "speech", metrics: ["speaker-wavlm", "speaker-resemblyzer"] },
  emotion: { label: "Emotion", dimension: "speech", metrics: ["emotion-similarity", "emotion-accuracy"] },
  events: { label: "Events", dimension: "speech", metrics: ["event-map"] },
  duration: { label: "Duration", dimension: "temporal", metrics: ["slc-0.2", "slc-0.4", "slc-*"] },
  latency: {
    label: "Latency",
    dimension: "temporal",
    metrics: andForms(
      LAGS,
      (id) => `${id}-ca`,
      (id) => `${id}-speech-align*`,
    ),
  },
};

/** Those of a set's metrics that can stand for an aspect, the preferred first. A metric that was chosen is the only one. */
export function metricsFor(aspect: AspectName, ids: readonly string[], chosen?: string): string[] {
  if (chosen !== undefined) return ids.filter((id) => id === chosen);
  const matching = (pattern: string) =>
    ids.filter((id) => (pattern.endsWith("*") ? id.startsWith(pattern.slice(0, -1)) : id === pattern));
  return [...new Set(ASPECTS[aspect].metrics.flatMap(matching))];
}

/** Types do not reach a suite's file, or a caller in JavaScript. */
export function assertAspectChoices(choices: unknown): asserts choices is AspectChoices {
  const remedy = `Give any of ${ASPECT_NAMES.join(", ")} a set, a metric or both.`;
  if (!isRecord(choices)) throw new OptionError({ problem: `"aspects" is ${JSON.stringify(choices)}`, remedy });
  for (const [aspect, choice = {}] of Object.entries(choices)) {
    if (!Object.hasOwn(ASPECTS, aspect)) throw new OptionError({ problem: `there is no aspect "${aspect}"`, remedy });
    refuseOtherOptions(`the aspect ${aspect}`, choice, ["set", "metric"]);
    if (Object.values(Object(choice)).every((name) => name === undefined || typeof name === "string")) continue;
    const problem = `the aspect ${aspect} got ${JSON.stringify(choice)}`;
    throw new OptionError({ problem, remedy: "Give its set and its metric as text, in quotes." });
  }
}

/** Refuses, before any work, a choice that sets with these metric ids could not meet. */
export function checkAspectChoices(choices: AspectChoices, metricsBySet: ReadonlyMap<string, readonly string[]>): void {
  assertAspectChoices(choices);
  for (const aspect of ASPECT_NAMES) {
    const { set, metric } = choices[aspect] ?? {};
    if (set === undefined && metric === undefined) continue;
    const refusal = (source: string, remedy: string) =>
      new OptionError({ problem: `the aspect ${aspect} is to come from ${source}`, remedy });
    const sets = [...metricsBySet.keys()];
    if (set !== undefined && !sets.includes(set)) {
      throw refusal(`"${set}", which is no set of the suite`, `Choose from ${sets.join(", ")}.`);
    }
    const ids = [...new Set(set === undefined ? [...metricsBySet.values()].flat() : metricsBySet.get(set))];
    if (metricsFor(aspect, ids, metric).length > 0) continue;
    const orChoose = ids.length > 0 ? `, or give the aspect a metric out of ${ids.join(", ")}.` : ".";
    if (metric === undefined) {
      const usual = ASPECTS[aspect].metrics[0];
      throw refusal(`${set}, which has no metric for it`, `Add one such as ${usual} to that set's metrics${orChoose}`);
    }
    const lacking = set === undefined ? "no set is" : `${set} is not`;
    throw refusal(`"${metric}", which ${lacking} scored with`, `Add it to a set's metrics${orChoose}`);
  }
}
