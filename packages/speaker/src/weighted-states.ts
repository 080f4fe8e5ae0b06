import type { Graph, Value } from "@openstbench/runtime/internal";

/** The encoder's states, mixed by the softmax of the learned weights under `key`. */
export function weightedStates(g: Graph, states: readonly Value[], key: string): Value {
  const exponentials = Array.from(g.checkpoint.tensor(key, [states.length]).read(), Math.exp);
  const total = exponentials.reduce((sum, value) => sum + value);
  return states
    .map((state, i) => g.mul(state, g.floats(exponentials[i]! / total)))
    .reduce((sum, term) => g.add(sum, term));
}
