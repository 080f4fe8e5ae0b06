import { percentileInterval, type SampleRecord, type Score } from "@openstbench/core";
import { messageOf, shortfallOf } from "@openstbench/core/internal";
import { type Provenance, provenanceKey, type SystemMeasurements } from "../measurements.ts";
import type { PlannedMetric } from "../plan.ts";
import type { Coverage } from "./coverage.ts";
import { intervalOfUnits } from "./few-units.ts";
import type { Resampler } from "./resampler.ts";
import { meanOfValued, NO_VALUED_DRAWS, type Stratum, strataOf, valuedDraws } from "./strata.ts";
import type { RowsByLanguage } from "./test-set.ts";

/** One system under one metric, on the whole test set or on a group. */
export type Entrant = Coverage & {
  readonly system: SystemMeasurements;
  /** By row of the test set. */
  readonly records: readonly (SampleRecord | undefined)[];
  readonly rows: RowsByLanguage;
  /** Samples that are due beside `rows`, of which nothing is known. */
  readonly unlisted: number;
};

function countSkips(metric: string, { records, rows }: Entrant) {
  const skipped: Record<string, number> = {};
  let firstReason: string | undefined;
  for (const some of rows.values()) {
    for (const row of some) {
      const skip = records[row]?.skipped?.[metric];
      const code = records[row] === undefined ? "no-output" : skip?.skipped;
      if (code !== undefined) skipped[code] = (skipped[code] ?? 0) + 1;
      firstReason ??= skip?.reason;
    }
  }
  return { skipped, firstReason };
}

/** Each language is held to the rule by itself, since it weighs as much in the mean as any other. */
function gapsOf({ outcomes, rows, unlisted }: Entrant): Pick<Score, "unanswered" | "uncounted" | "incomplete"> {
  const languages = [...rows].map(([language, some]) => ({
    language,
    empty: some.filter((row) => outcomes[row] === "empty").length,
    uncounted: some.filter((row) => outcomes[row] === "uncounted").length,
    due: some.filter((row) => outcomes[row] !== "excused").length,
  }));
  const total = (key: "uncounted" | "due") => languages.reduce((sum, it) => sum + it[key], unlisted);
  const short = languages.find(({ uncounted, due }) => shortfallOf(uncounted, due));
  const inLanguage = short && `${shortfallOf(short.uncounted, short.due)} in ${short.language}`;
  return {
    unanswered: languages.reduce((sum, { empty }) => sum + empty, 0) || undefined,
    uncounted: total("uncounted") || undefined,
    incomplete: shortfallOf(total("uncounted"), total("due")) ?? inLanguage,
  };
}

type Estimate = Pick<Score, "value" | "interval" | "noInterval"> & { readonly languages: readonly string[] };

async function estimateOf(strata: readonly Stratum[], resampler: Resampler): Promise<Estimate> {
  const valued = strata.filter((stratum) => resampler.valueOf(stratum) !== null);
  const value = meanOfValued(valued.map((stratum) => resampler.valueOf(stratum)));
  const estimate = { value, languages: valued.map(({ language }) => language) };
  if (value === null || resampler.resampling.draws === 0) return estimate;
  const noInterval = resampler.whyTooFew(valued);
  if (noInterval !== undefined) return { ...estimate, noInterval };
  const draws = valuedDraws(await resampler.bootstrap(valued));
  if (draws === undefined) return { ...estimate, noInterval: NO_VALUED_DRAWS };
  const units = resampler.unitCount(valued);
  const interval = units ? intervalOfUnits(draws, value, units, valued[0]!.metric.bounds) : percentileInterval(draws)!;
  return { ...estimate, interval };
}

function joinSignatures(provenances: readonly (readonly [string, Provenance])[]): string | undefined {
  const signed = provenances.filter(([, { signature }]) => signature !== undefined);
  if (new Set(signed.map(([, { signature }]) => signature)).size <= 1) return signed[0]?.[1].signature;
  return signed.map(([language, { signature }]) => `${language}: ${signature}`).join("; ");
}

const sizeOf = (strata: readonly Stratum[]) => strata.reduce((sum, { stats }) => sum + stats.length, 0);

function detailsOf({ metric, language, stats }: Stratum, withEmpty: readonly Stratum[]) {
  const all = withEmpty.find((it) => it.language === language && it.stats.length > stats.length);
  return metric.details?.(stats, all?.stats);
}

async function verdictOn(
  metric: PlannedMetric,
  entrant: Entrant,
  strata: readonly Stratum[],
  resampler: Resampler,
): Promise<Omit<Score, "scored" | "skipped">> {
  const withEmpty = strataOf(metric, entrant.rows, (row) => entrant.statsOverAll[row]);
  const details = strata.length === 1 ? detailsOf(strata[0]!, withEmpty) : undefined;
  const { languages, ...ofScored } = await estimateOf(strata, resampler);
  if (ofScored.value === null) return { value: null, reason: "the metric has no value on these samples", details };

  const overAll = sizeOf(withEmpty) > sizeOf(strata) ? await estimateOf(withEmpty, resampler) : undefined;
  return {
    ...ofScored,
    valueOverAll: overAll?.value,
    intervalOverAll: overAll?.interval,
    ...gapsOf(entrant),
    meanOverLanguages: strata.length > 1 ? languages : undefined,
    details,
  };
}

/** A metric that throws costs only its own score. */
export async function scoreOf(metric: PlannedMetric, entrant: Entrant, resampler: Resampler): Promise<Score> {
  const { id } = metric;
  const { system, records, rows } = entrant;
  const provenances = [...rows.keys()].map((it) => [it, system.provenance.get(provenanceKey(id, it)) ?? {}] as const);
  const { skipped, firstReason } = countSkips(id, entrant);
  const strata = strataOf(metric, rows, (row) => records[row]?.stats[id]);
  const coverage = { scored: sizeOf(strata), skipped, signature: joinSignatures(provenances) };

  const failure = provenances.find(([, provenance]) => provenance.failure)?.[1].failure;
  if (failure !== undefined) return { value: null, reason: failure, failed: true, ...coverage };
  if (coverage.scored === 0) {
    const reason = firstReason ? `no sample was scored: ${firstReason}` : "it was not measured";
    return { value: null, reason, ...coverage };
  }

  try {
    const { details, ...verdict } = await verdictOn(metric, entrant, strata, resampler);
    return { ...verdict, ...coverage, details };
  } catch (error) {
    resampler.signal?.throwIfAborted();
    return { value: null, reason: `${id} threw on its statistics: ${messageOf(error)}`, failed: true, ...coverage };
  }
}
