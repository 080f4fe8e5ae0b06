import { OptionError, type Warning } from "@openstbench/core";
import { type CheckedSegment, checkSegments, type Segment } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { counterFor } from "./count.ts";
import { type BleuDetails, corpusScore, detailsOf, segmentScore, sumCounts, warningsOf } from "./formula.ts";
import { type BleuOptions, settingsFrom, signatureOf } from "./settings.ts";

/** What `bleu` gives: the score, the counts behind it, and the signature to report beside it. */
export type BleuResult = BleuDetails & {
  /** Corpus BLEU, from 0 to 100. It comes from the summed counts, and is not the mean of `segmentScores`. */
  readonly score: number;
  /** Each segment's sentence BLEU. */
  readonly segmentScores: readonly number[];
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

/** Thai, Lao, Tibetan, Burmese, Khmer, kana and Chinese characters, without their digits and punctuation. */
const UNSPACED_RUN =
  /[\u0e01-\u0e4e\u0e81-\u0ecd\u0f40-\u0fbc\u1000-\u103f\u1050-\u108f\u1780-\u17d3\u3041-\u30fa\u3400-\u9fff]+/g;

/** Chinese that is cut at spaces gives a low score that looks real. The start of a few references tells. */
function scriptWarnings(segments: readonly CheckedSegment[], { tokenizer, targetLang }: BleuOptions): Warning[] {
  if (tokenizer !== undefined || languagePolicy(targetLang).bleuTokenizer !== "13a") return [];
  const text = segments
    .slice(0, 50)
    .map(({ references }) => references[0]!.slice(0, 200))
    .join("");
  const runs = text.match(UNSPACED_RUN) ?? [];
  // An English sentence that quotes such a phrase has more words than runs.
  if (runs.join("").length * 2 <= text.length || runs.length < (text.match(/[a-z]+/gi)?.length ?? 0)) return [];
  const message =
    'The references are in a script without spaces, which 13a cannot cut. Set "targetLang" to match, or choose a "tokenizer".';
  return [{ code: "script-mismatch", message }];
}

/** BLEU (Papineni et al., 2002) as sacreBLEU 2.6.0 computes it. */
export function bleu(segments: readonly Segment[], options: BleuOptions = {}): BleuResult {
  const checked = checkSegments(segments);
  const settings = settingsFrom(options);
  const { tokenizer } = settings;
  if (typeof tokenizer !== "string" && !("tokenize" in tokenizer)) {
    throw new OptionError({
      problem: `bleu() is synchronous, and the ${tokenizer.name} tokenizer is not loaded`,
      remedy: "Pass { tokenizer: await tokenizer.load() }.",
    });
  }
  const stats = checked.map(counterFor(tokenizer, settings));
  const totals = sumCounts(stats, settings);
  const details = detailsOf(totals, stats, settings);
  return {
    score: corpusScore(totals, settings),
    signature: signatureOf(settings, details.nrefs),
    ...details,
    warnings: [...scriptWarnings(checked, options), ...warningsOf(totals, settings)],
    segmentScores: stats.map((segment) => segmentScore(segment, settings)),
  };
}
