import { findEdits } from "./shifts.ts";

/** sacreBLEU's. */
const BEAM_WIDTH = 25;

/** Shifts, insertions, deletions and substitutions, at 1 each. Words are given as integers. */
export function countEdits(hypothesis: readonly number[], reference: readonly number[]): number {
  if (hypothesis.length === 0 || reference.length === 0) return hypothesis.length + reference.length;
  return findEdits({ hypothesis, reference, beamWidth: BEAM_WIDTH }).count;
}
