import { MODEL_SAMPLE_RATE } from "@openstbench/audio/internal";
import { type AudioLike, formatSignature, InputError, type Metric, type Waveform } from "@openstbench/core";
import { messageOf, refuseOtherOptions } from "@openstbench/core/internal";
import { remembering } from "@openstbench/runtime/internal";
import {
  type Embedder,
  meanSimilarity,
  measurePairs,
  NEEDS,
  RESAMPLER,
  type SpeakerModel,
  speakerModelOf,
} from "./similarity.ts";

/** Your own speaker model. It is given one mono clip at 16 kHz. */
export type SpeakerEmbedding = (clip: Waveform) => ArrayLike<number> | Promise<ArrayLike<number>>;

/** Your embedding function, and the names under which its scores are reported and cached. */
export type CustomSpeakerOptions = {
  readonly embed: SpeakerEmbedding;
  /** Default: `speaker-custom`. */
  readonly id?: string;
  /** Names the model and its version in the signature. Scores are cached only if it is given. */
  readonly identity?: string;
};

const DEFAULT_ID = "speaker-custom";

function embedderOf(embed: SpeakerEmbedding): Embedder {
  return {
    embed: remembering(async (samples) => {
      try {
        return Float32Array.from(await embed({ samples, sampleRate: MODEL_SAMPLE_RATE }));
      } catch (error) {
        const problem = `the embedding function failed (${messageOf(error)})`;
        const remedy = "It must return a list of numbers for every clip.";
        throw new InputError({ skipped: "no-embedding", problem, remedy }, { cause: error });
      }
    }),
    close: async () => {},
  };
}

/**
 * Your own embedding function behind the built-in models' interface, with their decoding and their checks of a clip.
 */
export const customSpeakerModel = (embed: SpeakerEmbedding): SpeakerModel & AsyncDisposable =>
  speakerModelOf(DEFAULT_ID, embedderOf(embed));

/** The mean cosine of source and target under your own embedding function. */
export function customSpeakerMetric(options: CustomSpeakerOptions): Metric<number, AudioLike> {
  refuseOtherOptions("customSpeakerMetric", options, ["embed", "id", "identity", "targetLang"]);
  const { embed, id = DEFAULT_ID, identity } = options;
  const embedder = embedderOf(embed);
  return {
    id,
    needs: NEEDS,
    reads: NEEDS,
    costly: { batchSize: 16, cacheable: identity !== undefined },
    signature: async () => formatSignature(id, { model: identity ?? "custom", resampler: RESAMPLER }, 1),
    measure: (samples, context) => measurePairs(id, embedder, samples, context),
    ...meanSimilarity("Speaker similarity"),
  };
}
