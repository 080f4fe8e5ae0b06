import type { Metric } from "@openstbench/core";
import { checkSegments, countingMetric, countsOf, nrefsOf, type Segment, totalsOf } from "@openstbench/core/internal";
import { type ChrfStats, countSegment } from "./count.ts";
import { precisionAndRecall, scoreOf } from "./formula.ts";
import { type ChrfOptions, settingsFrom, signatureOf } from "./settings.ts";

/**
 * The precision and recall behind a chrF score. `nrefs` is `var` where segments differ in their number of references.
 */
export type ChrfDetails = {
  /** In percent, averaged over the orders. */
  readonly precision: number;
  readonly recall: number;
  readonly nrefs: number | "var";
};

/** What `chrf` gives: the corpus score, each segment's own, and the signature to report beside them. */
export type ChrfResult = ChrfDetails & {
  /** From 0 to 100. It comes from the summed counts, and is not the mean of `segmentScores`. */
  readonly score: number;
  readonly segmentScores: readonly number[];
  readonly signature: string;
};

function detailsOf(totals: readonly number[], stats: readonly ChrfStats[]): ChrfDetails {
  const { precision, recall } = precisionAndRecall(totals);
  return { precision: 100 * precision, recall: 100 * recall, nrefs: nrefsOf(stats) };
}

/** chrF (Popović, 2015), or chrF++ with `wordOrder: 2`, as sacreBLEU 2.6.0 computes them. */
export function chrf(segments: readonly Segment[], options: ChrfOptions = {}): ChrfResult {
  const checked = checkSegments(segments);
  const settings = settingsFrom(options);
  const stats = checked.map((segment) => countSegment(segment, settings));
  const totals = totalsOf(stats, countsOf);
  const details = detailsOf(totals, stats);
  return {
    score: scoreOf(totals, settings),
    signature: signatureOf(settings, details.nrefs),
    ...details,
    segmentScores: stats.map(({ counts }) => scoreOf(counts, settings)),
  };
}

/** chrF under the metric contract. Its id gains a plus for each word order: `chrf`, `chrf++`. */
export function chrfMetric(options: ChrfOptions = {}): Metric<ChrfStats> {
  const settings = settingsFrom(options);
  const pluses = "+".repeat(settings.wordOrder);
  const score = (totals: ArrayLike<number>) => scoreOf(totals, settings);
  return {
    ...countingMetric(`chrf${pluses}`, (segment) => countSegment(segment, settings), score),
    label: `chrF${settings.beta === 2 ? "" : settings.beta}${pluses}`,
    better: "higher",
    bounds: [0, 100],
    signature: async () => signatureOf(settings),
    details: (stats) => detailsOf(totalsOf(stats, countsOf), stats),
  };
}
