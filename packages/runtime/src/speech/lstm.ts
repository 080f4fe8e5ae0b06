import { concatenated } from "@openstbench/core/internal";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { derived, stacked, type Weight } from "../checkpoint/tensor.ts";

/** PyTorch stacks the gates input, forget, cell, output; ONNX input, output, forget, cell. */
function inOnnxOrder(weight: Weight): Weight {
  return derived([1, ...weight.shape], () => {
    const stored = weight.read();
    const gateSize = stored.length / 4;
    return concatenated([0, 3, 1, 2].map((gate) => stored.subarray(gate * gateSize, (gate + 1) * gateSize)));
  });
}

/** The W, R and B of ONNX's `LSTM` from one layer of PyTorch's. `directions` are suffixes, such as `l0_reverse`. */
export function lstmWeights(
  checkpoint: Checkpoint,
  name: string,
  directions: readonly string[],
  inputs: number,
  units: number,
): Weight[] {
  const part = (key: string, direction: string, ...width: number[]) =>
    inOnnxOrder(checkpoint.tensor(`${name}.${key}_${direction}`, [4 * units, ...width]));
  const biases = stacked(directions.flatMap((direction) => [part("bias_ih", direction), part("bias_hh", direction)]));
  return [
    stacked(directions.map((direction) => part("weight_ih", direction, inputs))),
    stacked(directions.map((direction) => part("weight_hh", direction, units))),
    derived([directions.length, 8 * units], biases.read),
  ];
}
