import { SIGNIFICANCE_LEVEL } from "@openstbench/core/internal";

/** Sums in another order differ in the last bits, and such a tie must still count as one. */
const TIE_TOLERANCE = 1e-10;

/** The observed case counts among the draws, so a p-value is never 0. */
const shareOf = (draws: readonly number[], isAsExtreme: (draw: number) => boolean): number =>
  (draws.filter(isAsExtreme).length + 1) / (draws.length + 1);

export const reaches = (draw: number, observed: number) =>
  Math.abs(draw) >= Math.abs(observed) * (1 - TIE_TOLERANCE) - TIE_TOLERANCE;

/** Two-sided: how often a resample strays from the observed difference by as much as that difference itself. */
export const bootstrapP = (differences: readonly number[], observed: number) =>
  shareOf(differences, (draw) => reaches(draw - observed, observed));

/** The size that a difference must pass for `bootstrapP` to call it significant. */
export function bootstrapMargin(differences: readonly number[], observed: number): number {
  const strays = new Float64Array(differences.map((draw) => Math.abs(draw - observed))).sort();
  return strays.at(1 - Math.ceil(SIGNIFICANCE_LEVEL * (strays.length + 1)))!;
}

export const randomizationP = (shuffled: readonly number[], observed: number) =>
  shareOf(shuffled, (draw) => reaches(draw, observed));

const meanSize = (draws: readonly number[]) => draws.reduce((sum, draw) => sum + Math.abs(draw), 0) / draws.length;

/**
 * sacreBLEU centres the absolute differences and counts one tail of them, so equal systems fall below 0.05 about twice
 * as often as they should. It also gives identical systems its smallest p-value; here they get 1.
 */
export function sacrebleuBootstrapP(differences: readonly number[], observed: number): number {
  const mean = meanSize(differences);
  return shareOf(differences, (draw) => mean === 0 || Math.abs(draw) - mean > Math.abs(observed));
}

export const sacrebleuMargin = (differences: readonly number[]) =>
  bootstrapMargin(differences, 0) - meanSize(differences);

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
