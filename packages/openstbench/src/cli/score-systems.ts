import { OptionError, type Run } from "@openstbench/core";
import { checkEvaluation, evaluate, type Shard } from "@openstbench/engine";
import type { MetricSettings } from "../catalogue/settings.ts";
import { connectQueue } from "../commands/worker-queue.ts";
import { planScore, type ScoreOptions, type ScorePlan } from "../score.ts";
import { checkOutFolder, deliver } from "./deliver.ts";
import {
  type GateFlags,
  type ModelFlags,
  modelSettingsOf,
  type OutputFlags,
  type PluginFlags,
  type StatisticsFlags,
  statisticsOf,
} from "./flags.ts";
import { openGate } from "./gate.ts";
import { sayWarnings } from "./notices.ts";
import { withProgress } from "./progress.ts";

export type ScoringFlags = ModelFlags &
  PluginFlags &
  StatisticsFlags &
  GateFlags &
  OutputFlags &
  Pick<MetricSettings, "tokenize" | "normalizeAsr" | "detectLanguage" | "latency"> & {
    readonly metrics?: readonly string[];
    readonly set?: MetricSettings["metricOptions"];
    readonly cache?: boolean;
    readonly shard?: Shard;
    readonly dryRun?: boolean;
    /** An address, or `true` for the one in the environment. */
    readonly queue?: string | true;
  };

export type Loaded = Pick<ScoreOptions, "systems" | "warnings" | "latency">;

function checkShardFlags({ shard, out, require, notWorseThan }: ScoringFlags): void {
  if (shard === undefined) return;
  if (out === undefined)
    throw new OptionError({ problem: "a shard must be stored to be merged", remedy: "Give each shard its own --out." });
  if (require || notWorseThan) {
    throw new OptionError({
      problem: "a shard holds only a part of the scores to check",
      remedy: 'Give the gate to "openstbench merge".',
    });
  }
}

/** Clips are checked ahead only where that saves time: not without a model, and not in a shard, which would read all. */
async function checkBeforeWork(plan: ScorePlan, { dryRun, shard }: ScoringFlags) {
  const loadsModel = plan.recognises || plan.selected.some(({ metric }) => metric.costly);
  if (!dryRun && (!loadsModel || shard)) return [];
  await checkEvaluation(plan.evaluation);
  const { checkClips } = await import("./check-clips.ts");
  return withProgress((context) => checkClips(plan, context), "Interrupted.");
}

/** What `score` and `latency` do once they have their samples: check, evaluate, print, store, set the exit status. */
export async function scoreSystems(loaded: Loaded, flags: ScoringFlags): Promise<Run | undefined> {
  const { tokenize, normalizeAsr, detectLanguage, cache, shard } = flags;
  const latency = { ...flags.latency, unit: flags.latency?.unit ?? loaded.latency?.unit };
  checkShardFlags(flags);
  checkOutFolder(flags.out);
  const plan = await planScore({
    ...loaded,
    tokenize,
    normalizeAsr,
    detectLanguage,
    latency,
    cache,
    shard,
    ...modelSettingsOf(flags),
    ...statisticsOf(flags),
    metrics: [...(flags.metrics ?? ["default"]), ...(flags.require ?? []).map(({ metric }) => metric)],
    metricOptions: flags.set,
    plugins: flags.plugin,
  });
  const gate = await openGate(flags, {
    systems: loaded.systems.map(({ name }) => name),
    metrics: plan.selected.map(({ metric }) => metric.id),
    plugins: plan.context.plugins,
  });

  // Said now, since a mistake in the input is a reason to stop before the models have run for hours.
  const { warnings = [] } = plan.evaluation;
  sayWarnings(warnings);
  if (flags.metrics === undefined) await (await import("./downloads.ts")).sayWhatAllAdds(plan);
  const clipWarnings = await checkBeforeWork(plan, flags);
  sayWarnings(clipWarnings);
  await withProgress((context) => gate.checkAhead({ ...plan.evaluation, ...context, fetchModels: !flags.dryRun }));
  if (flags.dryRun) {
    await (await import("./downloads.ts")).printPlan(plan, [...warnings, ...clipWarnings], flags.format === "json");
    return undefined;
  }
  const runner = flags.queue === undefined ? undefined : await connectQueue(flags.queue);
  const run = await withProgress(
    (context) => evaluate({ ...plan.evaluation, ...context, runner }),
    cache === false ? "Interrupted." : undefined,
  ).finally(() => runner?.close());
  await deliver(run, flags, { gate, alreadySaid: warnings });
  return run;
}
