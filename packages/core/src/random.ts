/** A repeatable source of numbers in [0, 1): a Weyl sequence through MurmurHash3's 32-bit finaliser. */
export function seededRandom(seed: number): () => number {
  // In a typed array the state stays a machine integer, which a captured variable does not.
  const state = Int32Array.of(mix(seed | 0));
  return () => {
    state[0] = state[0]! + (0x9e3779b9 | 0);
    return (mix(state[0]) >>> 0) / 2 ** 32;
  };
}

function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
