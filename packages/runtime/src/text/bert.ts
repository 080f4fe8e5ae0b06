// The encoder of BERT (Devlin et al., 2019), XLM-R and RemBERT, in the names of Hugging Face's classes.
// Shapes: B sequences, T the longest's length, N tokens in all, D hidden units.
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { stacked } from "../checkpoint/tensor.ts";
import type { Graph, Value } from "../graph/graph.ts";
import type { Data } from "../graph/session.ts";
import { maskedAttention, type Packing, packingFeeds, type TokenSequence } from "./batches.ts";
import type { ModelConfig } from "./config.ts";

export type BertSizes = {
  readonly layers: number;
  readonly heads: number;
  readonly width: number;
  readonly innerWidth: number;
  /** Less than `width` where a projection follows the embeddings, as in BLEURT-20. */
  readonly embeddingWidth: number;
  readonly epsilon: number;
  /** XLM-R XL norms before each branch and once at the end; the others norm each residual sum. */
  readonly normFirst: boolean;
};

/** Reads a `config.json`, and checks it against the encoder's tensors. */
export function bertSizes(config: ModelConfig, encoder: Checkpoint, normFirst = false): BertSizes {
  config.oneOf("hidden_act", ["gelu"], "gelu");
  config.oneOf("position_embedding_type", ["absolute"], "absolute");
  const width = config.count("hidden_size");
  const heads = config.count("num_attention_heads");
  const layers = config.count("num_hidden_layers");
  const embeddingWidth = config.count("embedding_size", width);
  if (width % heads !== 0) throw config.unsupported("num_attention_heads", `a divisor of ${width}`);
  encoder.tensor("embeddings.word_embeddings.weight", [undefined, embeddingWidth]);
  const stored = encoder.count("encoder.layer.");
  if (stored !== layers) throw encoder.mismatch(`it has ${stored} layers, but ${config.file} says ${layers}`);
  const epsilon = config.number("layer_norm_eps", normFirst ? 1e-5 : 1e-12);
  return { layers, heads, width, innerWidth: config.count("intermediate_size"), embeddingWidth, epsilon, normFirst };
}

export type BertSequence = TokenSequence & {
  /** Default: 0, 1, 2, … */
  readonly positions?: readonly number[];
  /** Default: 0 throughout. */
  readonly types?: readonly number[];
};

/** Gives the function that makes a batch's feeds. It looks embeddings up in the file, so they are never loaded. */
export function bertFeeds(encoder: Checkpoint, { embeddingWidth }: BertSizes) {
  const table = (name: string) => encoder.tensor(`embeddings.${name}_embeddings.weight`, [undefined, embeddingWidth]);
  const [words, positions, types] = [table("word"), table("position"), table("token_type")];
  return (batch: readonly BertSequence[]): Record<string, Data> => {
    const data = words.rows(batch.flatMap(({ ids }) => ids));
    const typeRows = types.rows(batch.flatMap((sequence) => sequence.types ?? sequence.ids.map(() => 0)));
    const positionRows = positions.rows(batch.flatMap((sequence) => sequence.positions ?? [...sequence.ids.keys()]));
    for (let i = 0; i < data.length; i++) data[i] = Math.fround(data[i]! + typeRows[i]!) + positionRows[i]!;
    return { embedded: { data, dims: [data.length / embeddingWidth, embeddingWidth] }, ...packingFeeds(batch) };
  };
}

export type BertOptions = {
  /** What the encoder's keys begin with. */
  readonly prefix: string;
  /** Gives every state as [B, D], for the first token alone. That saves most of the last layer. */
  readonly firstTokenOnly?: boolean;
};

/** The embeddings and then each layer's output, as [N, D]. */
export function bertStates(g: Graph, packing: Packing, sizes: BertSizes, options: BertOptions): Value[] {
  const { layers, heads, width, innerWidth, embeddingWidth, epsilon, normFirst } = sizes;
  const { prefix, firstTokenOnly = false } = options;
  const norm = (x: Value, name: string) => g.layerNorm(x, name, epsilon, width);
  const matrix = (name: string, shape: [number, number]) => g.checkpoint.tensor(`${name}.weight`, shape);

  function attend(queries: Value, tokens: Value, name: string, oneQuery: boolean): Value {
    const project = (x: Value, role: string) => g.project(x, matrix(`${name}.${role}`, [width, width]));
    const query = project(queries, "query");
    const biases = ["query", "key", "value"].map((role) => g.checkpoint.tensor(`${name}.${role}.bias`, [width]));
    const padded = [
      oneQuery ? g.reshape(query, [0, 1, width]) : packing.pad(query),
      packing.pad(project(tokens, "key")),
      packing.pad(project(tokens, "value")),
    ];
    const context = maskedAttention(g, padded, packing, { heads, projectionBias: g.constant(stacked(biases)) });
    return oneQuery ? g.reshape(context, [0, width]) : packing.unpad(context);
  }

  /** The sum, and then the norm if it comes after. */
  const rejoin = (residual: Value, branch: Value, name: string) =>
    normFirst ? g.add(residual, branch) : norm(g.add(residual, branch), `${name}.LayerNorm`);

  let x = g.input("embedded", "float32", ["N", embeddingWidth]);
  if (!normFirst) x = g.layerNorm(x, `${prefix}embeddings.LayerNorm`, epsilon, embeddingWidth);
  const projection = `${prefix}encoder.embedding_projection`;
  if (embeddingWidth !== width || g.checkpoint.has(`${projection}.weight`))
    x = g.linear(x, projection, { shape: [width, embeddingWidth] });

  const states: Value[] = [];
  for (let i = 0; i < layers; i++) {
    const layer = `${prefix}encoder.layer.${i}`;
    const oneQuery = firstTokenOnly && i === layers - 1;
    const kept = (tokens: Value) => (oneQuery ? packing.firsts(tokens) : tokens);
    states.push(firstTokenOnly ? packing.firsts(x) : x);
    const tokens = normFirst ? norm(x, `${layer}.attention.self_attn_layer_norm`) : x;
    const context = attend(kept(tokens), tokens, `${layer}.attention.self`, oneQuery);
    const attended = g.linear(context, `${layer}.attention.output.dense`, { shape: [width, width] });
    x = rejoin(kept(x), attended, `${layer}.attention.output`);
    const widen = g.affine(`${layer}.intermediate.dense`, [innerWidth, width]);
    const narrow = g.affine(`${layer}.output.dense`, [width, innerWidth]);
    x = rejoin(x, g.feedForward(normFirst ? norm(x, `${layer}.LayerNorm`) : x, widen, narrow), `${layer}.output`);
  }
  return [...states, normFirst ? norm(x, `${prefix}encoder.LayerNorm`) : x];
}
