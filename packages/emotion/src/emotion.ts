import {
  concerning,
  readSpeech,
  type Speech,
  type SpeechRules,
  standardise,
  takeClip,
} from "@openstbench/audio/internal";
import { type AudioLike, ModelError, type Warning } from "@openstbench/core";
import { disposable } from "@openstbench/core/internal";
import type { ModelOptions } from "@openstbench/runtime";
import {
  checkNear,
  cosine,
  fetchKnownClip,
  huggingFaceUrl,
  loadModel,
  MAX_SPEECH_SECONDS,
  type ModelDefinition,
  modelCard,
  openCheckpoint,
  probeSound,
  remembering,
  samplesFor,
} from "@openstbench/runtime/internal";
import { classify, readLabels } from "./labels.ts";
import { openEmotionNetwork } from "./network.ts";

/** What emotion2vec+ makes of one clip. `probabilities` are by label. */
export type EmotionAnalysis = {
  /** The likeliest label, in lower-case English. */
  readonly label: string;
  readonly probabilities: Readonly<Record<string, number>>;
  /** The mean of the frames, not normalised. */
  readonly embedding: Float32Array;
  readonly warnings: readonly Warning[];
};

/** A clip that the model cannot judge is an `InputError`. */
export interface EmotionModel {
  analyse(clip: AudioLike): Promise<EmotionAnalysis>;
  /** The cosine of the two clips' embeddings. */
  similarity(pair: { readonly source: AudioLike; readonly target: AudioLike }): Promise<number>;
  close(): Promise<void>;
}

export type Analyser = { analyse(speech: Speech): Promise<EmotionAnalysis>; close(): Promise<void> };

export const RULES: SpeechRules = {
  resampler: "torchaudio",
  minSamples: samplesFor(1),
  maxSeconds: MAX_SPEECH_SECONDS,
};

const LARGE_REPOSITORY = "emotion2vec/emotion2vec_plus_large";
const LARGE_REVISION = "6c303ba987b86b93193de93e34bb2b077a6bedc4";
const SIZES = {
  large: `${LARGE_REPOSITORY}@${LARGE_REVISION}`,
  base: "emotion2vec/emotion2vec_plus_base",
  seed: "emotion2vec/emotion2vec_plus_seed",
};
const LICENCE = "FunASR Model Open Source License 1.1";

export const EMOTION: ModelDefinition<{ weights: string[]; tokens: string | undefined }, Analyser> = {
  role: "emotion",
  label: "emotion2vec+",
  defaultModel: "emotion2vec_plus_large",
  // OpenSTBench names these models by their ModelScope ids, which start with `iic/`.
  aliases: Object.fromEntries(
    ["emotion2vec_plus_", "iic/emotion2vec_plus_"].flatMap((start) =>
      Object.entries(SIZES).map(([size, id]) => [start + size, id]),
    ),
  ),
  pins: { [LARGE_REPOSITORY]: LARGE_REVISION },
  downloadBytes: 1_945_790_254,
  ownOptions: ["labelMap"],
  licence: LICENCE,
  licenceOf: (id) => (id.startsWith("emotion2vec/") ? LICENCE : undefined),
  locate: async (source) => ({
    tokens: await source.optional("tokens.txt"),
    weights: await source.weights("model.pt", "model.safetensors"),
  }),
  async load({ weights, tokens }, options) {
    const file = await openCheckpoint(weights);
    const checkpoint = file.has("model") ? file.under("model") : file;
    const labels = readLabels(tokens);
    const classes = checkpoint.tensor("proj.weight").shape[0];
    if (labels.length !== classes || !labels.some(Boolean)) {
      const problem = `the classifier has ${classes} outputs, for which ${labels.filter(Boolean).length} labels are given`;
      throw new ModelError({
        file: tokens ?? file.file,
        problem,
        remedy: "Put the model's own tokens.txt beside its weights.",
      });
    }
    const network = await openEmotionNetwork(checkpoint, classes, options);
    const run = remembering((samples) => network.run(standardise(samples, 1e-5)));
    return {
      async analyse({ samples, warnings }) {
        const { embedding, logits } = await run(samples);
        return { ...classify(logits, labels), embedding: embedding.slice(), warnings };
      },
      close: network.close,
    };
  },
  async probe({ analyse }) {
    const { embedding, probabilities } = await analyse({ samples: probeSound(), warnings: [] });
    return { embeddings: embedding, probabilities: Object.values(probabilities) };
  },
};

function frontOf(analyser: Analyser) {
  async function analyse(given: AudioLike) {
    const clip = await takeClip(given);
    return concerning(clip, "target", analyser.analyse(await readSpeech(clip, RULES)));
  }
  return disposable<EmotionModel>({
    analyse,
    similarity: async ({ source, target }) =>
      cosine((await analyse(source)).embedding, (await analyse(target)).embedding),
    close: analyser.close,
  });
}

/** Loads emotion2vec+ large, or the `model` given, and downloads it if need be. Close it to free its memory. */
export const loadEmotion = async (options?: ModelOptions): Promise<EmotionModel & AsyncDisposable> =>
  frontOf(await loadModel(EMOTION, options));

/** FunASR's output for the large model's example clip, as its users have published it. Their runs agree within 0.01. */
const KNOWN_LOG_PROBABILITIES = {
  angry: 0,
  fearful: -25.6,
  happy: -22.43,
  neutral: -23.356,
  sad: -23.049,
  "<unk>": -46.621,
};
const KNOWN_CLIP_SHA256 = "a4839eaaa3d54bd2db6eb48aa3d40def1b5c5004df3fd163a8dcd045097f8a23";
const LARGE_WIDTH = 1024;

/** emotion2vec+'s default model, its size and licence, and the means to download it ahead of a run and to verify it. */
export const EMOTION_CARD = modelCard(EMOTION, async ({ id, load }, context) => {
  if (id !== undefined && !id.startsWith(LARGE_REPOSITORY)) return [];
  const url = huggingFaceUrl(LARGE_REPOSITORY, LARGE_REVISION, "example/test.wav");
  const clip = await fetchKnownClip({ url, sha256: KNOWN_CLIP_SHA256 }, context);
  const { probabilities, embedding } = await frontOf(await load()).analyse(clip);
  if (embedding.length !== LARGE_WIDTH) return [];
  // A tokens.txt may switch labels off. The others keep their values, since one label has nearly all the mass.
  return Object.entries(KNOWN_LOG_PROBABILITIES)
    .filter(([label]) => label in probabilities)
    .map(([label, expected]) => checkNear(`test.wav, ln P(${label})`, expected, Math.log(probabilities[label]!), 0.02));
});
