import type { FrontEndKeys } from "./waveform-front-end.ts";

/** A transformer block's layers, from the block's own prefix. */
export type BlockKeys = {
  readonly attentionOutput: string;
  readonly attentionNorm: string;
  readonly widen: string;
  readonly narrow: string;
  readonly finalNorm: string;
};

/** What one toolkit calls the parts of a wav2vec 2.0 or WavLM encoder. */
export type EncoderKeys = {
  readonly frontEnd: FrontEndKeys;
  readonly position: string;
  readonly block: BlockKeys;
  readonly attention: string;
  readonly gate: { readonly linear: string; readonly constant: string };
  readonly buckets: string;
};

export const FAIRSEQ_KEYS: EncoderKeys = {
  frontEnd: {
    convolution: (i) => `feature_extractor.conv_layers.${i}.0`,
    groupNorm: "feature_extractor.conv_layers.0.2",
    layerNorm: (i) => `feature_extractor.conv_layers.${i}.2.1`,
    projectionNorm: "layer_norm",
    projection: "post_extract_proj",
  },
  position: "encoder.pos_conv.0",
  block: {
    attentionOutput: "self_attn.out_proj",
    attentionNorm: "self_attn_layer_norm",
    widen: "fc1",
    narrow: "fc2",
    finalNorm: "final_layer_norm",
  },
  attention: "self_attn",
  gate: { linear: "self_attn.grep_linear", constant: "self_attn.grep_a" },
  buckets: "encoder.layers.0.self_attn.relative_attention_bias.weight",
};

export const HUGGING_FACE_KEYS: EncoderKeys = {
  frontEnd: {
    convolution: (i) => `feature_extractor.conv_layers.${i}.conv`,
    groupNorm: "feature_extractor.conv_layers.0.layer_norm",
    layerNorm: (i) => `feature_extractor.conv_layers.${i}.layer_norm`,
    projectionNorm: "feature_projection.layer_norm",
    projection: "feature_projection.projection",
  },
  position: "encoder.pos_conv_embed.conv",
  block: {
    attentionOutput: "attention.out_proj",
    attentionNorm: "layer_norm",
    widen: "feed_forward.intermediate_dense",
    narrow: "feed_forward.output_dense",
    finalNorm: "final_layer_norm",
  },
  attention: "attention",
  gate: { linear: "attention.gru_rel_pos_linear", constant: "attention.gru_rel_pos_const" },
  buckets: "encoder.layers.0.attention.rel_attn_embed.weight",
};
