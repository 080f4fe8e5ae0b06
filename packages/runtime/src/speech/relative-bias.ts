// The gated relative position bias of WavLM and BEATs (Chen et al., 2022). Shapes: T frames, H heads.
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { derived } from "../checkpoint/tensor.ts";
import type { Graph, Value } from "../graph/graph.ts";
import type { Data } from "../graph/session.ts";
import type { EncoderKeys } from "./keys.ts";
import { HEAD_WIDTH } from "./layers.ts";

/** Half the buckets look back and half ahead. Of each half, half are exact, and the rest widen logarithmically. */
export function bucketOf(offset: number, buckets: number, maxDistance: number): number {
  const [half, exact, distance] = [buckets / 2, buckets / 4, Math.abs(offset)];
  const far = exact + Math.floor((exact * Math.log(distance / exact)) / Math.log(maxDistance / exact));
  return (offset > 0 ? half : 0) + (distance < exact ? distance : Math.min(half - 1, far));
}

/** Each head's bias, by a key's position less its query's. */
export function bucketedBias(checkpoint: Checkpoint, key: string, heads: number, maxDistance: number) {
  const table = checkpoint.tensor(key, [undefined, heads]);
  const values = table.read();
  return (offset: number): Float32Array => {
    const bucket = bucketOf(offset, table.shape[0]!, maxDistance);
    return values.subarray(bucket * heads, (bucket + 1) * heads);
  };
}

/** [1, H, rows, columns], in which (h, i, j) is `biasAt(j - i)[h]`. */
export function toeplitz(
  rows: number,
  columns: number,
  biasAt: (offset: number) => ArrayLike<number>,
): Data<Float32Array> {
  const byOffset = Array.from({ length: rows - 1 + columns }, (_, i) => biasAt(i - (rows - 1)));
  const heads = byOffset[0]!.length;
  const data = new Float32Array(heads * rows * columns);
  for (let head = 0; head < heads; head++) {
    const line = Float32Array.from(byOffset, (biases) => biases[head]!);
    for (let row = 0; row < rows; row++) {
      data.set(line.subarray(rows - 1 - row, rows - 1 - row + columns), (head * rows + row) * columns);
    }
  }
  return { data, dims: [1, heads, rows, columns] };
}

/** [1, H, T, 1], from each head's share of `source`: the layer's input in WavLM, and the projected query in BEATs. */
export function relativeGate(g: Graph, source: Value, layer: string, keys: EncoderKeys["gate"], heads: number): Value {
  const { weight, bias } = g.affine(`${layer}.${keys.linear}`, [8, HEAD_WIDTH]);
  // The eight outputs are only ever added up in two fours, so the rows are added up instead.
  const inFours = (values: Float32Array, width: number) =>
    Float32Array.from({ length: 2 * width }, (_, i) => {
      const first = Math.floor(i / width) * 4 * width + (i % width);
      return [0, 1, 2, 3].reduce((sum, row) => sum + values[first + row * width]!, 0);
    });
  const summed = derived([2, HEAD_WIDTH], () => inFours(weight.read(), HEAD_WIDTH));
  const product = g.project(g.reshape(source, [1, -1, heads, HEAD_WIDTH]), summed);
  const sums = g.add(product, g.constant(derived([2], () => inFours(bias.read(), 1))));
  const [a, b] = g.ops("Split", [g.transpose(g.op("Sigmoid", [sums]), [0, 2, 1, 3])], { axis: 3, num_outputs: 2 }, 2);
  const scaled = g.mul(b!, g.weight(`${layer}.${keys.constant}`, [1, heads, 1, 1]));
  return g.add(g.mul(a!, g.add(scaled, g.floats(-1))), g.floats(2));
}
