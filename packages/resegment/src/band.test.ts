import { expect, test } from "vitest";
import { compounded } from "./band.ts";

test("a detour may go on from the edge of another band", () => {
  const bandOf = (from: number[], to: number[]) => ({ from: Int32Array.from(from), to: Int32Array.from(to) });
  const diagonal = [6, 5, 4, 3, 2, 1].map((i) => ({ i, j: i }));
  // One is wide over rows 1 to 3, and the other over rows 3 to 5.
  const early = bandOf([0, 0, 0, 0, 3, 4, 5], [0, 3, 3, 3, 4, 5, 6]);
  const late = bandOf([0, 0, 1, 2, 2, 2, 5], [0, 1, 2, 5, 5, 5, 6]);
  const { from, to } = compounded(early, late, diagonal);
  expect([from[5], to[1]]).toEqual([0, 5]);
  expect(from[6]).toBeGreaterThan(0);
});
