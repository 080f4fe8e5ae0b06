import { deviceTraits, type Graph, isOnProcessor, type Value } from "@openstbench/runtime/internal";
import { WINDOW_POSITIONS } from "./constants.ts";
import { layersOf } from "./layers.ts";
import type { AlignmentHead } from "./network.ts";
import type { Weights } from "./weights.ts";

// Shapes: T new tokens, P past tokens, B sequences, A audio positions, D width, H heads, d = D / H.
// Time comes first, so that the cache of keys and values grows at its end and is fed without a copy.
// No sum runs across sequences or changes its order with B, so a clip's logits do not depend on its batch.

/**
 * Whisper's decoder: appends T tokens to each of B sequences. Gives the `logits` at the `wanted` tokens, the alignment
 * heads' `scores` at the `scored` ones, and what a `DecoderState` remembers.
 */
export function describeDecoder(g: Graph, weights: Weights, alignmentHeads: readonly AlignmentHead[]): Graph {
  const layers = layersOf(g, weights, { hasFewRows: true });
  const { tensor, width, heads, decoderLayers } = weights;
  const headWidth = width / heads;
  const scale = g.floats(headWidth ** -0.5);
  const product = (a: Value, b: Value) => g.op("MatMul", [a, b]);
  const flip = (x: Value) => g.transpose(x, [0, 2, 1]);
  const softmax = (scores: Value) => g.op("Softmax", [scores], { axis: -1 });
  const byHead = (x: Value) => g.reshape(x, [0, 0, heads, headWidth]); // [T, B, H, d]

  let x = g.input("embedded", "float32", ["T", "B", width]);
  // A state that stays on the device cannot be edited from outside, so the graph drops the finished sequences.
  const continuing = deviceTraits(g.settings).keepsOutputs ? g.input("continuing", "int32", ["B"]) : undefined;
  function remembered(name: string, shape: readonly (number | string)[]): Value {
    const all = g.input(`past.${name}`, "float32", shape);
    return continuing ? g.op("Gather", [all, continuing], { axis: shape.indexOf("held") }) : all;
  }
  const features = remembered("features", ["held", WINDOW_POSITIONS, width]);
  if (continuing) g.keptOutput("features", features);
  const flippedFeatures = isOnProcessor(g.settings)
    ? remembered("flippedFeatures", ["held", width, WINDOW_POSITIONS])
    : flip(features);
  const mask = g.input("mask", "float32", ["T", "P+T"]);
  const wanted = g.input("wanted", "int32", ["W"]);
  const scored = g.input("scored", "int32", ["S"]);
  const scoresByLayer: Value[] = [];

  function selfAttention(x: Value, name: string, layer: number): Value {
    const remembering = (kind: string, fresh: Value) => {
      const all = g.op("Concat", [remembered(`${kind}.${layer}`, ["P", "held", width]), fresh], { axis: 0 });
      if (continuing) g.keptOutput(`${kind}.${layer}`, all);
      else g.output(`${kind}.${layer}`, fresh);
      return byHead(all);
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
  function crossAttention(x: Value, name: string): Value {
    const perHead = (role: string) =>
      g.reshape(g.constant(tensor(`${name}.${role}.weight`, [width, width])), [heads, 1, headWidth, width]);
    const queries = g.transpose(byHead(g.mul(layers.linear(x, `${name}.query`), scale)), [2, 1, 0, 3]); // [H, B, T, d]
    const widened = g.transpose(product(queries, perHead("key")), [1, 0, 2, 3]); // [B, H, T, D]
    const scores = flip(product(features, flip(g.reshape(widened, [0, -1, width])))); // [B, H · T, A]
    scoresByLayer.push(scores);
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
  const pick = (x: Value, axis: number, indices: Value) => g.op("Gather", [x, indices], { axis });
  const layersUsed = [...new Set(alignmentHeads.map(([layer]) => layer))];
  const scores = layersUsed.map((layer) =>
    pick(g.reshape(scoresByLayer[layer]!, [0, heads, -1, WINDOW_POSITIONS]), 2, scored),
  );
  const places = alignmentHeads.map(([layer, head]) => layersUsed.indexOf(layer) * heads + head);
  g.output("scores", pick(g.op("Concat", scores, { axis: 1 }), 1, g.ints(places))); // [B, alignment heads, S, A]
  return g;
}
