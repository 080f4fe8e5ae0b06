import { InputError, type Warning } from "@openstbench/core";
import { checkOptions, checkSegments, FLAG, LANGUAGE, type Segment } from "@openstbench/core/internal";
import { align, type EditStep } from "./align.ts";
import { type ErrorRateMetricOptions, type ErrorRateStats, errorRate, rateOf, sumStats } from "./rate.ts";
import type { Unit } from "./units.ts";

/** How the texts are normalised, and whether to keep the alignment behind the count. */
export type ErrorRateOptions = ErrorRateMetricOptions & {
  /** Also finds which units were substituted, deleted and inserted. */
  readonly alignment?: boolean;
};

/** The edits by kind over the corpus, and each segment's steps from reference to hypothesis. */
export type ErrorRateAlignment = {
  readonly substitutions: number;
  readonly deletions: number;
  readonly insertions: number;
  readonly segments: readonly (readonly EditStep[])[];
};

/** What `wer` and `cer` give: the corpus rate, each segment's own, and the counts behind them. */
export type ErrorRateResult = ErrorRateStats & {
  /** All edits over all reference units: a fraction, which can exceed 1. `null` if every reference is empty. */
  readonly score: number | null;
  readonly segmentScores: readonly (number | null)[];
  readonly signature: string;
  readonly warnings: readonly Warning[];
  /** Present if it was asked for. */
  readonly alignment?: ErrorRateAlignment;
};

function summarise(segments: readonly (readonly EditStep[])[]): ErrorRateAlignment {
  const counts = { match: 0, substitution: 0, deletion: 0, insertion: 0 };
  for (const steps of segments) for (const { kind } of steps) counts[kind]++;
  return { substitutions: counts.substitution, deletions: counts.deletion, insertions: counts.insertion, segments };
}

function score(unit: Unit, segments: readonly Segment[], options: ErrorRateOptions): ErrorRateResult {
  const label = unit.toUpperCase();
  const pairs = checkSegments(segments).map(({ hypothesis, references }, index) => {
    const name = `segment ${index + 1}`;
    if (references.length === 1) return { reference: references[0]!, hypothesis, name };
    throw new InputError({ problem: `${name} has ${references.length} references`, remedy: `Give ${label} one.` });
  });
  checkOptions(label, options, { targetLang: LANGUAGE, normalize: FLAG, alignment: FLAG });
  const { split, count, signature, warnings } = errorRate(unit, options);
  const stats = pairs.map(({ reference, hypothesis, name }) => count(reference, hypothesis, name));
  const total = sumStats(stats);
  const result = {
    score: rateOf(total),
    signature,
    ...total,
    warnings: warnings(total),
    segmentScores: stats.map(rateOf),
  };
  if (!options.alignment) return result;
  const steps = pairs.map(({ reference, hypothesis, name }) => align(split(reference), split(hypothesis), name));
  return { ...result, alignment: summarise(steps) };
}

/** Word error rate. Each segment is aligned by itself, and the counts are then pooled. */
export const wer = (segments: readonly Segment[], options: ErrorRateOptions = {}): ErrorRateResult =>
  score("wer", segments, options);

/** Character error rate, over code points. Each segment is aligned by itself, and the counts are then pooled. */
export const cer = (segments: readonly Segment[], options: ErrorRateOptions = {}): ErrorRateResult =>
  score("cer", segments, options);
