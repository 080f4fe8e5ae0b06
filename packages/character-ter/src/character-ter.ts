import { formatSignature, InputError, type Metric, type Warning } from "@openstbench/core";
import {
  type CheckedSegment,
  checkOptions,
  checkSegments,
  countingMetric,
  countsOf,
  LANGUAGE,
  nrefsOf,
  type Segment,
  type SegmentCounts,
  totalsOf,
  trimWhitespace,
} from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { checkLength } from "./limits.ts";
import { rateOf } from "./rate.ts";

const ID = "character-ter";
const REVISION = 1;

/** characTER has no setting that moves its score. */
export type CharacterTerOptions = {
  /** Brings a warning where the language has no spaces, and so no words to shift. */
  readonly targetLang?: string;
};

/** `counts` is the segment's lowest rate against any of its references, then 1, which counts the segments. */
export type CharacterTerStats = SegmentCounts;

/** What `characterTer` gives: the corpus score, each segment's own, and the signature to report beside them. */
export type CharacterTerResult = {
  /** The mean of `segmentScores`, from 0 to 1. */
  readonly score: number;
  readonly segmentScores: readonly number[];
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

function measureSegment({ hypothesis, references }: CheckedSegment, name: string): CharacterTerStats {
  const usable = references.filter((text) => trimWhitespace(text) !== "");
  if (usable.length === 0) {
    const problem = `${name} has an empty reference, against which characTER has no value`;
    throw new InputError({ problem, remedy: "Give it a reference, or leave it out.", skipped: "empty-reference" });
  }
  for (const reference of usable) checkLength(reference, `a reference of ${name}`);
  checkLength(hypothesis, name);
  let rate = 1;
  for (const reference of usable) rate = Math.min(rate, rateOf(hypothesis, reference));
  return { counts: [rate, 1], nrefs: usable.length };
}

const scoreOf = (counts: ArrayLike<number>) => counts[0]! / counts[1]!;

const signatureOf = (nrefs?: number | "var") => formatSignature(ID, { nrefs, case: "mixed", tok: "space" }, REVISION);

function warningsFor(options: CharacterTerOptions): Warning[] {
  checkOptions("characTER", options, { targetLang: LANGUAGE });
  const { language, bleuTokenizer } = languagePolicy(options.targetLang);
  if (bleuTokenizer === "13a" || bleuTokenizer === "ko-mecab") return [];
  const message = `characTER shifts words between spaces, which ${language} lacks, so a moved phrase costs all its characters. Use chrF.`;
  return [{ code: "unspaced-language", message }];
}

/** characTER (Wang et al., 2016) as the Python package cer 1.2.0 computes it on words between spaces. */
export function characterTer(segments: readonly Segment[], options: CharacterTerOptions = {}): CharacterTerResult {
  const warnings = warningsFor(options);
  const stats = checkSegments(segments).map((segment, index) => measureSegment(segment, `segment ${index + 1}`));
  return {
    score: scoreOf(totalsOf(stats, countsOf)),
    segmentScores: stats.map(({ counts }) => scoreOf(counts)),
    signature: signatureOf(nrefsOf(stats)),
    warnings,
  };
}

/** characTER under the metric contract. */
export function characterTerMetric(options: CharacterTerOptions = {}): Metric<CharacterTerStats> {
  const warnings = warningsFor(options);
  return {
    ...countingMetric(ID, (segment) => measureSegment(segment, "the sample"), scoreOf),
    label: "characTER",
    better: "lower",
    bounds: [0, 1],
    signature: async () => signatureOf(),
    details: (stats) => ({ nrefs: nrefsOf(stats) }),
    warnings: () => warnings,
  };
}
