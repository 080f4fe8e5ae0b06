import { type Comparison, type PairedTest, type SampleRecord, shuffledDifferences } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { languageOf, pairingKey } from "../languages.ts";
import type { Measurements } from "../measurements.ts";
import { collect } from "../pause.ts";
import type { PlannedMetric } from "../plan.ts";
import { FEWEST_SAMPLES, type StatisticsOptions } from "./options.ts";
import { bootstrapP, holmAdjusted, randomizationP, sacrebleuBootstrapP } from "./p-values.ts";
import { isScored } from "./scores.ts";
import { type Draws, meanDraws, meanOrNull, type Resampler, type Stratum, valueOfStratum } from "./strata.ts";

type RecordPair = readonly [baseline: SampleRecord, other: SampleRecord];
type StratumPair = readonly [baseline: Stratum, other: Stratum];

/** The samples that both systems have, in the baseline's order. */
export function pairRecords(baseline: readonly SampleRecord[], other: readonly SampleRecord[]): RecordPair[] {
  const others = new Map(other.map((record) => [pairingKey(record.id, record.target_lang), record]));
  return baseline.flatMap((record) => {
    const counterpart = others.get(pairingKey(record.id, record.target_lang));
    return counterpart ? [[record, counterpart] as const] : [];
  });
}

function pairStrata({ id, made }: PlannedMetric, pairs: readonly RecordPair[]): StratumPair[] {
  const scored = pairs.filter(([a, b]) => isScored(a, id) && isScored(b, id));
  return [...groupedBy(scored, ([record]) => languageOf(record.target_lang))].map(([language, some]) => {
    const side = (index: 0 | 1) => ({
      language,
      metric: made.get(language)!.made,
      stats: some.map((pair) => pair[index].stats[id]),
    });
    return [side(0), side(1)] as const;
  });
}

async function pValue(test: PairedTest, strata: readonly StratumPair[], observed: number, resampler: Resampler) {
  if (resampler.resampling.draws === 0 || strata.some(([{ stats }]) => stats.length < FEWEST_SAMPLES)) return null;
  if (test === "randomization") {
    const shuffled: Draws[] = [];
    for (const [{ metric, language, stats }, other] of strata) {
      const differences = shuffledDifferences(metric, stats, other.stats, resampler.resamplingFor(language));
      shuffled.push(await collect(differences, resampler.signal));
    }
    return randomizationP(meanDraws(shuffled), observed);
  }
  const baseline = await resampler.bootstrap(strata.map((pair) => pair[0]));
  const other = await resampler.bootstrap(strata.map((pair) => pair[1]));
  const differences = other.map((score, at) =>
    score === null || baseline[at] === null ? null : score - baseline[at]!,
  );
  return (test === "bootstrap" ? bootstrapP : sacrebleuBootstrapP)(differences, observed);
}

function withHolm(comparisons: readonly Comparison[]): Comparison[] {
  const tested = comparisons.filter(({ p }) => p !== null);
  const adjusted = holmAdjusted(tested.map(({ p }) => p!));
  return comparisons.map((it) => (it.p === null ? it : { ...it, pHolm: adjusted[tested.indexOf(it)]! }));
}

/** Tests each system against the baseline, metric by metric. A score that failed gets no test. */
export async function compareSystems(
  { metrics, systems }: Measurements,
  { baseline: baselineName, test = "bootstrap", holm }: StatisticsOptions,
  resampler: Resampler,
  hasFailed: (system: string, metric: string) => boolean | undefined,
): Promise<Comparison[]> {
  const baseline = systems.find(({ name }) => name === baselineName) ?? systems[0]!;
  const others = systems
    .filter((system) => system !== baseline)
    .map(({ name, records }) => ({ name, pairs: pairRecords(baseline.records, records) }));

  const all: Comparison[] = [];
  for (const metric of metrics) {
    const comparisons: Comparison[] = [];
    for (const { name, pairs } of others) {
      if (hasFailed(baseline.name, metric.id) || hasFailed(name, metric.id)) continue;
      const valued = pairStrata(metric, pairs)
        .map((pair) => ({ pair, before: valueOfStratum(pair[0]), after: valueOfStratum(pair[1]) }))
        .filter(({ before, after }) => before !== null && after !== null);
      const difference = meanOrNull(valued.map(({ before, after }) => after! - before!));
      if (difference === null) continue;
      const strata = valued.map(({ pair }) => pair);
      const p = await pValue(test, strata, difference, resampler);
      const samples = strata.reduce((sum, [{ stats }]) => sum + stats.length, 0);
      comparisons.push({ metric: metric.id, baseline: baseline.name, system: name, difference, p, test, samples });
    }
    all.push(...(holm ? withHolm(comparisons) : comparisons));
  }
  return all;
}
