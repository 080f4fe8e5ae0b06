import { formatSignature, InputError, type Metric, meanOf, measureEach, type Warning } from "@openstbench/core";
import {
  type CheckedSegment,
  checkOptions,
  checkSegment,
  checkSegments,
  LANGUAGE,
  nrefsOf,
  type Segment,
  splitOnWhitespace,
} from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { lengthOf } from "./characters.ts";
import { rateOf } from "./rate.ts";

const ID = "character-ter";
const REVISION = 1;
const NEEDS = ["hypothesis", "references"] as const;

/** The search for shifts grows with up to the fourth power of the words. At this many its worst case takes seconds. */
const MAX_WORDS = 300;
/** Bounds memory, which grows with the length times the distinct characters. */
const MAX_CHARACTERS = 10_000;

/** characTER has no setting that moves its score. */
export type CharacterTerOptions = {
  /** Brings a warning where the language has no spaces, and so no words to shift. */
  readonly targetLang?: string;
};

/** A segment's lowest rate against any of its references, and how many those were. */
export type CharacterTerStats = { readonly rate: number; readonly nrefs: number };

/** What `characterTer` gives: the corpus score, each segment's own, and the signature to report beside them. */
export type CharacterTerResult = {
  /** The mean of `segmentScores`, from 0 to 1. */
  readonly score: number;
  readonly segmentScores: readonly number[];
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

function wordsOf(text: string, name: string): string[] {
  const words = splitOnWhitespace(text);
  const refuse = (size: string, most: number) => {
    const problem = `${name} has ${size}, and characTER takes at most ${most}`;
    return new InputError({ problem, remedy: "Split it into sentences.", skipped: "too-long" });
  };
  if (words.length > MAX_WORDS) throw refuse(`${words.length} words`, MAX_WORDS);
  if (text.length > MAX_CHARACTERS && lengthOf(text) > MAX_CHARACTERS) {
    throw refuse(`${lengthOf(text)} characters`, MAX_CHARACTERS);
  }
  return words;
}

function measureSegment(segment: CheckedSegment, name: string): CharacterTerStats {
  const references = segment.references
    .map((text) => wordsOf(text, `a reference of ${name}`))
    .filter((words) => words.length > 0);
  if (references.length === 0) {
    const problem = `${name} has an empty reference, against which characTER has no value`;
    throw new InputError({ problem, remedy: "Give it a reference, or leave it out.", skipped: "empty-reference" });
  }
  const hypothesis = wordsOf(segment.hypothesis, name);
  const rate = hypothesis.length === 0 ? 1 : Math.min(...references.map((words) => rateOf(hypothesis, words)));
  return { rate, nrefs: references.length };
}

const MEAN = meanOf<CharacterTerStats>(({ rate }) => rate);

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
    score: MEAN.aggregate(stats)!,
    segmentScores: stats.map(({ rate }) => rate),
    signature: signatureOf(nrefsOf(stats)),
    warnings,
  };
}

/** characTER under the metric contract. */
export function characterTerMetric(options: CharacterTerOptions = {}): Metric<CharacterTerStats> {
  const warnings = warningsFor(options);
  const measureOne = (sample: unknown) => ({ stats: measureSegment(checkSegment(sample, "the sample"), "the sample") });
  return {
    id: ID,
    label: "characTER",
    dimension: "translation",
    better: "lower",
    bounds: [0, 1],
    needs: NEEDS,
    reads: NEEDS,
    signature: async () => signatureOf(),
    measure: (samples, context) => measureEach({ id: ID, needs: NEEDS }, samples, measureOne, context),
    ...MEAN,
    missing: ({ references = [] }) => ({ rate: 1, nrefs: references.length }),
    details: (stats) => ({ nrefs: nrefsOf(stats) }),
    warnings: () => warnings,
  };
}
