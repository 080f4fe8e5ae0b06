import fc from "fast-check";
import { expect, test } from "vitest";
import { meanOf, pooled } from "./pooling.ts";
import { seededRandom } from "./random.ts";
import { bootstrapScores, percentileInterval, shuffledDifferences } from "./resampling.ts";

const fast = meanOf((value: number) => value);
const plain = { aggregate: (values: readonly number[]) => values.reduce((sum, value) => sum + value) / values.length };
const pairs = fc.array(fc.tuple(fc.nat(100), fc.nat(100)), { minLength: 1, maxLength: 30 });
const resampling = fc.record({ draws: fc.nat(11), seed: fc.integer() });

test("pooled sums give the draws that aggregating each resample gives", () => {
  fc.assert(
    fc.property(pairs, resampling, (both, options) => {
      const [first, second] = [both.map(([a]) => a), both.map(([, b]) => b)];
      expect([...bootstrapScores(fast, first, options)]).toEqual([...bootstrapScores(plain, first, options)]);
      expect([...shuffledDifferences(fast, first, second, options)]).toEqual([
        ...shuffledDifferences(plain, first, second, options),
      ]);
    }),
  );
});

test("counts stay exact when summed in pairs, whatever their size or sign", () => {
  const term = fc.oneof(fc.nat(9), fc.nat(2 ** 26), fc.constantFrom(2 ** 25 - 1, 2 ** 25, -1, 0.5));
  const rows = fc.array(fc.tuple(term, term, term), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(rows, fc.nat(2), resampling, (stats, shown, options) => {
      const sum = pooled({ terms: (row: readonly number[]) => row, score: (totals) => totals[shown]! });
      expect([...bootstrapScores(sum, stats, options)]).toEqual([
        ...bootstrapScores({ aggregate: sum.aggregate }, stats, options),
      ]);
    }),
    { numRuns: 500 },
  );
});

test("resamplings that take turns keep their own terms, also where they outgrow the shared memory", () => {
  for (const length of [50, 200_000]) {
    const lists = [7, 11].map((period) => Array.from({ length }, (_, sample) => sample % period));
    const options = { draws: 6, seed: 3 };
    const running = lists.map((values) => bootstrapScores(fast, values, options));
    const inTurn = Array.from({ length: options.draws }, () => running.map((scores) => scores.next().value));
    for (const [at, values] of lists.entries())
      expect(inTurn.map((draw) => draw[at])).toEqual([...bootstrapScores(plain, values, options)]);
  }
});

test("the interval of a mean is that of the normal approximation", () => {
  const values = Array.from({ length: 1001 }, (_, index) => index / 1000);
  const halfWidth = 1.96 * Math.sqrt(1 / 12 / values.length);
  const [low, high] = percentileInterval(bootstrapScores(fast, values, { draws: 4000, seed: 1 }))!;
  expect(Math.abs(low - (0.5 - halfWidth))).toBeLessThan(halfWidth / 10);
  expect(Math.abs(high - (0.5 + halfWidth))).toBeLessThan(halfWidth / 10);
});

test("an interval leaves out draws with no value, unless they are the most", () => {
  expect(percentileInterval([3, null, 1, 2])).toEqual([1, 3]);
  expect(percentileInterval([3, null, null])).toBeNull();
  expect(percentileInterval([])).toBeNull();
});

test("a seed gives one even stream, and the next seed another", () => {
  const stream = (seed: number) => Array.from({ length: 10_000 }, seededRandom(seed));
  expect(stream(7)).toEqual(stream(7));
  expect(new Set([...stream(7), ...stream(8)]).size).toBe(20_000);
  const counts = Array.from(
    { length: 10 },
    (_, bin) => stream(7).filter((value) => Math.floor(value * 10) === bin).length,
  );
  // The 99.9th percentile of chi-squared with 9 degrees of freedom.
  expect(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(27.88);
});
