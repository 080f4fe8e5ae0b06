// What the two networks have in common, in the names that Keras gave their weights. Shapes: T frames, C channels, F bins.
import type { Graph, Value } from "@openstbench/runtime/internal";

/** A frame is two hops long. */
export const HOP_SAMPLES = 160;
export const FRAME_SAMPLES = 2 * HOP_SAMPLES;
export const BINS = 161;

/** The input `samples`, a whole number of hops, as [T, FRAME_SAMPLES]. There is one frame fewer than hops. */
export function framesInput(g: Graph): Value {
  const hops = g.reshape(g.input("samples", "float32", ["samples"]), [-1, HOP_SAMPLES]);
  const rows = (start: number, end: number) => g.op("Slice", [hops, g.ints([start]), g.ints([end])]);
  return g.op("Concat", [rows(0, -1), rows(1, 2 ** 31 - 1)], { axis: 1 });
}

/** The power in each bin, [T, BINS], by a transform whose real and imaginary parts are [BINS, FRAME_SAMPLES]. */
export function powerOf(g: Graph, frames: Value, transform: readonly Value[]): Value {
  const [real, imaginary] = transform.map((part) => g.timesTransposed(frames, part)) as [Value, Value];
  return g.add(g.mul(real, real), g.mul(imaginary, imaginary));
}

export const log10 = (g: Graph, x: Value, least: number): Value =>
  g.op("Div", [g.op("Log", [g.op("Max", [x, g.floats(least)])]), g.floats(Math.LN10)]);

/** 3 × 3 convolutions with ReLU, one after another. */
export const convolved = (g: Graph, image: Value, ...names: string[]): Value =>
  names.reduce<Value>((x, name) => {
    const weights = [g.weight(`${name}/kernel:0`), g.weight(`${name}/bias:0`)];
    return g.op("Relu", [g.op("Conv", [x, ...weights], { kernel_shape: [3, 3], pads: [1, 1, 1, 1] })]);
  }, image);

export const halved = (g: Graph, image: Value): Value =>
  g.op("MaxPool", [image], { kernel_shape: [2, 2], strides: [2, 2] });

/** The greatest value of each channel of [1, C, T, F], through dense layers with a ReLU between them. */
export function estimate(g: Graph, image: Value, scope: string, layers: readonly string[]): Value {
  const peaks = g.op("Flatten", [g.op("GlobalMaxPool", [image])]);
  return layers.reduce<Value>((x, layer, index) => {
    const weight = (step: string) => g.weight(`${scope}/${layer}/${step}/ReadVariableOp/resource:0`);
    return g.add(g.op("MatMul", [index === 0 ? x : g.op("Relu", [x]), weight("MatMul")]), weight("BiasAdd"));
  }, peaks);
}
