import type { Metric, MetricInfo, Run, SampleRecord, SystemResult } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { languageOf } from "../languages.ts";
import { type Provenance, provenanceKey, type SystemMeasurements } from "../measurements.ts";
import { type Languages, makingFor, type PlannedMetric, planMetrics, type Recipe } from "../plan.ts";

/**
 * How to make a stored metric again, to aggregate its statistics; `undefined` for one that the caller does not know.
 * The caller decides because a stored run may come from anyone, so a module that it names is never imported unasked.
 */
export type MetricFinder = (id: string, info: MetricInfo) => Recipe<Metric> | undefined;

function languageScores({ groups, scores }: SystemResult, language: string) {
  return groups.find(({ by }) => by.target_lang === language && Object.keys(by).length === 1)?.scores ?? scores;
}

/** A run that records no unit is of long form if its outputs were cut into the sentences of recordings. */
function unitOfOlder({ scores }: SystemResult, [first]: readonly SampleRecord[]): string | undefined {
  const isCut = first?.trace?.sentence || Object.values(scores).some(({ signature = "" }) => /\bcut:/.test(signature));
  return isCut && first?.tags?.recording !== undefined ? "recording" : undefined;
}

/** The systems of a run, as they stood before they were summarised. */
export function reopenSystems({ result, samples }: Run): SystemMeasurements[] {
  const recordsOf = groupedBy(samples, ({ system }) => system);
  return result.systems.map((system) => {
    const records = recordsOf.get(system.name) ?? [];
    const provenance = new Map<string, Provenance>();
    for (const language of languagesIn([{ records }]).keys()) {
      for (const [id, { signature, failed, reason }] of Object.entries(languageScores(system, language))) {
        provenance.set(provenanceKey(id, language), { signature, failure: failed && reason });
      }
    }
    return {
      name: system.name,
      records,
      provenance,
      resampleBy: result.resampling?.by ?? unitOfOlder(system, records),
    };
  });
}

export function languagesIn(systems: readonly Pick<SystemMeasurements, "records">[]): Languages {
  const languages = new Map<string, string | undefined>();
  for (const { records } of systems) {
    for (const { target_lang } of records) {
      if (!languages.has(languageOf(target_lang))) languages.set(languageOf(target_lang), target_lang);
    }
  }
  return languages;
}

/** Each metric of the runs once, in order of first appearance. */
export function metricInfosIn(runs: readonly Run[]): Map<string, MetricInfo> {
  const infos = new Map<string, MetricInfo>();
  for (const [id, info] of runs.flatMap(({ result }) => Object.entries(result.metrics))) {
    if (!infos.has(id)) infos.set(id, info);
  }
  return infos;
}

/** Leaves out the metrics that `findMetric` does not know. */
export async function remakeMetrics(
  infos: ReadonlyMap<string, MetricInfo>,
  languages: Languages,
  findMetric: MetricFinder,
): Promise<PlannedMetric[]> {
  const metrics: PlannedMetric[] = [];
  for (const [id, info] of infos) {
    const recipe = findMetric(id, info);
    const [planned] = recipe ? await planMetrics([recipe], languages, makingFor({})) : [];
    if (planned) metrics.push({ id, info, made: planned.made });
  }
  return metrics;
}
