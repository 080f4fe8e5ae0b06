import { join } from "node:path";
import { OptionError, type ResultWarning } from "@openstbench/core";
import { evaluate, type Shard } from "@openstbench/engine";
import type { MetricSettings } from "../catalogue/settings.ts";
import { connectQueue } from "../commands/worker-queue.ts";
import { checkListening, checkPlan, listen } from "../listening/listen.ts";
import { pick } from "../pick.ts";
import { planScore, type ScoreOptions, type ScorePlan } from "../score.ts";
import { checkOutFolders, deliver } from "./deliver.ts";
import { type ModelFlags, modelSettingsOf, type ResultFlags, statisticsOf } from "./flags.ts";
import { openGate } from "./gate.ts";
import { type LogFlags, latencySettingsFrom } from "./log-flags.ts";
import { sayWarnings } from "./notices.ts";
import { withProgress } from "./progress.ts";

export type ScoringFlags = ModelFlags &
  LogFlags &
  ResultFlags &
  Pick<MetricSettings, "tokenize" | "textNorm" | "normalizeAsr" | "detectLanguage"> & {
    readonly set?: MetricSettings["metricOptions"];
    readonly cache?: boolean;
    readonly shard?: Shard;
    readonly dryRun?: boolean;
    /** An address, or `true` for the one in the environment. */
    readonly queue?: string | true;
  };

type Loaded = Pick<ScoreOptions, "systems" | "warnings" | "latency" | "recordings">;

function checkShardFlags({ shard, out, figures, require, notWorseThan }: ScoringFlags): void {
  if (shard === undefined) return;
  if (out === undefined)
    throw new OptionError({ problem: "a shard must be stored to be merged", remedy: "Give each shard its own --out." });
  if (figures !== undefined)
    throw new OptionError({
      problem: "a shard holds only a part of the scores to draw",
      remedy: 'Give --figures to "openstbench merge".',
    });
  if (require || notWorseThan) {
    throw new OptionError({
      problem: "a shard holds only a part of the scores to check",
      remedy: 'Give the gate to "openstbench merge".',
    });
  }
}

/** Clips are checked ahead only where that saves time: not without a model, and not in a shard, which would read all. */
async function checkBeforeWork(plan: ScorePlan, { dryRun, shard }: ScoringFlags) {
  const isSlow = plan.recognises || plan.recordings.length > 0 || plan.selected.some(({ metric }) => metric.costly);
  if (!dryRun && (!isSlow || shard)) return [];
  await checkPlan(plan);
  const { checkClips } = await import("./check-clips.ts");
  return withProgress(
    async (context) => [...(await checkClips(plan, context)), ...(dryRun ? await checkListening(plan, context) : [])],
    "Interrupted.",
  );
}

/** Chooses the metrics and opens the gate, which refuses most mistakes in the flags. */
export async function planScoring(loaded: Loaded, flags: ScoringFlags, isRehearsal = false) {
  checkShardFlags(flags);
  checkOutFolders(flags);
  const plan = await planScore({
    ...loaded,
    ...pick(flags, ["tokenize", "textNorm", "normalizeAsr", "detectLanguage", "cache", "shard"]),
    latency: { ...latencySettingsFrom(flags), unit: flags.latencyUnit ?? loaded.latency?.unit },
    ...modelSettingsOf(flags),
    ...statisticsOf(flags),
    metrics: [...(flags.metrics ?? ["default"]), ...(flags.require ?? []).map(({ metric }) => metric)],
    metricOptions: flags.set,
    plugins: flags.plugin,
    clipFolder: flags.out && join(flags.out, "clips"),
  });
  const gate = await openGate(flags, {
    systems: loaded.systems.map(({ name }) => name),
    metrics: plan.selected.map(({ metric }) => metric.id),
    plugins: plan.context.plugins,
    isRehearsal,
  });
  return { plan, gate };
}

/** What `score` and `latency` do once they have their samples: check, evaluate, print, store, set the exit status. */
export async function scoreSystems(loaded: Loaded, flags: ScoringFlags): Promise<void> {
  const { plan, gate } = await planScoring(loaded, flags);

  // Said now, since a mistake in the input is a reason to stop before the models have run for hours.
  const { warnings = [] } = plan.evaluation;
  sayWarnings(warnings);
  if (flags.metrics === undefined) await (await import("./downloads.ts")).sayWhatAllAdds(plan);
  const clipWarnings = await checkBeforeWork(plan, flags);
  sayWarnings(clipWarnings);
  await withProgress((context) => gate.checkAhead({ ...plan.evaluation, ...context, fetchModels: !flags.dryRun }));
  if (flags.dryRun) {
    return (await import("./downloads.ts")).printPlan(plan, [...warnings, ...clipWarnings], flags.format === "json");
  }
  const runner = flags.queue === undefined ? undefined : await connectQueue(flags.queue);
  const alreadySaid = [...warnings];
  const onWarning = (warning: ResultWarning) => {
    sayWarnings([warning]);
    alreadySaid.push(warning);
  };
  const run = await withProgress(
    async (context) => evaluate({ ...(await listen(plan, { ...context, runner, onWarning })), ...context, runner }),
    flags.cache === false ? "Interrupted." : undefined,
  ).finally(() => runner?.close());
  await deliver(run, flags, { gate, alreadySaid });
}
