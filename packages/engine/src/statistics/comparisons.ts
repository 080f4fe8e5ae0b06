import type { Comparison, PairedTest, Score } from "@openstbench/core";
import type { PlannedMetric } from "../plan.ts";
import { counts } from "./coverage.ts";
import { marginOfUnits, pOfUnits } from "./few-units.ts";
import {
  bootstrapMargin,
  bootstrapP,
  holmAdjusted,
  randomizationP,
  reaches,
  sacrebleuBootstrapP,
  sacrebleuMargin,
} from "./p-values.ts";
import { FEWEST_UNITS, type Resampler } from "./resampler.ts";
import type { Entrant } from "./scores.ts";
import { meanOrNull, NO_VALUED_DRAWS, type Stratum, strataOf, valuedDraws } from "./strata.ts";
import { keeping, type RowsByLanguage } from "./test-set.ts";

export type Contender = Entrant & { readonly score: Score };

/** What a test needs of a system. */
type Side = Pick<Entrant, "system" | "rows" | "outcomes" | "statsOverAll"> & { readonly score?: Score };

export type Sides<Item> = readonly [baseline: Item, other: Item];

type Tested = Pick<Comparison, "interval" | "smallestDetectable" | "p" | "noTest">;

/** Five units can be swapped in 32 ways, two of which are as extreme as any: p is never below 0.06. */
const FEWEST_UNITS_TO_SWAP = 6;

/** Systems may put a sample in different groups. */
function sharedRows([{ rows: first }, { rows: second }]: Sides<Side>): RowsByLanguage {
  if (first === second) return first;
  const others = new Set([...second.values()].flat());
  return keeping(first, (row) => others.has(row));
}

/** A score that leaves out much may still be tested against one that has no statistics for the very same samples. */
function unevenCoverage([own, other]: Sides<Side>, rows: RowsByLanguage): string | undefined {
  if (own.score?.incomplete === undefined) return undefined;
  const isLeftOut = (row: number) => own.outcomes[row] === "uncounted" && other.statsOverAll[row] !== undefined;
  return [...rows.values()].flat().some(isLeftOut) ? `${own.system.name} ${own.score.incomplete}` : undefined;
}

async function testOn(sides: Sides<Stratum[]>, observed: number, test: PairedTest, resampler: Resampler) {
  const untested = (noTest: string): Tested => ({ p: null, noTest });
  if (resampler.resampling.draws === 0) return untested("no resamples were asked for");
  const tooFew = resampler.whyTooFew(sides[0], test === "randomization" ? FEWEST_UNITS_TO_SWAP : FEWEST_UNITS);
  if (tooFew !== undefined) return untested(tooFew);

  const [before, after] = [await resampler.bootstrap(sides[0]), await resampler.bootstrap(sides[1])];
  const draws = valuedDraws(
    after.map((score, at) => (score === null || before[at] === null ? null : score - before[at]!)),
  );
  const shuffled = test === "randomization" ? valuedDraws(await resampler.shuffle(...sides)) : [];
  if (draws === undefined || shuffled === undefined) return untested(NO_VALUED_DRAWS);

  const units = resampler.unitCount(sides[0]);
  const margin = units ? marginOfUnits(draws, units) : bootstrapMargin(draws, observed);
  const tested = (p: number, smallestDetectable = margin): Tested => ({
    interval: [observed - margin, observed + margin],
    smallestDetectable,
    p,
  });
  if (test === "randomization") return tested(randomizationP(shuffled, observed), bootstrapMargin(shuffled, 0));
  if (test === "sacrebleu-bootstrap") return tested(sacrebleuBootstrapP(draws, observed), sacrebleuMargin(draws));
  if (units === undefined) return tested(bootstrapP(draws, observed));
  // The far tail of t says more than so few units can, so p stops where that of the other tests does.
  return tested(reaches(0, observed) ? 1 : Math.max(pOfUnits(draws, observed, units), 1 / (draws.length + 1)));
}

/** Tests on the samples that count for both, missing outputs among them. `undefined` if those give no difference. */
export async function compare(
  metric: PlannedMetric,
  pair: Sides<Side>,
  test: PairedTest,
  resampler: Resampler,
): Promise<Comparison | undefined> {
  const [baseline, other] = pair;
  const rows = sharedRows(pair);
  const strataFor = ({ statsOverAll }: Side) =>
    strataOf(metric, rows, (row) =>
      counts(baseline.outcomes[row]) && counts(other.outcomes[row]) ? statsOverAll[row] : undefined,
    );
  const [before, after] = [strataFor(baseline), strataFor(other)];
  const gains = before.map((stratum, at) => {
    const [from, to] = [resampler.valueOf(stratum), resampler.valueOf(after[at]!)];
    return from === null || to === null ? null : to - from;
  });
  const difference = meanOrNull(gains.filter((gain) => gain !== null));
  if (difference === null) return undefined;

  const valued = (strata: Stratum[]) => strata.filter((_, at) => gains[at] !== null);
  const noTest = unevenCoverage([other, baseline], rows) ?? unevenCoverage(pair, rows);
  return {
    metric: metric.id,
    baseline: baseline.system.name,
    system: other.system.name,
    difference,
    ...(noTest ? { p: null, noTest } : await testOn([valued(before), valued(after)], difference, test, resampler)),
    test,
    samples: valued(before).reduce((sum, { stats }) => sum + stats.length, 0),
  };
}

export function withoutTest(
  { metric, baseline, system, difference, test, samples }: Comparison,
  noTest: string,
): Comparison {
  return { metric, baseline, system, difference, p: null, noTest, test, samples };
}

export function withHolm(comparisons: readonly Comparison[]): Comparison[] {
  const tested = comparisons.filter(({ p }) => p !== null);
  const adjusted = holmAdjusted(tested.map(({ p }) => p!));
  return comparisons.map((it) => (it.p === null ? it : { ...it, pHolm: adjusted[tested.indexOf(it)]! }));
}
