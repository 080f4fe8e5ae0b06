import type { ResultWarning, Run } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { defaultCacheFolder } from "@openstbench/core/internal/node";
import { childProcessRunner } from "./child-runner.ts";
import { recordOf } from "./entries.ts";
import { type EvaluateOptions, type EvaluationPlan, metricsFor, planEvaluation } from "./evaluation-plan.ts";
import { type Measurements, type Provenance, provenanceKey } from "./measurements.ts";
import { LanguageRun } from "./measuring/language-run.ts";
import { Measurer } from "./measuring/measurer.ts";
import { describeShard } from "./shards.ts";
import { summarize } from "./statistics/summarize.ts";
import { findSignatureMismatches } from "./stored/comparable.ts";

function measurerFor(options: EvaluateOptions, onWarning: (warning: ResultWarning) => void): Measurer {
  const { cache = true, runner, resolveModule, signal, onProgress } = options;
  return new Measurer({
    signal,
    onProgress,
    onWarning,
    cacheFolder: cache === true ? defaultCacheFolder() : cache || undefined,
    runner: runner ?? childProcessRunner(resolveModule),
  });
}

async function measurePlan(plan: EvaluationPlan, options: EvaluateOptions): Promise<Measurements> {
  const { metrics, preparations } = plan;
  const warnings = [...(options.warnings ?? [])];
  const onWarning = (warning: ResultWarning) => void warnings.push(warning);
  const { signal, onProgress } = options;
  const context = { signal, onProgress, onWarning, measurer: measurerFor(options, onWarning) };
  const provenances = new Map(options.systems.map(({ name }) => [name, new Map<string, Provenance>()]));

  for (const [language, entries] of plan.entriesByLanguage) {
    const run = new LanguageRun(entries, options.systems, context);
    for (const preparation of preparations)
      await run.prepare(preparation.get(language)!, metricsFor(language, metrics));
    for (const { id, made } of metrics) {
      const provenanceOf = await run.score(made.get(language)!);
      for (const [system, provenance] of provenances) provenance.set(provenanceKey(id, language), provenanceOf(system));
    }
  }

  const records = groupedBy(plan.entries.map(recordOf), ({ system }) => system);
  const systems = [...provenances].map(([name, provenance]) => ({
    name,
    provenance,
    records: records.get(name) ?? [],
  }));
  for (const { metric, message } of findSignatureMismatches(metrics, systems)) {
    warnings.push({ code: "signatures-differ", message: `The systems were not scored alike: ${message}.`, metric });
  }
  return { metrics, systems, warnings };
}

/**
 * Scores systems with any metrics. A bad sample is skipped with its reason, and a metric that cannot run gets a `null`
 * score with its reason. Only a fault in the options or the shape of the input throws, and does so before any work.
 */
export async function evaluate(options: EvaluateOptions): Promise<Run> {
  options.signal?.throwIfAborted();
  const plan = await planEvaluation(options);
  const shard = options.shard && (await describeShard(options.shard, plan.allRows));
  const measurements = await measurePlan(plan, options);
  const result = await summarize(measurements, options);
  return {
    result: shard ? { ...result, shard } : result,
    samples: measurements.systems.flatMap(({ records }) => records),
  };
}
