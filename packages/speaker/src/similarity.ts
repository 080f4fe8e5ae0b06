import type { ClipScore } from "@openstbench/audio";
import { concerning, measureClips, readSpeech, takeClip, toClipScore, warningsOf } from "@openstbench/audio/internal";
import {
  type AudioInput,
  type AudioLike,
  type Metric,
  meanOf,
  type Sample,
  type SignatureFields,
  type WorkContext,
} from "@openstbench/core";
import { asPreferredBy, disposable } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import { cosine, type ModelDefinition, modelMeasurement } from "@openstbench/runtime/internal";

/** Two clips whose voices are compared. A `SpeakerPair<AudioLike>` has them in any form. */
export type SpeakerPair<Clip = AudioInput> = { readonly source: Clip; readonly target: Clip };

/** A loaded speaker encoder. Its cosines compare only with those of the same model. */
export interface SpeakerModel {
  /** A clip that the model cannot judge is an `InputError`. */
  embed(clip: AudioLike): Promise<Float32Array>;
  /** The cosine of each pair's embeddings. */
  similarity(pairs: readonly SpeakerPair<AudioLike>[], context?: WorkContext): Promise<ClipScore[]>;
  close(): Promise<void>;
}

/** Which speaker model to run, and where. `targetLang` is accepted and moves nothing. */
export type SpeakerMetricOptions = ModelSettings & { readonly targetLang?: string };

/** All that differs between speaker models. */
export type Embedder = {
  readonly minSamples?: number;
  readonly maxSeconds?: number;
  /** Of 16 kHz samples. */
  embed(samples: Float32Array): Promise<Float32Array>;
  close(): Promise<void>;
};

/** librosa's, with which OpenSTBench loads the clips of both speaker metrics. */
export const RESAMPLER = "soxr";
export const NEEDS = ["sourceAudio", "targetAudio"] as const;
const VOICE = { prefers: { sourceAudio: "speakerAudio" } } as const;

const read = ({ minSamples, maxSeconds }: Embedder, clip: AudioInput) =>
  readSpeech(clip, { resampler: RESAMPLER, minSamples, maxSeconds });

export function measurePairs(
  id: string,
  embedder: Embedder,
  samples: readonly Sample<AudioLike>[],
  context?: WorkContext,
) {
  return measureClips(
    {
      id,
      needs: NEEDS,
      decode: async ({ sourceAudio, targetAudio }) => ({
        source: await concerning(sourceAudio, "source", read(embedder, sourceAudio)),
        target: await read(embedder, targetAudio),
      }),
      async measure({ source, target }, { sourceAudio, targetAudio }) {
        const original = await concerning(sourceAudio, "source", embedder.embed(source.samples));
        const translated = await concerning(targetAudio, "target", embedder.embed(target.samples));
        return { stats: cosine(original, translated), warnings: warningsOf(source, target) };
      },
    },
    samples.map((sample) => asPreferredBy(VOICE, sample)),
    context,
  );
}

/** The half of a speaker metric that is the same for every model. */
export const meanSimilarity = (label: string) =>
  ({ label, dimension: "speech", better: "higher", ...VOICE, ...meanOf((similarity: number) => similarity) }) as const;

type Particulars<Files> = {
  readonly id: string;
  readonly label: string;
  readonly batchSize: number;
  fields?(files: Files): SignatureFields;
};

export function speakerMetric<Files>(
  model: ModelDefinition<Files, Embedder>,
  options: SpeakerMetricOptions,
  { id, label, batchSize, fields }: Particulars<Files>,
): Metric<number, AudioLike> & AsyncDisposable {
  return {
    ...modelMeasurement(model, options, {
      id,
      needs: NEEDS,
      batchSize,
      revision: 1,
      fields: (files) => ({ ...fields?.(files), resampler: RESAMPLER }),
      measure: (embedder, samples: readonly Sample<AudioLike>[], context) =>
        measurePairs(id, embedder, samples, context),
    }),
    ...meanSimilarity(label),
  };
}

export function speakerModelOf(id: string, embedder: Embedder) {
  return disposable<SpeakerModel>({
    async embed(given) {
      const clip = await takeClip(given);
      const { samples } = await read(embedder, clip);
      // A copy, since the embedder remembers its own.
      return (await concerning(clip, "target", embedder.embed(samples))).slice();
    },
    async similarity(pairs, context) {
      const samples = pairs.map((pair, index) => ({
        id: String(index),
        sourceAudio: pair.source,
        targetAudio: pair.target,
      }));
      return (await measurePairs(id, embedder, samples, context)).map(toClipScore);
    },
    close: () => embedder.close(),
  });
}
