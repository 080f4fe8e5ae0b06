// Shapes: B sequences, N tokens in all, D hidden units.
import type { Graph, Value } from "@openstbench/runtime/internal";
import type { Hyperparameters } from "./hyperparameters.ts";

export function softmax(logits: readonly number[]): number[] {
  const largest = Math.max(...logits);
  const powers = logits.map((logit) => Math.exp(logit - largest));
  const total = powers.reduce((sum, power) => sum + power, 0);
  return powers.map((power) => power / total);
}

/** The nearest point of the probability simplex (Martins and Astudillo, 2016). */
export function sparsemax(logits: readonly number[]): number[] {
  let [total, threshold] = [0, 0];
  for (const [index, logit] of logits.toSorted((a, b) => b - a).entries()) {
    total += logit;
    if (1 + (index + 1) * logit > total) threshold = (total - 1) / (index + 1);
  }
  return logits.map((logit) => Math.max(logit - threshold, 0));
}

/** Gives the function that standardises [N, D] by one mean and variance for each sequence. */
function standardiser(g: Graph): (state: Value) => Value {
  const averaging = g.input("averaging", "float32", ["B", "N"]);
  const owners = g.input("owners", "int32", ["N"]);
  const sequenceMean = (x: Value) =>
    g.op("Gather", [g.op("MatMul", [averaging, g.op("ReduceMean", [x, g.ints([1])])]), owners]); // [N, 1]
  return (state) => {
    const centred = g.op("Sub", [state, sequenceMean(state)]);
    return g.op("Div", [centred, g.op("Sqrt", [g.add(sequenceMean(g.mul(centred, centred)), g.floats(1e-12))])]);
  };
}

/** What to feed a mix that standardises. */
export function standardiserFeeds(lengths: readonly number[]) {
  const owners = Int32Array.from(lengths.flatMap((length, row) => new Array<number>(length).fill(row)));
  const averaging = new Float32Array(lengths.length * owners.length);
  for (const [token, row] of owners.entries()) averaging[row * owners.length + token] = 1 / lengths[row]!;
  return {
    owners: { data: owners, dims: [owners.length] },
    averaging: { data: averaging, dims: [lengths.length, owners.length] },
  };
}

/** The learned, weighted sum of all the encoder's states. */
export function mixLayers(g: Graph, states: readonly Value[], { layerWeights, standardise }: Hyperparameters): Value {
  const scalar = (name: string) => g.checkpoint.tensor(`layerwise_attention.${name}`, [1]).read()[0]!;
  const logits = states.map((_, layer) => scalar(`scalar_parameters.${layer}`));
  const weights = layerWeights === "sparsemax" ? sparsemax(logits) : softmax(logits);
  const gamma = scalar("gamma");
  const prepare = standardise ? standardiser(g) : (state: Value) => state;
  return states
    .flatMap((state, layer) => (weights[layer] === 0 ? [] : g.mul(prepare(state), g.floats(gamma * weights[layer]!))))
    .reduce((sum, term) => g.add(sum, term));
}
