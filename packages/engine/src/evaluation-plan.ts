import { fileURLToPath } from "node:url";
import {
  type AudioInput,
  type AudioLike,
  type Measurement,
  type Metric,
  OptionError,
  type Preparation,
  type Progress,
  type ResultWarning,
  type Sample,
  type System,
} from "@openstbench/core";
import { checkOptionNames, checkOptions, groupedBy, LANGUAGE, withAudioInputs } from "@openstbench/core/internal";
import type { ModuleResolver } from "./descriptions.ts";
import { type Entry, pairSystems, recordOf } from "./entries.ts";
import { languageOf } from "./languages.ts";
import { hasWork } from "./measuring/language-run.ts";
import type { Runner } from "./measuring/runner.ts";
import {
  makingFor,
  type PerLanguage,
  type Planned,
  type PlannedMetric,
  planMetrics,
  planPreparations,
  type Recipe,
} from "./plan.ts";
import { checkShard, rowsOfShard, type Shard } from "./shards.ts";
import { checkStatisticsOptions, STATISTICS_OPTIONS, type StatisticsOptions } from "./statistics/options.ts";

/** What to score, with which metrics, and where. `EvaluateOptions<AudioLike>` has its clips in any form. */
export type EvaluateOptions<Clip = AudioInput> = StatisticsOptions & {
  readonly systems: readonly System<Clip>[];
  readonly metrics: readonly Recipe<Metric>[];
  /** The target language of the samples that have none. */
  readonly targetLang?: string;
  /** Each runs only on the samples that lack a field which it provides and a metric reads. */
  readonly preparations?: readonly Recipe<Preparation>[];
  /** A folder, or `false` to neither read nor keep statistics. Default: `defaultCacheFolder()`. */
  readonly cache?: string | boolean;
  /** Where described models run. Default: a child process each. */
  readonly runner?: Runner;
  readonly resolveModule?: ModuleResolver;
  /** Scores only this part of the samples, for `mergeShards`. */
  readonly shard?: Shard;
  /** Warnings about the input, to be kept in the result. */
  readonly warnings?: readonly ResultWarning[];
  readonly onProgress?: Progress;
};

export const EVALUATE_OPTIONS = [
  "systems",
  "metrics",
  "targetLang",
  "preparations",
  "cache",
  "runner",
  "resolveModule",
  "shard",
  "warnings",
  "onProgress",
  ...STATISTICS_OPTIONS,
] as const;

export type EvaluationPlan = {
  /** Before sharding. */
  readonly allRows: readonly (readonly Entry[])[];
  /** All systems' entries for one input lie together, so that a model can reuse its work on that input. */
  readonly entries: readonly Entry[];
  readonly entriesByLanguage: ReadonlyMap<string, readonly Entry[]>;
  readonly metrics: readonly PlannedMetric[];
  readonly preparations: readonly PerLanguage<Preparation>[];
};

export const metricsFor = (language: string, metrics: readonly PlannedMetric[]) =>
  metrics.map(({ made }) => made.get(language)!.made);

async function checkMeasurement({ made, description }: Planned<Measurement<unknown>>, runner: Runner | undefined) {
  if (runner && made.costly && !description) {
    throw new OptionError({
      problem: `${made.id} was given as an object or a function, which cannot be sent to another machine`,
      remedy: "Give it as a description, { module, export, options }, or run without a queue.",
    });
  }
  await made.check?.();
}

function withTargetLang(systems: readonly System[], targetLang: string | undefined): readonly System[] {
  if (targetLang === undefined) return systems;
  checkOptions("evaluate()", { targetLang }, { targetLang: LANGUAGE });
  const inLanguage = (sample: Sample) => (sample.targetLang ? sample : Object.assign({}, sample, { targetLang }));
  return systems.map((system) => ({ ...system, samples: system.samples.map(inLanguage) }));
}

/** Makes the metrics, and refuses all that can be known to be wrong before any model is fetched. */
export async function planEvaluation(options: EvaluateOptions<AudioLike>): Promise<EvaluationPlan> {
  // `loadInputs` gives `latency` beside the systems, and callers spread all of its result into these options.
  const { latency: _latency, ...own }: typeof options & { readonly latency?: unknown } = options;
  checkOptionNames("evaluate()", own, EVALUATE_OPTIONS);
  const systems = withTargetLang(await withAudioInputs(options.systems, fileURLToPath), options.targetLang);
  const { shard } = options;
  const making = makingFor(options);
  // A keeper's runner is on this machine, so it takes objects too.
  const runner = making.keeper ? undefined : options.runner;
  if (options.metrics.length === 0)
    throw new OptionError({ problem: "no metric was given", remedy: "Give at least one." });
  const allRows = pairSystems(systems);
  checkStatisticsOptions(options, systems, () => allRows.flat().map(recordOf));
  if (shard) checkShard(shard, allRows.length);

  const entries = (shard ? rowsOfShard(allRows, shard) : allRows).flat();
  const entriesByLanguage = groupedBy(entries, ({ sample }) => languageOf(sample.targetLang));
  const languages = new Map([...entriesByLanguage].map(([language, [first]]) => [language, first!.sample.targetLang]));
  const metrics = await planMetrics(options.metrics, languages, making);
  const preparations = await planPreparations(options.preparations ?? [], languages, making);

  for (const [language, some] of entriesByLanguage) {
    for (const { made } of metrics) await checkMeasurement(made.get(language)!, runner);
    for (const planned of preparations.map((preparation) => preparation.get(language)!)) {
      if (hasWork(planned.made, metricsFor(language, metrics), some)) await checkMeasurement(planned, runner);
    }
  }
  return { allRows, entries, entriesByLanguage, metrics, preparations };
}

/** Throws what `evaluate` would throw before it starts work. Nothing is downloaded or loaded. */
export async function checkEvaluation(options: EvaluateOptions<AudioLike>): Promise<void> {
  await planEvaluation(options);
}
