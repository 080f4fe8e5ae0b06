import { isRecord } from "@openstbench/core/internal";
import type { Checkpoint, ExpectedShape } from "@openstbench/runtime/internal";
import { VOCABULARY_SIZES } from "./tokens.ts";

/** From the names in OpenAI's `.pt` files, which the graphs use, to those of Hugging Face's conversion. */
const HUGGING_FACE_NAMES: readonly (readonly [RegExp, string])[] = [
  [/positional_embedding/, "embed_positions.weight"],
  [/token_embedding/, "embed_tokens"],
  [/\.blocks\./, ".layers."],
  [/\.attn_ln/, ".self_attn_layer_norm"],
  [/\.cross_attn_ln/, ".encoder_attn_layer_norm"],
  [/\.mlp_ln/, ".final_layer_norm"],
  [/\.attn\./, ".self_attn."],
  [/\.cross_attn\./, ".encoder_attn."],
  [/\.(?:(q)uery|(k)ey|(v)alue|(out))\./, ".$1$2$3$4_proj."],
  [/\.mlp\.0/, ".fc1"],
  [/\.mlp\.2/, ".fc2"],
  [/\.ln(_post)?\./, ".layer_norm."],
];

export const huggingFaceName = (name: string): string =>
  HUGGING_FACE_NAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), name);

/** A Whisper checkpoint in either layout, and its dimensions. */
export type Weights = Readonly<ReturnType<typeof weightsOf>>;

/** `config` is the content of `config.json`, which only Hugging Face's layout needs. */
export function weightsOf(file: Checkpoint, config: Readonly<Record<string, unknown>> | undefined) {
  const isOriginal = file.has("model_state_dict");
  const checkpoint = isOriginal
    ? file.under("model_state_dict")
    : file.within(file.count("model.encoder.layers.") ? "model." : "");
  const keyOf = isOriginal ? (name: string) => name : huggingFaceName;
  const tensor = (name: string, shape?: ExpectedShape) => checkpoint.tensor(keyOf(name), shape);

  const [width, melBands] = tensor("encoder.conv1.weight", [undefined, undefined, 3]).shape as [number, number];
  const vocabularySize = tensor("decoder.token_embedding.weight", [undefined, width]).shape[0]!;
  if (!Object.values<number>(VOCABULARY_SIZES).includes(vocabularySize)) {
    throw checkpoint.mismatch(`its vocabulary of ${vocabularySize} tokens is none of Whisper's`);
  }
  if (config?.tie_word_embeddings === false && !isOriginal) {
    throw checkpoint.mismatch("its output layer is not its token embedding, as Whisper's is");
  }

  const dims = file.value("dims");
  const [heads, decoderHeads] = isRecord(dims)
    ? [dims.n_audio_head, dims.n_text_head]
    : [config?.encoder_attention_heads, config?.decoder_attention_heads];
  if (typeof heads !== "number" || heads !== decoderHeads || width % heads !== 0) {
    const place = isOriginal ? 'its "dims"' : "a config.json beside it";
    throw checkpoint.mismatch(`${place} must give encoder and decoder the same number of attention heads`);
  }

  return {
    checkpoint,
    width,
    heads,
    encoderLayers: checkpoint.count(keyOf("encoder.blocks.")),
    decoderLayers: checkpoint.count(keyOf("decoder.blocks.")),
    melBands,
    vocabularySize,
    textPositions: tensor("decoder.positional_embedding", [undefined, width]).shape[0]!,
    tensor,
  };
}
