import {
  type GroupResult,
  RESULT_FORMAT,
  type Result,
  type ResultWarning,
  type SampleRecord,
  type Score,
  type SystemResult,
  type Warning,
} from "@openstbench/core";
import { groupedBy, messageOf } from "@openstbench/core/internal";
import { languageOf } from "../languages.ts";
import { type Measurements, mergeWarnings, type SystemMeasurements } from "../measurements.ts";
import type { PlannedMetric } from "../plan.ts";
import { compareSystems } from "./comparisons.ts";
import { groupsOf } from "./groups.ts";
import { resamplingOf, type StatisticsOptions } from "./options.ts";
import { scoreOf, strataOf } from "./scores.ts";
import { Resampler, type Stratum } from "./strata.ts";

const byLanguage = (records: readonly SampleRecord[]) => groupedBy(records, (record) => languageOf(record.target_lang));

async function summarizeSystem(
  system: SystemMeasurements,
  metrics: readonly PlannedMetric[],
  groupings: readonly (readonly string[])[],
  shared: Resampler,
): Promise<SystemResult> {
  const scoresOf = async (records: readonly SampleRecord[], resampler: Resampler) => {
    const languages = byLanguage(records);
    const scores: Record<string, Score> = {};
    for (const metric of metrics) scores[metric.id] = await scoreOf(metric, system, languages, resampler);
    return scores;
  };
  const groups: GroupResult[] = [];
  for (const { by, records } of groupings.flatMap((columns) => groupsOf(system.records, columns))) {
    // Only a language's draws are asked for again. Keeping those of thousands of other groups would slow each look-up.
    const isLanguage = Object.keys(by).join() === "target_lang";
    const resampler = isLanguage ? shared : new Resampler(shared.resampling, shared.signal);
    groups.push({ by, samples: records.length, scores: await scoresOf(records, resampler) });
  }
  return { name: system.name, samples: system.records.length, groups, scores: await scoresOf(system.records, shared) };
}

function warningsAbout({ metric, stats }: Stratum): readonly Warning[] {
  try {
    return stats.length === 0 ? [] : (metric.warnings?.(stats) ?? []);
  } catch (error) {
    return [{ code: "metric-error", message: `Its checks of the set threw: ${messageOf(error)}` }];
  }
}

/** What the metrics have to say about each system's samples as a whole. */
export function warningsAboutSets({ metrics, systems }: Measurements): ResultWarning[] {
  return systems.flatMap(({ name, records }) => {
    const languages = byLanguage(records);
    return metrics
      .flatMap((metric) => strataOf(metric, languages))
      .flatMap((stratum) => warningsAbout(stratum).map((it) => ({ ...it, system: name, metric: stratum.metric.id })));
  });
}

/** Turns statistics into scores, intervals and tests. It needs no model and no audio. */
export async function summarize(measurements: Measurements, options: StatisticsOptions): Promise<Result> {
  const { metrics } = measurements;
  const resampler = new Resampler(resamplingOf(options), options.signal);
  const groupBy = [...new Set(options.groupBy)];
  const isMultilingual = metrics.some(({ made }) => made.size > 1) && groupBy.join() !== "target_lang";
  const groupings = [isMultilingual ? ["target_lang"] : [], groupBy].filter((columns) => columns.length > 0);

  const systems: SystemResult[] = [];
  for (const system of measurements.systems) systems.push(await summarizeSystem(system, metrics, groupings, resampler));
  const hasFailed = (system: string, id: string) => systems.find(({ name }) => name === system)!.scores[id]!.failed;
  const result: Result = {
    format: RESULT_FORMAT,
    metrics: Object.fromEntries(metrics.map(({ id, info }) => [id, info])),
    systems,
    comparisons: await compareSystems(measurements, options, resampler, hasFailed),
    warnings: mergeWarnings([...measurements.warnings, ...warningsAboutSets(measurements)]),
    resampling: resampler.resampling,
  };
  // What a caller gets is exactly what a stored run gives back: no undefined members.
  return JSON.parse(JSON.stringify(result));
}
