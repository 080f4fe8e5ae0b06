import type { Graph, Value } from "../graph/graph.ts";
import type { Data } from "../graph/session.ts";
import { slicedAttention, slicingFeeds, slicingInputs } from "./attention.ts";
import type { EncoderKeys } from "./keys.ts";
import { HEAD_WIDTH, positionalConvolution, transformerBlock } from "./layers.ts";
import { bucketedBias, relativeGate } from "./relative-bias.ts";

/** What a checkpoint's shapes do not tell. */
export type EncoderConfig = {
  /** What the encoder's keys start with. */
  readonly prefix: string;
  readonly keys: EncoderKeys;
  readonly layers: number;
  /** Large models norm before each branch and once at the end; base models once at the start and after each sum. */
  readonly preNorm: boolean;
  /** Given for WavLM, which is wav2vec 2.0 with a gated relative position bias. */
  readonly maxDistance?: number;
};

export type Encoder = {
  /** The input of every layer, then the output. Each is [1, T, width]. */
  readonly states: readonly Value[];
  /** The graph's inputs beside the frames, for a clip of `length` frames. */
  feeds(length: number): Record<string, Data>;
};

/** The transformer of wav2vec 2.0 (Baevski et al., 2020) and of WavLM (Chen et al., 2022). */
export function encoderOf(g: Graph, frames: Value, width: number, config: EncoderConfig): Encoder {
  const { prefix, keys, layers, preNorm, maxDistance } = config;
  const found = g.checkpoint.count(`${prefix}encoder.layers.`);
  if (found !== layers) throw g.checkpoint.mismatch(`its encoder has ${found} layers, not ${layers}`);
  const heads = width / HEAD_WIDTH;
  const biasAt = maxDistance ? bucketedBias(g.checkpoint, prefix + keys.buckets, heads, maxDistance) : undefined;
  const slicing = slicingInputs(g, biasAt ? heads : 0);

  let x = positionalConvolution(g, frames, prefix + keys.position, width);
  if (!preNorm) x = g.layerNorm(x, `${prefix}encoder.layer_norm`);
  const states: Value[] = [];
  for (let i = 0; i < layers; i++) {
    const name = `${prefix}encoder.layers.${i}`;
    const attend = (input: Value) => {
      const project = (role: string) =>
        g.linear(input, `${name}.${keys.attention}.${role}_proj`, { shape: [width, width] });
      const bias = biasAt && { gate: relativeGate(g, input, name, keys.gate, heads) };
      return slicedAttention(g, { query: project("q"), key: project("k"), value: project("v"), heads }, slicing, bias);
    };
    states.push(x);
    x = transformerBlock(g, x, { name, keys: keys.block, attend, preNorm });
  }
  states.push(preNorm ? g.layerNorm(x, `${prefix}encoder.layer_norm`) : x);
  return { states, feeds: (length) => slicingFeeds(length, heads, biasAt) };
}
