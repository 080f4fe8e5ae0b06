import type { Graph, Initializer, Value, Weight } from "@openstbench/runtime/internal";

const ACTIVATION_LEVELS = 127;
const ACTIVATION_ZERO = 128;
/** x86 processors without VNNI add two products in 16 bits. Up to this level that cannot overflow. */
const WEIGHT_LEVELS = 64;
const ROWS_AT_ONCE = 32;

/** An [out, in] weight as [in, out] whole numbers and a scale per output. `levels` must be read first. */
export function quantised(weight: Weight): { levels: Initializer; scales: Initializer } {
  const [outputs, inputs] = weight.shape as [number, number];
  const scales = new Float32Array(outputs);
  function readLevels(): Int8Array {
    const values = weight.read();
    for (let row = 0; row < outputs; row++) {
      let peak = 0;
      for (let i = row * inputs; i < (row + 1) * inputs; i++) peak = Math.max(peak, Math.abs(values[i]!));
      scales[row] = peak / WEIGHT_LEVELS || 1;
    }
    const levels = new Int8Array(values.length);
    for (let from = 0; from < outputs; from += ROWS_AT_ONCE) {
      const to = Math.min(outputs, from + ROWS_AT_ONCE);
      for (let column = 0; column < inputs; column++) {
        for (let row = from; row < to; row++) {
          levels[column * outputs + row] = Math.floor(values[row * inputs + column]! / scales[row]! + 0.5);
        }
      }
    }
    return levels;
  }
  return { levels: { shape: [inputs, outputs], read: readLevels }, scales: { shape: [outputs], read: () => scales } };
}

/**
 * `x · weightᵀ` in 8-bit arithmetic. Each token has its own scale: one scale for all would let a few outlying tokens
 * flatten the rest, and would make a clip's text depend on its batch.
 */
export function projectInt8(g: Graph, x: Value, weight: Weight): Value {
  const { levels, scales } = quantised(weight);
  const one = g.floats(1);
  const zero = g.constant({ shape: [], read: () => Uint8Array.of(ACTIVATION_ZERO) });
  const peaks = g.op("Max", [g.op("ReduceMax", [g.op("Abs", [x]), g.ints([-1])]), g.floats(1e-20)]);
  const steps = g.mul(peaks, g.floats(1 / ACTIVATION_LEVELS));
  const rounded = g.op("QuantizeLinear", [g.op("Div", [x, steps]), one, zero]);
  const inputs = [rounded, g.constant(levels), one, g.constant(scales), zero];
  return g.mul(g.op("com.microsoft.MatMulIntegerToFloat", inputs), steps);
}
