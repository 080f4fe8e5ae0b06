// Shapes: B sequences, Q queries, T keys, D hidden units, H heads, d = D / H.
import { isOnProcessor } from "./devices.ts";
import type { Graph, Value } from "./graph.ts";

/** Low enough for softmax to give exactly 0, whatever the other scores. */
export const MASKED = -1e30;

export type AttentionOptions = {
  readonly heads: number;
  /** Of the scores. Default: 1 / √d. */
  readonly scale?: number;
  /** Added to query, key and value: [3 · D]. */
  readonly projectionBias?: Value;
  /** How many keys of each sequence are not padding, as int32: [B]. */
  readonly keyLengths?: Value;
  /** Added to the scores: [B or 1, H, Q, T]. */
  readonly scoreBias?: Value;
  /** Key and value are already as `byHead` gives them, and have their bias. */
  readonly hasKeysByHead?: boolean;
};

/** [B, T, D] to [B, H, T, d]. */
export const byHead = (g: Graph, x: Value, heads: number): Value =>
  g.transpose(g.reshape(x, [0, 0, heads, -1]), [0, 2, 1, 3]);

/**
 * Attention of [B, Q, D] over keys and values of [B, T, D]. Only the processor gets ONNX Runtime's fused operator: WebGPU's
 * takes no key lengths and has given wrong values, DirectML's takes no bias that is shared by a batch, Core ML has none, and
 * CUDA's kernels use TF32 units that no variable turns off.
 */
export function attention(g: Graph, projections: readonly Value[], options: AttentionOptions): Value {
  if (!isOnProcessor(g.settings)) return plainAttention(g, projections, options);
  const { heads, scale, projectionBias, keyLengths, scoreBias } = options;
  return g.op("com.microsoft.MultiHeadAttention", [...projections, projectionBias, keyLengths, scoreBias], {
    num_heads: heads,
    scale,
    mask_filter_value: keyLengths && MASKED,
  });
}

function plainAttention(g: Graph, projections: readonly Value[], options: AttentionOptions): Value {
  const { heads, scale, projectionBias, keyLengths, scoreBias, hasKeysByHead } = options;
  const biases = projectionBias && g.ops("Split", [projectionBias], { num_outputs: 3 }, 3);
  const [query, key, value] = projections.map((x, index) =>
    hasKeysByHead && index > 0 ? x : byHead(g, biases ? g.add(x, biases[index]!) : x, heads),
  ) as [Value, Value, Value];
  const lengthOf = (x: Value, axis: number) => g.op("Squeeze", [g.op("Shape", [x], { start: axis, end: axis + 1 })]);
  const scaled =
    scale === undefined
      ? g.op("Div", [query, g.op("Sqrt", [g.op("CastLike", [lengthOf(query, 3), query])])])
      : g.mul(query, g.floats(scale));

  let scores = g.timesTransposed(scaled, key, 4); // [B, H, Q, T]
  if (scoreBias) scores = g.add(scores, scoreBias);
  if (keyLengths) {
    const places = g.op("CastLike", [g.op("Range", [g.ints(0), lengthOf(key, 2), g.ints(1)]), keyLengths]);
    const isToken = g.op("Less", [places, g.reshape(keyLengths, [-1, 1, 1, 1])]);
    scores = g.add(scores, g.op("Where", [isToken, g.floats(0), g.floats(MASKED)]));
  }
  const context = g.op("MatMul", [g.op("Softmax", [scores], { axis: -1 }), value]);
  return g.reshape(g.transpose(context, [0, 2, 1, 3]), [0, 0, -1]);
}
