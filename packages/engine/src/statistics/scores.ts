import { percentileInterval, type SampleRecord, type Score } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { type Provenance, provenanceKey, type SystemMeasurements } from "../measurements.ts";
import type { PlannedMetric } from "../plan.ts";
import { FEWEST_SAMPLES } from "./options.ts";
import { meanOrNull, type Resampler, type Stratum, valueOfStratum } from "./strata.ts";

/** Records by normalised target language. */
export type RecordsByLanguage = ReadonlyMap<string, readonly SampleRecord[]>;

export const isScored = (record: SampleRecord, metric: string) => record.stats[metric] !== undefined;

export function strataOf(
  { id, made }: PlannedMetric,
  records: RecordsByLanguage,
  statsOf = (record: SampleRecord) => record.stats[id],
): Stratum[] {
  return [...records].map(([language, some]) => ({
    language,
    metric: made.get(language)!.made,
    stats: some.map(statsOf).filter((stats) => stats !== undefined),
  }));
}

function countSkips(metric: string, records: RecordsByLanguage) {
  const skipped: Record<string, number> = {};
  let firstReason: string | undefined;
  let anyCountsAsEmpty = false;
  for (const some of records.values()) {
    for (const record of some) {
      const skip = record.skipped?.[metric];
      if (skip === undefined) continue;
      skipped[skip.skipped] = (skipped[skip.skipped] ?? 0) + 1;
      firstReason ??= skip.reason;
      anyCountsAsEmpty ||= skip.stats !== undefined;
    }
  }
  return { skipped, firstReason, anyCountsAsEmpty };
}

async function intervalOf(
  strata: readonly Stratum[],
  resampler: Resampler,
): Promise<Pick<Score, "interval" | "noInterval">> {
  if (resampler.resampling.draws === 0) return {};
  if (strata.some(({ stats }) => stats.length < FEWEST_SAMPLES)) {
    return { noInterval: `fewer than ${FEWEST_SAMPLES} samples${strata.length > 1 ? " in a language" : ""}` };
  }
  const interval = percentileInterval(await resampler.bootstrap(strata));
  return interval ? { interval } : { noInterval: "most resamples have no value" };
}

function joinSignatures(provenances: readonly (readonly [string, Provenance])[]): string | undefined {
  const signed = provenances.filter(([, { signature }]) => signature !== undefined);
  if (new Set(signed.map(([, { signature }]) => signature)).size <= 1) return signed[0]?.[1].signature;
  return signed.map(([language, { signature }]) => `${language}: ${signature}`).join("; ");
}

const meanOfValued = (values: readonly (number | null)[]) => meanOrNull(values.filter((value) => value !== null));

async function verdictOn(
  metric: PlannedMetric,
  records: RecordsByLanguage,
  strata: readonly Stratum[],
  anyCountsAsEmpty: boolean,
  resampler: Resampler,
): Promise<Omit<Score, "scored" | "skipped">> {
  const { id } = metric;
  const values = strata.map(valueOfStratum);
  const valued = strata.filter((_, index) => values[index] !== null);
  const details = strata.length === 1 ? strata[0]!.metric.details?.(strata[0]!.stats) : undefined;
  if (valued.length === 0) return { value: null, reason: "the metric has no value on these samples", details };

  const withEmpty = () => strataOf(metric, records, (record) => record.stats[id] ?? record.skipped?.[id]?.stats);
  return {
    value: meanOfValued(values),
    ...(await intervalOf(valued, resampler)),
    valueOverAll: anyCountsAsEmpty ? meanOfValued(withEmpty().map(valueOfStratum)) : undefined,
    meanOverLanguages: strata.length > 1 ? valued.map(({ language }) => language) : undefined,
    details,
  };
}

/** One metric's score on some of a system's records. A metric that throws costs only its own score. */
export async function scoreOf(
  metric: PlannedMetric,
  system: SystemMeasurements,
  records: RecordsByLanguage,
  resampler: Resampler,
): Promise<Score> {
  const { id } = metric;
  const provenances = [...records.keys()].map(
    (it) => [it, system.provenance.get(provenanceKey(id, it)) ?? {}] as const,
  );
  const { skipped, firstReason, anyCountsAsEmpty } = countSkips(id, records);
  const strata = strataOf(metric, records);
  const scored = strata.reduce((sum, { stats }) => sum + stats.length, 0);
  const coverage = { scored, skipped, signature: joinSignatures(provenances) };

  const failure = provenances.find(([, provenance]) => provenance.failure)?.[1].failure;
  if (failure !== undefined) return { value: null, reason: failure, failed: true, ...coverage };
  if (scored === 0) {
    const reason = firstReason ? `no sample was scored: ${firstReason}` : "it was not measured";
    return { value: null, reason, ...coverage };
  }

  try {
    const { details, ...verdict } = await verdictOn(metric, records, strata, anyCountsAsEmpty, resampler);
    return { ...verdict, ...coverage, details };
  } catch (error) {
    resampler.signal?.throwIfAborted();
    return { value: null, reason: `${id} threw on its statistics: ${messageOf(error)}`, failed: true, ...coverage };
  }
}
