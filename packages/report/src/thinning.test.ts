import { seededRandom } from "@openstbench/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { floorPlace } from "./sample-order.ts";
import { thinned } from "./thinning.ts";

const SAMPLES = 1500;

/** Scores with ties and gaps, which no two systems share, so that the orders have little in common. */
function thinnedRun(seed: number, systemCount: number, room: number) {
  const random = seededRandom(seed);
  const merits = Array.from({ length: systemCount }, () =>
    Float64Array.from({ length: SAMPLES }, () => (random() < 0.05 ? Number.NaN : Math.round(random() * 500))),
  );
  const ranking = { key: "m", merits, rivals: [0, 1] };
  const { spread, extremes, floors } = thinned({ sampleCount: SAMPLES, systemCount, room, rankings: [() => ranking] });
  const isKept = (sample: number) => spread.has(sample) || extremes.has(sample);
  const gaps = (plus: number, minus: number, isTaken: (sample: number) => boolean) =>
    [...merits[plus]!.keys()]
      .filter(isTaken)
      .map((sample) => merits[plus]![sample]! - merits[minus]![sample]!)
      .filter((gap) => !Number.isNaN(gap))
      .sort((a, b) => a - b);
  return { isKept, gaps, floors: floors.m!, size: spread.size + extremes.size };
}

test("it keeps as many as there is room for, and no sample that is left out lies under its order's floor", () => {
  const holds = (seed: number, systemCount: number, room: number) => {
    const { isKept, gaps, floors, size } = thinnedRun(seed, systemCount, room);
    const [plus, minus] = [seed % systemCount, (seed + 1) % systemCount];
    const [firstLost] = gaps(plus, minus, (sample) => !isKept(sample));
    expect(size).toBe(room);
    expect(floors[floorPlace({ plus, minus }, systemCount)]).toBeLessThanOrEqual(firstLost!);
  };
  const inputs = [fc.nat(), fc.integer({ min: 2, max: 6 }), fc.integer({ min: 1, max: 900 })] as const;
  fc.assert(fc.property(...inputs, holds), { seed: 19, numRuns: 30 });
});

test("where the room is short, the largest gaps to the baseline and to the best come before the others", () => {
  const { isKept, gaps } = thinnedRun(1, 12, 620);
  const keepsFirstTen = (plus: number, minus: number) =>
    gaps(plus, minus, isKept).slice(0, 10).join() ===
    gaps(plus, minus, () => true)
      .slice(0, 10)
      .join();
  const others = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
  expect(others.filter((it) => !keepsFirstTen(it, 0) || !keepsFirstTen(0, it) || !keepsFirstTen(it, 1))).toEqual([]);
  expect(others.slice(1).every((it) => keepsFirstTen(it, 2))).toBe(false);
});
