// mT5 (Xue et al., 2021) as far as the first step of its decoder, in the names of Hugging Face's class.
// Shapes: B sequences, T the longest's length, N tokens in all, D hidden units, H heads of width K.
import { ModelError } from "@openstbench/core";
import type { ModelSettings } from "@openstbench/runtime";
import {
  type Checkpoint,
  Graph,
  MASKED,
  type ModelConfig,
  maskedAttention,
  openSession,
  type Packing,
  packingFeeds,
  packingInputs,
  type StoredTensor,
  type TokenSequence,
  toeplitz,
  transposed,
  type Value,
  type Weight,
} from "@openstbench/runtime/internal";

const BUCKETS = 32;
/** The distance at which each bucket of one direction begins: one apiece up to 8, then spaced by logarithm up to 128. */
const BUCKET_STARTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 23, 32, 46, 64, 91];
const START_TOKEN = 0;

function sizesOf(config: ModelConfig, checkpoint: Checkpoint) {
  config.oneOf("feed_forward_proj", ["gated-gelu"], "gated-gelu");
  config.oneOf("relative_attention_num_buckets", [BUCKETS], BUCKETS);
  config.oneOf("relative_attention_max_distance", [128], 128);
  const layersOf = (stack: string, key: string) => {
    const stated = config.count(key, config.count("num_layers"));
    const stored = checkpoint.count(`${stack}.block.`);
    if (stored === stated) return stated;
    throw checkpoint.mismatch(`it has ${stored} layers under "${stack}.block", but ${config.file} says ${stated}`);
  };
  return {
    encoderLayers: layersOf("encoder", "num_layers"),
    decoderLayers: layersOf("decoder", "num_decoder_layers"),
    width: config.count("d_model"),
    heads: config.count("num_heads"),
    headWidth: config.count("d_kv"),
    innerWidth: config.count("d_ff"),
    epsilon: config.number("layer_norm_epsilon", 1e-6),
  };
}

type Sizes = ReturnType<typeof sizesOf>;

/** The parts that the encoder and the decoder share. */
function partsOf(g: Graph, { width, heads, headWidth, innerWidth, epsilon }: Sizes, { hasFewRows = false } = {}) {
  const project = (x: Value, weight: Weight) => g.project(x, weight, { hasFewRows });
  const matrix = (name: string, shape: [number, number]) => g.checkpoint.tensor(`${name}.weight`, shape);
  const norm = (x: Value, name: string) =>
    g.op("SimplifiedLayerNormalization", [x, g.weight(`${name}.weight`, [width])], { axis: -1, epsilon });
  return {
    norm,
    project,
    intoHeads: (name: string) => matrix(name, [heads * headWidth, width]),
    fromHeads: (x: Value, name: string) => project(x, matrix(name, [width, heads * headWidth])),
    feedForward(x: Value, layer: string): Value {
      const normed = norm(x, `${layer}.layer_norm`);
      const widen = (name: string) => project(normed, matrix(`${layer}.DenseReluDense.${name}`, [innerWidth, width]));
      const gated = g.mul(g.op("Gelu", [widen("wi_0")], { approximate: "tanh" }), widen("wi_1"));
      return g.add(x, project(gated, matrix(`${layer}.DenseReluDense.wo`, [width, innerWidth])));
    },
  };
}

function encoder(g: Graph, packing: Packing, sizes: Sizes): Value {
  const { norm, project, intoHeads, fromHeads, feedForward } = partsOf(g, sizes);
  const { heads } = sizes;
  // The first layer's table of position biases serves them all.
  const tableKey = "encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight";
  const table = g.reshape(g.constant(transposed(g.checkpoint.tensor(tableKey, [BUCKETS, heads]))), [1, heads, BUCKETS]);
  const scoreBias = g.op("Gather", [table, g.input("buckets", "int32", ["T", "T"])], { axis: 2 }); // [1, H, T, T]

  let x = g.input("embedded", "float32", ["N", sizes.width]);
  for (let i = 0; i < sizes.encoderLayers; i++) {
    const layer = `encoder.block.${i}.layer`;
    const normed = norm(x, `${layer}.0.layer_norm`);
    const padded = ["q", "k", "v"].map((role) =>
      packing.pad(project(normed, intoHeads(`${layer}.0.SelfAttention.${role}`))),
    );
    const context = packing.unpad(maskedAttention(g, padded, packing, { heads, scale: 1, scoreBias }));
    x = feedForward(g.add(x, fromHeads(context, `${layer}.0.SelfAttention.o`)), `${layer}.1`);
  }
  return norm(x, "encoder.final_layer_norm");
}

/** The decoder's state after its start token, [B, D]. `encoded` is [B, T, D]. */
function firstDecoderStep(g: Graph, encoded: Value, sizes: Sizes): Value {
  const { norm, project, intoHeads, fromHeads, feedForward } = partsOf(g, sizes, { hasFewRows: true });
  const { width, heads, headWidth } = sizes;
  const mask = g.input("mask", "float32", ["B", 1, "T"]);
  const swap = (x: Value) => g.transpose(x, [1, 0, 2]);
  const timesTransposed = (a: Value, b: Value) => g.timesTransposed(a, b, 3);

  /** With one query it is cheaper to take that query through the key and value matrices than every token. */
  function crossAttention(x: Value, name: string): Value {
    const perHead = (role: string) => g.constant(intoHeads(`${name}.${role}`).reshaped([heads, headWidth, width]));
    const query = swap(g.reshape(project(x, intoHeads(`${name}.q`)), [0, heads, headWidth])); // [H, B, K]
    const scores = timesTransposed(swap(g.op("MatMul", [query, perHead("k")])), encoded); // [B, H, T]
    const attended = g.op("MatMul", [g.op("Softmax", [g.add(scores, mask)]), encoded]); // [B, H, D]
    const context = swap(timesTransposed(swap(attended), perHead("v"))); // [B, H, K]
    return fromHeads(g.reshape(context, [0, heads * headWidth]), `${name}.o`);
  }

  let x = g.input("start", "float32", ["B", width]);
  for (let i = 0; i < sizes.decoderLayers; i++) {
    const layer = `decoder.block.${i}.layer`;
    // A lone token attends wholly to itself, so its queries and keys do not matter.
    const own = project(norm(x, `${layer}.0.layer_norm`), intoHeads(`${layer}.0.SelfAttention.v`));
    x = g.add(x, fromHeads(own, `${layer}.0.SelfAttention.o`));
    x = g.add(x, crossAttention(norm(x, `${layer}.1.layer_norm`), `${layer}.1.EncDecAttention`));
    x = feedForward(x, `${layer}.2`);
  }
  return norm(x, "decoder.final_layer_norm");
}

/** The bucket of a key's position less its query's. */
const bucketOf = (offset: number) =>
  (offset > 0 ? BUCKETS / 2 : 0) + BUCKET_STARTS.findLastIndex((start) => start <= Math.abs(offset));

function feedsOf(batch: readonly TokenSequence[], embeddings: StoredTensor) {
  const packing = packingFeeds(batch);
  const [rows, longest] = packing.slots.dims as [number, number];
  const width = embeddings.shape[1]!;
  const ids = batch.flatMap((sequence) => sequence.ids);
  const buckets = new Int32Array(toeplitz(longest, longest, (offset) => [bucketOf(offset)]).data);
  const mask = new Float32Array(rows * longest).fill(MASKED);
  for (const place of packing.places.data) mask[place] = 0;
  return {
    ...packing,
    embedded: { data: embeddings.rows(ids), dims: [ids.length, width] },
    start: { data: embeddings.rows(batch.map(() => START_TOKEN)), dims: [rows, width] },
    buckets: { data: buckets, dims: [longest, longest] },
    mask: { data: mask, dims: [rows, 1, longest] },
  };
}

/** Loads a network that gives each sequence the logit of one `token` at the decoder's first step. */
export async function loadMt5(checkpoint: Checkpoint, config: ModelConfig, token: number, settings: ModelSettings) {
  const sizes = sizesOf(config, checkpoint);
  const table = (name: string) => checkpoint.tensor(`${name}.weight`, [undefined, sizes.width]);
  // safetensors keeps one name of a shared table.
  const aliases = ["shared", "encoder.embed_tokens", "decoder.embed_tokens"];
  const embeddings = table(aliases.find((name) => checkpoint.has(`${name}.weight`)) ?? "shared");
  const isTied = config.oneOf("tie_word_embeddings", [true, false], false);
  const stored = isTied && !checkpoint.has("lm_head.weight") ? embeddings : table("lm_head");
  const headRow = stored.rows([token]);
  // transformers 5 writes "tie_word_embeddings": true for every mT5, even one with a head of its own.
  if (isTied && embeddings.rows([token]).some((value, i) => value !== headRow[i])) {
    const problem = '"tie_word_embeddings" is true, but the checkpoint has an "lm_head" of its own';
    throw new ModelError({ file: config.file, problem, remedy: "Set it to false, as MetricX has it." });
  }
  const head = isTied ? headRow.map((value) => value / Math.sqrt(sizes.width)) : headRow;

  const g = new Graph(checkpoint, settings);
  const packing = packingInputs(g);
  const state = firstDecoderStep(g, packing.pad(encoder(g, packing, sizes)), sizes);
  g.output("logits", g.op("MatMul", [state, g.floats(head, [sizes.width, 1])]));
  const session = await openSession(g);
  return {
    logits: async (batch: readonly TokenSequence[]) => [
      ...(await session.run<"logits">(feedsOf(batch, embeddings))).logits.data,
    ],
    close: session.close,
  };
}
