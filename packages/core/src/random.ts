import { fractionOf, mixed, nextState } from "./kernels/random.ts";

export const firstState = (seed: number): number => mixed(seed | 0);

/** A repeatable source of numbers in [0, 1): a Weyl sequence through MurmurHash3's 32-bit finaliser. */
export function seededRandom(seed: number): () => number {
  // In a typed array the state stays a machine integer, which a captured variable does not.
  const state = Int32Array.of(firstState(seed));
  return () => {
    state[0] = nextState(state[0]!);
    return fractionOf(state[0]);
  };
}
