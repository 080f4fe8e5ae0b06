import { isSkip, type Measured, type Metric, type Sample } from "@openstbench/core";
import { expect } from "vitest";

type Scored = { readonly score: number; readonly signature: string; readonly segmentScores: readonly number[] };

/** Ours must be sacreBLEU's, for the corpus and each segment, and sign with all its fields. */
export function expectSacrebleu(ours: Scored, theirs: Scored, segments: readonly unknown[]): void {
  // The counts are integers, so only the last bits of exp and log can differ.
  const differs = (score: number, i: number) => !(Math.abs(score - ours.segmentScores[i]!) <= 1e-10);
  const first = theirs.segmentScores.findIndex(differs);
  expect(ours.segmentScores[first], JSON.stringify(segments[first])).toBe(theirs.segmentScores[first]);
  expect(ours.segmentScores).toHaveLength(segments.length);
  expect(ours.score).toBeCloseTo(theirs.score, 10);
  expect(ours.signature).toContain(theirs.signature.replace("version:2.6.0", ""));
}

/** What `metric` measures on samples that it must not skip, as read back from a stored run. */
export async function statsOf<Stats>(metric: Metric<Stats>, samples: readonly Omit<Sample, "id">[]): Promise<Stats[]> {
  const outcomes = await metric.measure(samples.map((sample, index) => ({ id: String(index), ...sample })));
  expect(outcomes.filter(isSkip)).toEqual([]);
  return JSON.parse(JSON.stringify(outcomes.map((outcome) => (outcome as Measured<Stats>).stats)));
}
