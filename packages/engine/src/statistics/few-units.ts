// Resamples of a few units spread too little: the central 95 % of those of five talks miss the truth in about one set of
// six. So their spread is taken as an estimate of the standard error, and Student's t gives the width and the p-value.
import { percentileInterval } from "@openstbench/core";
import { SIGNIFICANCE_LEVEL } from "@openstbench/core/internal";
import { criticalT, twoSidedTail } from "./student.ts";

/** Kish's effective number: as many units of equal size as these are worth. Two is the least that has a spread. */
export function effectiveCount(sizes: readonly number[]): number {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return Math.max(2, total ** 2 / sizes.reduce((sum, size) => sum + size ** 2, 0));
}

/** The bootstrap's variance falls short by the factor (count − 1) / count. */
function standardError(draws: readonly number[], count: number): number {
  const mean = draws.reduce((sum, draw) => sum + draw, 0) / draws.length;
  const variance = draws.reduce((sum, draw) => sum + (draw - mean) ** 2, 0) / (draws.length - 1);
  return Math.sqrt((variance * count) / (count - 1));
}

/** Half the width of a 95 % interval. */
export const marginOfUnits = (draws: readonly number[], count: number): number =>
  criticalT(SIGNIFICANCE_LEVEL, count - 1) * standardError(draws, count);

export const pOfUnits = (draws: readonly number[], observed: number, count: number): number =>
  twoSidedTail(observed / standardError(draws, count), count - 1);

/** The interval lies about `value` as unevenly as the draws do. */
export function intervalOfUnits(
  draws: readonly number[],
  value: number,
  count: number,
  [least, most]: readonly [number, number] = [-Infinity, Infinity],
): [number, number] {
  const [low, high] = percentileInterval(draws)!;
  const shareBelow = high === low ? 0.5 : Math.min(1, Math.max(0, (value - low) / (high - low)));
  const width = 2 * marginOfUnits(draws, count);
  // Rounding can take a value past its bound, as with a perfect BLEU.
  return [
    Math.max(value - shareBelow * width, Math.min(least, value)),
    Math.min(value + (1 - shareBelow) * width, Math.max(most, value)),
  ];
}
