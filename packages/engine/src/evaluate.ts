import type { AudioLike, Preparation, ResultWarning, Run, System } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { defaultCacheFolder } from "@openstbench/core/internal/node";
import { childProcessRunner } from "./child-runner.ts";
import { pairSystems, recordOf } from "./entries.ts";
import { type EvaluateOptions, type EvaluationPlan, metricsFor, planEvaluation } from "./evaluation-plan.ts";
import { type Measurements, mergeWarnings, type Provenance, provenanceKey } from "./measurements.ts";
import { hasWork, LanguageRun } from "./measuring/language-run.ts";
import { Measurer } from "./measuring/measurer.ts";
import { makingFor, type PerLanguage, planPreparations, type Recipe } from "./plan.ts";
import { describeShard } from "./shards.ts";
import { summarize } from "./statistics/summarize.ts";
import { findSignatureMismatches } from "./stored/comparable.ts";

type Running = Pick<EvaluateOptions, "cache" | "runner" | "resolveModule" | "signal" | "onProgress">;

/** What a `LanguageRun` works with. Warnings about the cache and the models go to `warnings`. */
function contextFor({ cache = true, runner, resolveModule, signal, onProgress }: Running, warnings: ResultWarning[]) {
  const measurer = new Measurer({
    signal,
    onProgress,
    onWarning: (warning) => void warnings.push(warning),
    cacheFolder: cache === true ? defaultCacheFolder() : cache || undefined,
    runner: runner ?? childProcessRunner(resolveModule),
  });
  return { signal, onProgress, measurer };
}

/** One test set while it is measured. `name` is for progress, where there are several. */
type Measuring = {
  readonly name: string | undefined;
  readonly options: EvaluateOptions<AudioLike>;
  readonly plan: EvaluationPlan;
  readonly runs: readonly { readonly language: string; readonly run: LanguageRun }[];
};

/** Prepares and measures all sets, model by model. */
async function measureSets(sets: readonly Measuring[], measurer: Measurer, onTurn: (set: Measuring) => void) {
  const stepsOf = <Made>(set: Measuring, made: PerLanguage<Made> | undefined) =>
    made ? set.runs.map((it) => ({ ...it, set, planned: made.get(it.language)! })) : [];

  // A preparation may need what an earlier one provides, so they keep their order.
  for (let turn = 0; sets.some(({ plan }) => turn < plan.preparations.length); turn++) {
    const steps = sets.flatMap((set) => stepsOf(set, set.plan.preparations[turn]));
    await measurer.modelByModel(steps, ({ set, run, planned, language }) => {
      onTurn(set);
      return run.prepare(planned, metricsFor(language, set.plan.metrics));
    });
  }
  const steps = sets.flatMap((set) => set.plan.metrics.flatMap(({ made }) => stepsOf(set, made)));
  await measurer.modelByModel(steps, ({ set, run, planned }) => {
    onTurn(set);
    return run.measure(planned);
  });
}

function measurementsOf({ options, plan, runs }: Measuring, ofModels: readonly ResultWarning[]): Measurements {
  const { metrics } = plan;
  const warnings = [...(options.warnings ?? []), ...ofModels];
  const provenances = new Map(options.systems.map(({ name }) => [name, new Map<string, Provenance>()]));
  for (const { language, run } of runs) {
    for (const { id, made } of metrics) {
      const provenanceOf = run.enter(made.get(language)!.made);
      for (const [system, byKey] of provenances) byKey.set(provenanceKey(id, language), provenanceOf(system));
    }
    for (const warning of run.warnings) warnings.push(warning);
  }

  const records = groupedBy(plan.entries.map(recordOf), ({ system }) => system);
  const systems = options.systems.map(({ name, resampleBy }) => ({
    name,
    resampleBy,
    provenance: provenances.get(name)!,
    records: records.get(name) ?? [],
  }));
  const ids = metrics.map(({ id }) => id);
  for (const { metric, message } of findSignatureMismatches(ids, [...plan.entriesByLanguage.keys()], systems)) {
    warnings.push({ code: "signatures-differ", message: `The systems were not scored alike: ${message}.`, metric });
  }
  return { metrics, systems, warnings };
}

/** `evaluate` for several test sets, by name, with each model loaded once for them all. `running` holds for every set. */
export async function evaluateTogether<Name extends string | undefined>(
  all: ReadonlyMap<Name, EvaluateOptions<AudioLike>>,
  running: Running,
): Promise<Map<Name, Run>> {
  running.signal?.throwIfAborted();
  let current: string | undefined;
  const onProgress: Running["onProgress"] =
    running.onProgress &&
    ((event) => running.onProgress!(current === undefined ? event : { ...event, task: `${current}: ${event.task}` }));
  const ofModels: ResultWarning[] = [];
  const context = contextFor({ ...running, onProgress }, ofModels);

  const sets: (Measuring & { readonly name: Name; readonly shard: Run["result"]["shard"] })[] = [];
  for (const [name, options] of all) {
    const plan = await planEvaluation(options);
    const runs = [...plan.entriesByLanguage].map(([language, entries]) => ({
      language,
      run: new LanguageRun(entries, options.systems, context),
    }));
    sets.push({
      name,
      options,
      plan,
      runs,
      shard: options.shard && (await describeShard(options.shard, plan.allRows)),
    });
  }
  await measureSets(sets, context.measurer, ({ name }) => {
    current = name;
  });

  const scored = new Map<Name, Run>();
  for (const set of sets) {
    const measurements = measurementsOf(set, ofModels);
    const result = await summarize(measurements, set.options);
    const samples = measurements.systems.flatMap(({ records }) => records);
    scored.set(set.name, { result: set.shard ? { ...result, shard: set.shard } : result, samples });
  }
  return scored;
}

/**
 * Scores systems with any metrics. A bad sample is skipped with its reason, and a metric that cannot run gets a `null`
 * score with its reason. Only a fault in the options or the shape of the input throws, and does so before any work.
 */
export async function evaluate(options: EvaluateOptions<AudioLike>): Promise<Run> {
  return (await evaluateTogether(new Map([[undefined, options]]), options)).get(undefined)!;
}

/** Runs one preparation by itself, on samples of one target language, with the cache and a process as in `evaluate`. */
export async function prepareSamples(recipe: Recipe<Preparation>, system: System, options: Running) {
  options.signal?.throwIfAborted();
  const entries = pairSystems([system]).flat();
  const languages = new Map([["", entries[0]!.sample.targetLang]]);
  const [made] = await planPreparations([recipe], languages, makingFor(options));
  const planned = made!.get("")!;
  const readers = [{ needs: planned.made.provides, reads: [] }];
  if (hasWork(planned.made, readers, entries)) await planned.made.check?.();

  const warnings: ResultWarning[] = [];
  const context = contextFor(options, warnings);
  const run = new LanguageRun(entries, [system], context);
  const [provenance] = await context.measurer.modelByModel([{ planned }], () => run.prepare(planned, readers));
  const samples = entries.map(({ sample }) => sample);
  return { ...provenance, samples, warnings: mergeWarnings([...warnings, ...run.warnings]) };
}
