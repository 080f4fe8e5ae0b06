import { expect } from "vitest";

/** Every score is within `tolerance` of the one expected. A failure lists those that are not. */
export function expectScores(scores: ArrayLike<number>, expected: readonly number[], tolerance: number): void {
  expect(expected.length).toBeGreaterThan(0);
  expect(scores).toHaveLength(expected.length);
  const pairs = expected.map((value, index) => ({ index, expected: value, got: scores[index]! }));
  expect(pairs.filter((pair) => !(Math.abs(pair.got - pair.expected) <= tolerance)).slice(0, 20)).toEqual([]);
}
