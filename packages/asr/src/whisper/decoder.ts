import type { Graph, Value } from "@openstbench/runtime/internal";
import { WINDOW_POSITIONS } from "./constants.ts";
import { layersOf } from "./layers.ts";
import type { Weights } from "./weights.ts";

// Shapes: T new tokens, P past tokens, B sequences, A audio positions, D width, H heads, d = D / H.
// Time comes first, so that the cache of keys and values grows at its end and is fed without a copy.
// No sum runs across sequences or changes its order with B, so a clip's logits do not depend on its batch.

/**
 * Whisper's decoder: appends T tokens to each of B sequences. Gives the logits at the `wanted` tokens, and by layer
 * the new `keys` and `values` to remember and the cross-attention `scores`.
 */
export function describeDecoder(g: Graph, weights: Weights): Graph {
  const layers = layersOf(g, weights, { hasFewRows: true });
  const { tensor, width, heads, decoderLayers } = weights;
  const headWidth = width / heads;
  const scale = g.floats(headWidth ** -0.5);
  const product = (a: Value, b: Value) => g.op("MatMul", [a, b]);
  const flip = (x: Value) => g.transpose(x, [0, 2, 1]);
  const softmax = (scores: Value) => g.op("Softmax", [scores], { axis: -1 });
  const byHead = (x: Value) => g.reshape(x, [0, 0, heads, headWidth]); // [T, B, H, d]

  let x = g.input("embedded", "float32", ["T", "B", width]);
  const features = g.input("features", "float32", ["B", WINDOW_POSITIONS, width]);
  const flippedFeatures = g.input("flippedFeatures", "float32", ["B", width, WINDOW_POSITIONS]);
  const mask = g.input("mask", "float32", ["T", "P+T"]);
  const wanted = g.input("wanted", "int32", ["W"]);

  function selfAttention(x: Value, name: string, layer: number): Value {
    const remembering = (kind: string, fresh: Value) => {
      g.output(`${kind}.${layer}`, fresh);
      const past = g.input(`past.${kind}.${layer}`, "float32", ["P", "B", width]);
      return byHead(g.op("Concat", [past, fresh], { axis: 0 }));
    };
    const [query, key, value] = layers.queryKeyValue(x, name);
    const queries = g.transpose(byHead(g.mul(query, scale)), [1, 2, 0, 3]); // [B, H, T, d]
    const keys = g.transpose(remembering("keys", key), [1, 2, 3, 0]); // [B, H, d, P + T]
    const values = g.transpose(remembering("values", value), [1, 2, 0, 3]); // [B, H, P + T, d]
    const context = product(softmax(g.add(product(queries, keys), mask)), values);
    return g.reshape(g.transpose(context, [2, 0, 1, 3]), [0, 0, width]);
  }

  // q · (E Kᵀ)ᵀ = (q K) · Eᵀ and p · (E Vᵀ) = (p E) · Vᵀ, head by head. So every layer attends over the encoder's
  // output E itself, and the keys and values of a window (110 MB for Whisper small) are never computed or kept.
  // E is the left factor both times, since the right one is repacked on every call: that is twice as fast.
  function crossAttention(x: Value, name: string, layer: number): Value {
    const perHead = (role: string) =>
      g.reshape(g.constant(tensor(`${name}.${role}.weight`, [width, width])), [heads, 1, headWidth, width]);
    const queries = g.transpose(byHead(g.mul(layers.linear(x, `${name}.query`), scale)), [2, 1, 0, 3]); // [H, B, T, d]
    const widened = g.transpose(product(queries, perHead("key")), [1, 0, 2, 3]); // [B, H, T, D]
    const scores = flip(product(features, flip(g.reshape(widened, [0, -1, width])))); // [B, H · T, A]
    g.output(`scores.${layer}`, scores);
    const mixed = g.reshape(product(flippedFeatures, flip(softmax(scores))), [0, 0, heads, -1]); // [B, D, H, T]
    const context = product(perHead("value"), g.transpose(mixed, [2, 0, 1, 3])); // [H, B, d, T]
    // The attention weights sum to 1, so the values' bias can be added after mixing.
    return g.add(g.reshape(g.transpose(context, [3, 1, 0, 2]), [0, 0, width]), layers.vector(`${name}.value.bias`));
  }

  for (let i = 0; i < decoderLayers; i++) {
    const block = `decoder.blocks.${i}`;
    const branch = (name: string, attend: typeof selfAttention) =>
      layers.linear(attend(layers.norm(x, `${name}_ln`), name, i), `${name}.out`);
    x = g.add(x, branch(`${block}.attn`, selfAttention));
    x = g.add(x, branch(`${block}.cross_attn`, crossAttention));
    x = g.add(x, layers.feedForward(x, block));
  }
  const final = layers.norm(g.op("Gather", [x, wanted], { axis: 0 }), "decoder.ln"); // [W, B, D]
  g.output("logits", layers.project(final, tensor("decoder.token_embedding.weight")));
  return g;
}
