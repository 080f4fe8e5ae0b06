import { InputError, type Metric, type Warning } from "@openstbench/core";
import {
  type CheckedSegment,
  checkSegments,
  countingMetric,
  countsOf,
  cutAtWhitespace,
  nrefsOf,
  numberTokens,
  type Segment,
  type SegmentCounts,
  totalsOf,
} from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { countEdits } from "@openstbench/tercom";
import { normalize, normalizeReference } from "./normalize.ts";
import { type Settings, settingsFrom, signatureOf, type TerOptions } from "./settings.ts";

/** Bounds memory, since the search for shifts takes 400 bytes a word. */
const MAX_WORDS = 250_000;

/** `counts` is the fewest edits to reach any reference, then the references' mean length in words. */
export type TerStats = SegmentCounts;

/** The two sums whose ratio is TER. With several references, a segment's length is their mean. */
export type TerDetails = { readonly edits: number; readonly referenceLength: number; readonly nrefs: number | "var" };

/** What `ter` gives: the corpus score, each segment's own, and the signature to report beside them. */
export type TerResult = TerDetails & {
  /** Edits per 100 reference words, over the whole corpus. It can exceed 100. */
  readonly score: number;
  readonly segmentScores: readonly number[];
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

function countSegment(segment: CheckedSegment, settings: Settings, name: string): TerStats {
  const texts = segment.references.map((text) => normalizeReference(text, settings));
  const { values, lengths } = numberTokens([normalize(segment.hypothesis, settings), ...texts], cutAtWhitespace);
  let at = 0;
  const [hypothesis = [], ...references] = lengths.map((length) => {
    const words: number[] = [];
    while (words.length < length) words.push(values[at++]!);
    at++;
    return words;
  });
  let edits = Number.POSITIVE_INFINITY;
  let words = 0;
  for (const reference of references) {
    const longer = Math.max(hypothesis.length, reference.length);
    if (longer > MAX_WORDS && hypothesis.length > 0) {
      const problem = `${name} has ${longer} words, and TER takes at most ${MAX_WORDS}`;
      throw new InputError({ problem, remedy: "Split it into sentences.", skipped: "too-long" });
    }
    edits = Math.min(edits, countEdits(hypothesis, reference));
    words += reference.length;
  }
  return { counts: [edits, words / references.length], nrefs: references.length };
}

/** Against empty references sacreBLEU gives 100 to any output and 0 to none. */
const scoreOf = (counts: ArrayLike<number>) => 100 * (counts[1] ? counts[0]! / counts[1] : Math.sign(counts[0]!));

function detailsOf(stats: readonly TerStats[]): TerDetails {
  const [edits = 0, referenceLength = 0] = totalsOf(stats, countsOf);
  return { edits, referenceLength, nrefs: nrefsOf(stats) };
}

function warningsOf({ targetLang, normalized, asianSupport }: TerOptions): Warning[] {
  const { language, bleuTokenizer } = languagePolicy(targetLang);
  const canSplit = bleuTokenizer === "zh" || bleuTokenizer === "ja-mecab";
  if (canSplit ? normalized && asianSupport : bleuTokenizer !== "char") return [];
  const remedy = canSplit ? 'Use chrF, or set "normalized" and "asianSupport".' : "Use chrF.";
  const message = `TER counts words between spaces, which ${language} lacks. ${remedy}`;
  return [{ code: "unspaced-language", message }];
}

/** Translation edit rate (Snover et al., 2006) as sacreBLEU 2.6.0 computes it. */
export function ter(segments: readonly Segment[], options: TerOptions = {}): TerResult {
  const checked = checkSegments(segments);
  const settings = settingsFrom(options);
  const stats = checked.map((segment, index) => countSegment(segment, settings, `segment ${index + 1}`));
  const details = detailsOf(stats);
  return {
    score: scoreOf([details.edits, details.referenceLength]),
    signature: signatureOf(settings, details.nrefs),
    ...details,
    warnings: warningsOf(options),
    segmentScores: stats.map(({ counts }) => scoreOf(counts)),
  };
}

/** TER under the metric contract. */
export function terMetric(options: TerOptions = {}): Metric<TerStats> {
  const settings = settingsFrom(options);
  return {
    ...countingMetric("ter", (segment) => countSegment(segment, settings, "the sample"), scoreOf),
    label: "TER",
    better: "lower",
    bounds: [0, Infinity],
    signature: async () => signatureOf(settings),
    details: detailsOf,
    warnings: () => warningsOf(options),
  };
}
