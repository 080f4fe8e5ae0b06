import { InputError, type Warning } from "@openstbench/core";
import { checkOptions, checkSegments, FLAG, type Segment } from "@openstbench/core/internal";
import { align, type EditStep } from "./align.ts";
import { type ErrorRateMetricOptions, type ErrorRateStats, errorRate, OPTION_RULES, rateOf, sumStats } from "./rate.ts";
import { spellingWarnings } from "./spelling.ts";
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

/** So many segments with errors tell the share of spelling well enough, whatever the size of the corpus. */
const MOST_EXAMINED = 300;

function spreadOver<Item>(items: readonly Item[]): readonly Item[] {
  if (items.length <= MOST_EXAMINED) return items;
  return Array.from({ length: MOST_EXAMINED }, (_, at) => items[Math.floor((at * items.length) / MOST_EXAMINED)]!);
}

function score(unit: Unit, segments: readonly Segment[], options: ErrorRateOptions): ErrorRateResult {
  const label = unit.toUpperCase();
  const pairs = checkSegments(segments).map(({ hypothesis, references }, index) => {
    const name = `segment ${index + 1}`;
    if (references.length === 1) return { reference: references[0]!, hypothesis, name };
    throw new InputError({ problem: `${name} has ${references.length} references`, remedy: `Give ${label} one.` });
  });
  checkOptions(label, options, { ...OPTION_RULES, alignment: FLAG });
  const { split, count, countSpelling, signature, warnings, warningsAbout } = errorRate(unit, options);
  const stats = pairs.map(({ reference, hypothesis, name }) => count(reference, hypothesis, name));
  const total = sumStats(stats);
  const examined = spreadOver(
    pairs.map((pair, at) => ({ pair, edits: stats[at]!.edits })).filter(({ edits }) => edits > 0),
  );
  const spelling = spellingWarnings(
    examined.reduce((sum, { pair, edits }) => sum + countSpelling(pair.reference, pair.hypothesis, edits), 0),
    examined.reduce((sum, { edits }) => sum + edits, 0),
  );
  const ofTexts = warningsAbout(pairs.flatMap(({ reference, hypothesis }) => [reference, hypothesis]));
  const result = {
    score: rateOf(total),
    signature,
    ...total,
    warnings: [...warnings(total), ...ofTexts, ...spelling],
    segmentScores: stats.map(rateOf),
  };
  if (!options.alignment) return result;
  const steps = pairs.map(({ reference, hypothesis, name }) => align(...split(reference, hypothesis), name));
  return { ...result, alignment: summarise(steps) };
}

/** Word error rate. Each segment is aligned by itself, and the counts are then pooled. */
export const wer = (segments: readonly Segment[], options: ErrorRateOptions = {}): ErrorRateResult =>
  score("wer", segments, options);

/** Character error rate, over code points. Each segment is aligned by itself, and the counts are then pooled. */
export const cer = (segments: readonly Segment[], options: ErrorRateOptions = {}): ErrorRateResult =>
  score("cer", segments, options);
