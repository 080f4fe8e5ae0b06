import type { Comparison, Score } from "@openstbench/core";
import { isSignificant } from "@openstbench/core/internal";
import { isPauseDue, pause } from "../pause.ts";
import type { PlannedMetric } from "../plan.ts";
import { type Contender, compare, type Sides, withHolm, withoutTest } from "./comparisons.ts";
import type { StatisticsOptions } from "./options.ts";
import { standingsOf } from "./ranks.ts";
import type { Resampler } from "./resampler.ts";
import { type Entrant, scoreOf } from "./scores.ts";
import { keeping } from "./test-set.ts";

export type Judgement = {
  /** By entrant. */
  readonly scores: readonly Score[];
  /** Against the baseline. */
  readonly comparisons: readonly Comparison[];
  readonly pairs: readonly Comparison[];
};

export type Terms = StatisticsOptions & {
  readonly baseline: string;
  /** The systems come from runs with different samples. One that lacks a sample may never have been given it. */
  readonly setMayDiffer: boolean;
};

const directionOf = (comparison: Comparison | undefined) =>
  comparison && isSignificant(comparison) ? Math.sign(comparison.difference) : 0;

/** Those of a pair that lack samples of the other, where the verdict on the shared samples alone would be another. */
async function inDoubt(metric: PlannedMetric, pair: Sides<Contender>, onAll: Comparison, resampler: Resampler) {
  const lacks = (own: Contender, other: Contender) =>
    [...other.rows.values()].some((rows) => rows.some((row) => other.records[row] && !own.records[row]));
  const lacking = pair.filter((own, at) => lacks(own, pair[1 - at]!));
  if (lacking.length === 0 || onAll.p === null) return [];
  const onShared = (own: Contender) => ({ ...own, rows: keeping(own.rows, (row) => own.records[row]) });
  const shared = await compare(metric, [onShared(pair[0]), onShared(pair[1])], onAll.test, resampler);
  return directionOf(shared) === directionOf(onAll) ? [] : lacking;
}

const DOUBT = "lacks samples of another run, and the verdict depends on whether they count";

/** All that one metric says of the systems on some samples: scores, the tests of all pairs, and ranks. */
export async function judge(
  metric: PlannedMetric,
  entrants: readonly Entrant[],
  { baseline, test = "bootstrap", holm, setMayDiffer }: Terms,
  resampler: Resampler,
): Promise<Judgement> {
  const all: Contender[] = [];
  for (const entrant of entrants) all.push({ ...entrant, score: await scoreOf(metric, entrant, resampler) });
  const isBaseline = ({ system }: Contender) => Number(system.name === baseline);
  const contenders = all.filter(({ score }) => score.value !== null).sort((a, b) => isBaseline(b) - isBaseline(a));

  const tested: Comparison[] = [];
  const unranked = new Map<Contender, string>();
  for (const [at, first] of contenders.entries()) {
    for (const second of contenders.slice(at + 1)) {
      const comparison = await compare(metric, [first, second], test, resampler);
      const doubted = comparison && setMayDiffer ? await inDoubt(metric, [first, second], comparison, resampler) : [];
      for (const contender of doubted) unranked.set(contender, `it ${DOUBT}`);
      if (comparison)
        tested.push(doubted[0] ? withoutTest(comparison, `${doubted[0].system.name} ${DOUBT}`) : comparison);
      if (isPauseDue()) await pause(resampler.signal);
    }
  }
  const corrected = (comparisons: Comparison[]) => (holm ? withHolm(comparisons) : comparisons);
  const pairs = corrected(tested);
  const toRankBy = resampler.resampling.draws === 0 ? undefined : pairs;
  const standings = all.length > 1 ? standingsOf(contenders, toRankBy, metric.info, unranked) : [];
  return {
    scores: all.map((it) => ({ ...it.score, ...standings[contenders.indexOf(it)] })),
    comparisons: corrected(tested.filter((it) => it.baseline === baseline)),
    pairs,
  };
}
