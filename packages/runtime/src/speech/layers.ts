// Shapes: T frames, D hidden units.
import { derived, type Weight } from "../checkpoint/tensor.ts";
import type { Graph, Value } from "../graph/graph.ts";
import type { BlockKeys } from "./keys.ts";

/** The same in every model of this family. */
export const HEAD_WIDTH = 64;
const POSITION_GROUPS = 16;

/** A grouped convolution of [1, T, D] that keeps T. An even kernel sees one frame more of the past. */
export function convolutionOverTime(g: Graph, x: Value, kernel: Weight, bias: Value): Value {
  const [width, groupWidth, taps] = kernel.shape as [number, number, number];
  // As an image one pixel high, because ONNX Runtime's direct kernels are two-dimensional.
  const image = g.reshape(g.transpose(x, [0, 2, 1]), [1, width, 1, -1]);
  const flat = g.constant(derived([width, groupWidth, 1, taps], () => kernel.read()));
  const pads = [0, taps >> 1, 0, (taps - 1) >> 1];
  const convolved = g.op("Conv", [image, flat, bias], { group: POSITION_GROUPS, pads });
  return g.transpose(g.reshape(convolved, [1, width, -1]), [0, 2, 1]);
}

/** Adds wav2vec 2.0's position term to `x`. Its weight norm is folded, under either of PyTorch's spellings. */
export function positionalConvolution(g: Graph, x: Value, name: string, width: number): Value {
  const [gainKey, directionKey] = g.checkpoint.has(`${name}.weight_g`)
    ? ["weight_g", "weight_v"]
    : ["parametrizations.weight.original0", "parametrizations.weight.original1"];
  const direction = g.checkpoint.tensor(`${name}.${directionKey}`, [width, width / POSITION_GROUPS, undefined]);
  const taps = direction.shape[2]!;
  const gain = g.checkpoint.tensor(`${name}.${gainKey}`, [1, 1, taps]);
  const kernel = derived(direction.shape, () => {
    const values = direction.read();
    const squares = new Float64Array(taps);
    for (let i = 0; i < values.length; i++) squares[i % taps]! += values[i]! * values[i]!;
    const scales = gain.read().map((length, tap) => length / Math.sqrt(squares[tap]!));
    for (let i = 0; i < values.length; i++) values[i]! *= scales[i % taps]!;
    return values;
  });
  return g.add(x, g.gelu(convolutionOverTime(g, x, kernel, g.weight(`${name}.bias`, [width]))));
}

type Block = {
  readonly name: string;
  readonly keys: BlockKeys;
  /** The heads' joined outputs, before their projection. */
  attend(input: Value): Value;
  /** Whether the norms come before the branches. By default they follow the residual sums. */
  readonly preNorm?: boolean;
  /** DeepNorm's factor on the residual. */
  readonly residualScale?: number;
};

export function transformerBlock(g: Graph, x: Value, { name, keys, attend, preNorm, residualScale }: Block): Value {
  function residual(input: Value, norm: string, branch: (input: Value) => Value): Value {
    if (preNorm) return g.add(input, branch(g.layerNorm(input, `${name}.${norm}`)));
    const kept = residualScale ? g.mul(input, g.floats(residualScale)) : input;
    return g.layerNorm(g.add(kept, branch(input)), `${name}.${norm}`);
  }
  const attended = residual(x, keys.attentionNorm, (input) =>
    g.linear(attend(input), `${name}.${keys.attentionOutput}`),
  );
  const widen = g.affine(`${name}.${keys.widen}`, [undefined, undefined]);
  const narrow = g.affine(`${name}.${keys.narrow}`, widen.weight.shape.toReversed());
  return residual(attended, keys.finalNorm, (input) => g.feedForward(input, widen, narrow));
}
