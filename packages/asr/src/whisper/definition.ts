import { ModelError } from "@openstbench/core";
import { type Answers, type ModelDefinition, openCheckpoint, readModelJson } from "@openstbench/runtime/internal";
import type { AlignmentHead } from "./network.ts";
import { publishedModel, WHISPER_PINS, WHISPER_SIZES } from "./published.ts";
import type { Whisper } from "./types.ts";
import { type Weights, weightsOf } from "./weights.ts";

export type WhisperFiles = {
  /** Only the checkpoint's index has been read. */
  readonly weights: Weights;
  readonly alignmentHeads: readonly AlignmentHead[];
};

export type LoadedWhisper = { readonly whisper: Whisper; probe(): Promise<Answers>; close(): Promise<void> };

export const DEFAULT_WHISPER = "medium";

const CHECKPOINTS = ["model.safetensors", "pytorch_model.bin"].flatMap((name) => [name, `${name}.index.json`]);

/** The stated heads if the decoder has them all. Else, as in openai-whisper, every head of its upper half. */
function alignmentHeadsOf({ decoderLayers, heads }: Weights, stated: unknown): readonly AlignmentHead[] {
  const all = Array.from(
    { length: decoderLayers * heads },
    (_, index): AlignmentHead => [Math.floor(index / heads), index % heads],
  );
  const exists = (pair: unknown) => all.some((head) => JSON.stringify(head) === JSON.stringify(pair));
  if (Array.isArray(stated) && stated.length > 0 && stated.every(exists)) return stated;
  return all.filter(([layer]) => layer >= decoderLayers >> 1);
}

export const WHISPER: ModelDefinition<WhisperFiles, LoadedWhisper> = {
  role: "asr",
  label: "Whisper",
  defaultModel: DEFAULT_WHISPER,
  aliases: WHISPER_SIZES,
  pins: WHISPER_PINS,
  downloadBytes: 3_055_544_304,
  licence: "MIT",
  licenceOf: (id) => publishedModel(id) && "MIT",
  ownOptions: [],
  precisions: ["float32", "int8"],

  async locate(source) {
    // A `.pt` file carries its own dimensions.
    const configFile = await (source.id === undefined ? source.optional("config.json") : source.file("config.json"));
    const config = configFile === undefined ? undefined : readModelJson(configFile);
    if (source.id !== undefined && config?.model_type !== "whisper") {
      throw new ModelError({
        problem: `${source.id} is not a Whisper model in the format of Hugging Face transformers`,
        remedy: "Name a Whisper model, or serve this one behind an OpenAI-compatible endpoint and give its URL.",
      });
    }
    const published = publishedModel(source.id);
    const generationFile = published ? undefined : await source.optional("generation_config.json");
    const statedHeads = generationFile ? readModelJson(generationFile).alignment_heads : published?.alignmentHeads;
    const weights = weightsOf(await openCheckpoint(await source.weights(...CHECKPOINTS)), config);
    return { weights, alignmentHeads: alignmentHeadsOf(weights, statedHeads) };
  },

  load: async (files, options) => (await import("./model.ts")).openWhisper(files, options),
  probe: ({ probe }) => probe(),
};
