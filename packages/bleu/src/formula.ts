import type { Warning } from "@openstbench/core";
import { countsOf, nrefsOf, totalsOf } from "@openstbench/core/internal";
import type { BleuStats } from "./count.ts";
import type { Settings } from "./settings.ts";

/** The parts of a BLEU score that sacreBLEU prints beside it. Lengths are in tokens. */
export type BleuDetails = {
  /** In percent and after smoothing, for each order from 1. */
  readonly precisions: readonly number[];
  readonly brevityPenalty: number;
  readonly hypothesisLength: number;
  readonly referenceLength: number;
  /** The output's n-grams that a reference has, for each order. */
  readonly matches: readonly number[];
  /** All the output's n-grams, for each order. */
  readonly totals: readonly number[];
  readonly nrefs: number | "var";
};

function brevityPenalty(counts: ArrayLike<number>): number {
  const hypothesisLength = counts[0]!;
  const referenceLength = counts[1]!;
  return hypothesisLength >= referenceLength ? 1 : Math.exp(1 - referenceLength / hypothesisLength);
}

/** The precisions of the orders that the output is long enough to have. Smoothing is by Chen and Cherry (2014). */
function precisionsOf(counts: ArrayLike<number>, { order, smoothMethod, smoothValue = 0 }: Settings): number[] {
  const precisions: number[] = [];
  // Smoothing must not give a score to an output that matches nothing.
  if (counts[2] === 0) return precisions;
  let divisor = 1;
  for (let n = 0; n < order; n++) {
    const added = smoothMethod === "add-k" && n > 0 ? smoothValue : 0;
    const matches = counts[2 + n]! + added;
    const total = counts[2 + order + n]! + added;
    if (total === 0) break;
    if (matches > 0) precisions.push((100 * matches) / total);
    else if (smoothMethod === "floor") precisions.push((100 * smoothValue) / total);
    else if (smoothMethod === "exp") {
      divisor *= 2;
      precisions.push(100 / (divisor * total));
    } else precisions.push(0);
  }
  return precisions;
}

function scoreOf(counts: ArrayLike<number>, settings: Settings, effectiveOrder: boolean): number {
  const precisions = precisionsOf(counts, settings);
  if (precisions.length < (effectiveOrder ? 1 : settings.order)) return 0;
  let logSum = 0;
  for (const precision of precisions) logSum += Math.log(precision);
  return brevityPenalty(counts) * Math.exp(logSum / precisions.length);
}

export const corpusScore = (totals: ArrayLike<number>, settings: Settings): number =>
  scoreOf(totals, settings, settings.effectiveOrder ?? false);

export const segmentScore = ({ counts }: BleuStats, settings: Settings): number =>
  scoreOf(counts, settings, settings.effectiveOrder ?? true);

export const sumCounts = (stats: readonly BleuStats[], { order }: Settings): number[] =>
  stats.length === 0 ? Array(2 + 2 * order).fill(0) : totalsOf(stats, countsOf);

export function detailsOf(totals: readonly number[], stats: readonly BleuStats[], settings: Settings): BleuDetails {
  const precisions = precisionsOf(totals, settings);
  return {
    precisions: Array.from({ length: settings.order }, (_, n) => precisions[n] ?? 0),
    brevityPenalty: brevityPenalty(totals),
    hypothesisLength: totals[0]!,
    referenceLength: totals[1]!,
    matches: totals.slice(2, 2 + settings.order),
    totals: totals.slice(2 + settings.order),
    nrefs: nrefsOf(stats),
  };
}

export function warningsOf(totals: readonly number[], settings: Settings): Warning[] {
  const { order, effectiveOrder, smoothMethod, smoothValue } = settings;
  const fillsEmptyOrders = smoothMethod === "add-k" && smoothValue !== 0;
  if (totals[0] === 0 || totals.at(-1) !== 0 || effectiveOrder || fillsEmptyOrders) return [];
  const message = `No output has ${order} tokens, so BLEU is 0 however good they are. Check the target language, or use chrF.`;
  return [{ code: "too-short-for-bleu", message }];
}
