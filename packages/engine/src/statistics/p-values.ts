import type { Draws } from "./strata.ts";

/** Sums in another order differ in the last bits, and such a tie must still count as one. */
const TIE_TOLERANCE = 1e-10;

/** The observed case counts among the draws, so a p-value is never 0. */
function shareOf(draws: Draws, isAsExtreme: (draw: number) => boolean): number | null {
  const valued = draws.filter((draw) => draw !== null);
  return valued.length * 2 <= draws.length ? null : (valued.filter(isAsExtreme).length + 1) / (valued.length + 1);
}

const reaches = (draw: number, observed: number) =>
  Math.abs(draw) >= Math.abs(observed) * (1 - TIE_TOLERANCE) - TIE_TOLERANCE;

/** Two-sided: how often a resample strays from the observed difference by as much as that difference itself. */
export const bootstrapP = (differences: Draws, observed: number) =>
  shareOf(differences, (draw) => reaches(draw - observed, observed));

export const randomizationP = (shuffled: Draws, observed: number) =>
  shareOf(shuffled, (draw) => reaches(draw, observed));

/**
 * sacreBLEU centres the absolute differences and counts one tail of them, so equal systems fall below 0.05 about twice
 * as often as they should. It also gives identical systems its smallest p-value; here they get 1.
 */
export function sacrebleuBootstrapP(differences: Draws, observed: number): number | null {
  const sizes = differences.flatMap((draw) => (draw === null ? [] : Math.abs(draw)));
  const mean = sizes.reduce((sum, size) => sum + size, 0) / sizes.length;
  return shareOf(differences, (draw) => mean === 0 || Math.abs(draw) - mean > Math.abs(observed));
}

/** Holm's step-down correction, in the order given. */
export function holmAdjusted(pValues: readonly number[]): number[] {
  const ascending = [...pValues.keys()].sort((a, b) => pValues[a]! - pValues[b]!);
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, index] of ascending.entries()) {
    floor = Math.max(floor, Math.min(1, pValues[index]! * (pValues.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
