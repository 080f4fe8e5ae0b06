import type { Comparison, Score } from "@openstbench/core";
import { isPauseDue, pause } from "../pause.ts";
import type { PlannedMetric } from "../plan.ts";
import { type Contender, compare, withHolm } from "./comparisons.ts";
import type { StatisticsOptions } from "./options.ts";
import { standingsOf } from "./ranks.ts";
import type { Resampler } from "./resampler.ts";
import { type Entrant, scoreOf } from "./scores.ts";

export type Judgement = {
  /** By entrant. */
  readonly scores: readonly Score[];
  /** Against the baseline. */
  readonly comparisons: readonly Comparison[];
  readonly pairs: readonly Comparison[];
};

/** All that one metric says of the systems on some samples: scores, the tests of all pairs, and ranks. */
export async function judge(
  metric: PlannedMetric,
  entrants: readonly Entrant[],
  { baseline, test = "bootstrap", holm }: StatisticsOptions & { readonly baseline: string },
  resampler: Resampler,
): Promise<Judgement> {
  const all: Contender[] = [];
  for (const entrant of entrants) all.push({ ...entrant, score: await scoreOf(metric, entrant, resampler) });
  const isBaseline = ({ system }: Contender) => Number(system.name === baseline);
  const contenders = all.filter(({ score }) => score.value !== null).sort((a, b) => isBaseline(b) - isBaseline(a));

  const tested: Comparison[] = [];
  for (const [at, first] of contenders.entries()) {
    for (const second of contenders.slice(at + 1)) {
      const comparison = await compare(metric, [first, second], test, resampler);
      if (comparison) tested.push(comparison);
      if (isPauseDue()) await pause(resampler.signal);
    }
  }
  const corrected = (comparisons: Comparison[]) => (holm ? withHolm(comparisons) : comparisons);
  const pairs = corrected(tested);
  const toRankBy = resampler.resampling.draws === 0 ? undefined : pairs;
  const standings = all.length > 1 ? standingsOf(contenders, toRankBy, metric.info) : [];
  return {
    scores: all.map((it) => ({ ...it.score, ...standings[contenders.indexOf(it)] })),
    comparisons: corrected(tested.filter((it) => it.baseline === baseline)),
    pairs,
  };
}
