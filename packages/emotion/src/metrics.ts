import { concerning, measureClips, readSpeech, type Speech, warningsOf } from "@openstbench/audio/internal";
import {
  type AudioLike,
  type Metric,
  meanOf,
  OptionError,
  type Sample,
  type SampleField,
  type SignatureFields,
  type Skip,
  skipForError,
  skipIfLacking,
  type WorkContext,
} from "@openstbench/core";
import { isRecord } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import { cosine, modelMeasurement } from "@openstbench/runtime/internal";
import { type Analyser, EMOTION, RULES } from "./emotion.ts";

/** The model of both emotion metrics, and how its labels match those of the test set. */
export type EmotionMetricOptions = ModelSettings & {
  /** Renames the model's labels, such as `{ angry: "anger" }`, before they are compared with the references. */
  readonly labelMap?: Readonly<Record<string, string>>;
  readonly targetLang?: string;
};

/** Both metrics share these statistics, so that the model runs once. */
export type EmotionStats = {
  /** The target's likeliest label, before any renaming; `null` if there was no output. */
  readonly label: string | null;
  readonly probabilities: Readonly<Record<string, number>>;
  readonly reference: string | null;
  /** Or why the source clip gave none. */
  readonly similarity: number | Skip;
};

const canonical = (label: string) => label.trim().toLowerCase();
const referenceOf = ({ emotion }: Sample) => canonical(emotion ?? "") || null;

function measure(id: string, analyser: Analyser, samples: readonly Sample<AudioLike>[], context: WorkContext) {
  /** A bad source clip is not thrown, because the target's label can still be scored without it. */
  async function readSource(sample: Sample): Promise<Speech | Skip> {
    const clip = sample.sourceAudio;
    if (clip === undefined) return skipIfLacking(sample, ["sourceAudio"])!;
    return concerning(clip, "source", readSpeech(clip, RULES)).catch(skipForError);
  }
  return measureClips(
    {
      id,
      needs: ["targetAudio"],
      decode: async (sample) => ({
        target: await readSpeech(sample.targetAudio, RULES),
        source: await readSource(sample),
      }),
      async measure({ source, target }, sample) {
        const analysis = await concerning(sample.targetAudio, "target", analyser.analyse(target));
        const { label, probabilities, embedding } = analysis;
        const original =
          "skipped" in source
            ? source
            : await concerning(sample.sourceAudio!, "source", analyser.analyse(source)).catch(skipForError);
        const similarity = "skipped" in original ? original : cosine(original.embedding, embedding);
        const stats: EmotionStats = { label, probabilities, reference: referenceOf(sample), similarity };
        return { stats, warnings: "skipped" in original ? target.warnings : warningsOf(original, target) };
      },
    },
    samples,
    context,
  );
}

function sharedPass(id: string, needs: SampleField[], options: EmotionMetricOptions, fields?: SignatureFields) {
  const measurement = modelMeasurement(EMOTION, options, {
    id,
    needs,
    reads: ["sourceAudio", "targetAudio", "emotion"],
    pass: JSON.stringify(["emotion", options.model, options.device ?? "cpu"]),
    batchSize: 8,
    revision: 1,
    fields: { resampler: RULES.resampler, ...fields },
    measure: (analyser, samples: readonly Sample<AudioLike>[], context) => measure(id, analyser, samples, context),
  });
  return { ...measurement, dimension: "speech", better: "higher" } as const;
}

/** The mean cosine of the source's and the target's emotion embeddings. */
export function emotionSimilarityMetric(
  options: EmotionMetricOptions = {},
): Metric<EmotionStats, AudioLike> & AsyncDisposable {
  return {
    ...sharedPass("emotion-similarity", ["sourceAudio", "targetAudio"], options),
    label: "Emotion similarity",
    skipOf: ({ similarity }) => (typeof similarity === "number" ? undefined : similarity),
    ...meanOf(({ similarity }: EmotionStats) => (typeof similarity === "number" ? similarity : null)),
  };
}

function readLabelMap(labelMap: unknown = {}): Map<string, string> {
  const entries = isRecord(labelMap) ? Object.entries(labelMap) : undefined;
  if (!entries?.every((entry): entry is [string, string] => typeof entry[1] === "string")) {
    const remedy = 'Give an object from the model\'s labels to yours, such as { "angry": "anger" }.';
    throw new OptionError({ problem: `the emotion label map is ${JSON.stringify(labelMap)}`, remedy });
  }
  return new Map(entries.map(([from, to]) => [canonical(from), canonical(to)] as const).sort());
}

/** The share of target clips whose likeliest emotion is the reference label. */
export function emotionAccuracyMetric(
  options: EmotionMetricOptions = {},
): Metric<EmotionStats, AudioLike> & AsyncDisposable {
  const labelMap = readLabelMap(options.labelMap);
  const rename = (label: string) => labelMap.get(label) ?? label;
  const labels = [...labelMap].map((pair) => pair.join(">")).join(",") || undefined;
  const noReference = { skipped: "no-emotion", reason: "the sample has no emotion label" };
  return {
    ...sharedPass("emotion-accuracy", ["targetAudio", "emotion"], options, { labels }),
    label: "Emotion accuracy",
    bounds: [0, 1],
    skipOf: ({ reference }) => (reference === null ? noReference : undefined),
    ...meanOf(({ label, reference }: EmotionStats) =>
      reference === null ? null : Number(label !== null && rename(label) === reference),
    ),
    missing: (sample) => ({
      label: null,
      probabilities: {},
      reference: referenceOf(sample),
      similarity: { skipped: "no-output", reason: "the sample has no usable target_audio" },
    }),
    details(stats) {
      const confusion = new Map<string, Map<string, number>>();
      for (const { label, reference } of stats) {
        if (label === null || reference === null) continue;
        const row = confusion.get(reference) ?? new Map<string, number>();
        confusion.set(reference, row.set(rename(label), (row.get(rename(label)) ?? 0) + 1));
      }
      return {
        confusion: Object.fromEntries([...confusion].map(([reference, row]) => [reference, Object.fromEntries(row)])),
      };
    },
    warnings(stats) {
      const possible = new Set(stats.flatMap(({ probabilities }) => Object.keys(probabilities).map(rename)));
      const references = new Set(stats.flatMap(({ reference }) => reference ?? []));
      const unmatched = [...references].filter((reference) => !possible.has(reference));
      if (unmatched.length === 0 || possible.size === 0) return [];
      const message =
        `The model never gives the reference labels ${unmatched.sort().join(", ")}, so those samples count as wrong. ` +
        `It gives ${[...possible].join(", ")}; a label map renames these.`;
      return [{ code: "unknown-emotion", message }];
    },
  };
}
