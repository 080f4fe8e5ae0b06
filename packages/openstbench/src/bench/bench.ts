// `openstbench bench`: check, run what is missing, score all sets model by model, and report.
import { OptionError, type ResultWarning, SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import type { EvaluateOptions } from "@openstbench/engine";
import { evaluateTogether } from "@openstbench/engine/internal";
import { checkAspectChoices } from "@openstbench/report/internal";
import { collectOutputs, openSuite, planSuite, runPlan, type SuitePlan } from "@openstbench/suite/internal";
import { agentAliases } from "../agent-aliases.ts";
import { checkRoles } from "../catalogue/models.ts";
import { loadPlugins } from "../catalogue/plugins.ts";
import { rolesNamedIn } from "../catalogue/settings.ts";
import { checkOutFolders } from "../cli/deliver.ts";
import { deliverSuite } from "../cli/deliver-suite.ts";
import { checkOwnModels } from "../cli/downloads.ts";
import { modelSettingsOf } from "../cli/flags.ts";
import { latencySettingsFrom } from "../cli/log-flags.ts";
import { sayWarnings, sayWarningsOfSets, unsaid } from "../cli/notices.ts";
import { withProgress } from "../cli/progress.ts";
import { checkSuiteFolder } from "../cli/suite-folder.ts";
import { EXIT, say } from "../cli/terminal.ts";
import type { BenchFlags } from "../commands/bench.ts";
import { connectQueue } from "../commands/worker-queue.ts";
import { checkPlan, listen } from "../listening/listen.ts";
import { pick } from "../pick.ts";
import type { ScorePlan } from "../score.ts";
import { planSets, type Scoring } from "./scoring.ts";
import { type ChosenSet, chooseMetrics, expectedOf, idleWarnings } from "./set-metrics.ts";

async function scoringFor({ models, plugins, systems }: SuitePlan["suite"], flags: BenchFlags): Promise<Scoring> {
  const names = systems.map(({ name }) => name);
  if (flags.baseline !== undefined && !names.includes(flags.baseline)) {
    throw new OptionError({
      problem: `no system is named "${flags.baseline}"`,
      remedy: `Choose from ${names.join(", ")}.`,
    });
  }
  const settings = {
    ...modelSettingsOf({ ...flags, model: { ...models, ...flags.model } }),
    ...pick(flags, ["textNorm", "normalizeAsr", "detectLanguage"]),
    latency: latencySettingsFrom(flags),
  };
  const pluginFiles = [...plugins, ...(flags.plugin ?? [])];
  const choosing = { settings, plugins: await loadPlugins(pluginFiles) };
  await checkRoles(rolesNamedIn(settings), choosing.plugins);
  return { flags, choosing, pluginFiles };
}

/** Refuses what would be wrong with the scoring, before hours of running. */
function rehearse(sets: readonly ChosenSet[], scoring: Scoring): Promise<Map<string, ScorePlan>> {
  const expected = (set: ChosenSet) => ({ systems: set.participants.map((it) => expectedOf(set, it)), warnings: [] });
  return planSets(sets, expected, scoring, async (plan) => {
    await checkPlan(plan);
    await checkOwnModels(plan);
  });
}

/** What is known to be doubtful before any system runs, which is the time to stop and mend it. */
function sayEarlyWarnings(sets: readonly ChosenSet[], { dues }: SuitePlan): ResultWarning[] {
  const bySet = sets.map((chosen) => {
    const warnings: ResultWarning[] = [
      ...chosen.set.warnings,
      ...idleWarnings(chosen),
      ...chosen.participants.flatMap((participant) => ("warnings" in participant ? participant.warnings : [])),
      ...dues.flatMap(({ assignment, warnings: own }) => (assignment.set === chosen.set ? own : [])),
    ];
    return [chosen.set.name, warnings] as const;
  });
  sayWarningsOfSets(bySet);
  return bySet.flatMap(([, warnings]) => warnings);
}

function whyUnscored({ participants }: ChosenSet, stopped: ReadonlyMap<string, string>): string {
  const unfinished = participants.map(({ definition }) => definition.name).filter((name) => stopped.has(name));
  return unfinished.length > 0 ? `${unfinished.join(", ")} did not finish` : "no system gave what its metrics need";
}

async function scoreTogether(plans: ReadonlyMap<string, ScorePlan>, { queue, cache }: BenchFlags) {
  const runner = queue === undefined ? undefined : await connectQueue(queue);
  return withProgress(async (context) => {
    const evaluations = new Map<string, EvaluateOptions>();
    for (const [name, plan] of plans) {
      const onProgress: typeof context.onProgress = (event) =>
        context.onProgress({ ...event, task: `${name}: ${event.task}` });
      evaluations.set(name, { ...(await listen(plan, { ...context, onProgress, runner })), ...context, runner });
    }
    const { resolveModule } = [...evaluations.values()][0]!;
    return evaluateTogether(evaluations, { ...context, runner, cache, resolveModule });
  }).finally(() => runner?.close());
}

export async function runBench(file: string, flags: BenchFlags): Promise<void> {
  const { out, limit, retry, dryRun } = flags;
  checkOutFolders(flags);
  await checkSuiteFolder(out);
  const open = await openSuite(file, { out, limit, aliases: agentAliases() });
  const { suite } = open;
  const scoring = await scoringFor(suite, flags);
  const sets: ChosenSet[] = [];
  for (const set of open.sets) sets.push(await chooseMetrics(set, scoring.choosing));
  const rehearsed = await rehearse(sets, scoring);
  const { aspects = {} } = suite;
  const metricsBySet = [...rehearsed].map(
    ([name, { selected }]) => [name, selected.map(({ metric }) => metric.id)] as const,
  );
  if (open.faults.length === 0) checkAspectChoices(aspects, new Map(metricsBySet));
  const plan = await withProgress((context) => planSuite({ ...open, sets }, { ...context, retry }), "Interrupted.");
  const alreadySaid = sayEarlyWarnings(sets, plan);

  if (dryRun && sets.length > 0)
    await (await import("./print-plan.ts")).printSuitePlan(plan, rehearsed, flags.format === "json");
  for (const fault of plan.faults.slice(0, -1)) say(`error: ${messageOf(fault)}`);
  if (plan.faults.length > 0) throw plan.faults.at(-1);
  if (rehearsed.size === 0) {
    throw new OptionError({
      file,
      problem: "no set can be scored",
      remedy: "Give a set references, or other metrics.",
    });
  }
  if (dryRun) return;
  // An address that is wrong is found now, and the connection is not left idle while the systems run.
  if (flags.queue !== undefined) await (await connectQueue(flags.queue)).close();

  const stopped = await withProgress((context) => runPlan(plan, context));
  const outputs = await collectOutputs(plan, stopped);
  const outputsOf = (chosen: ChosenSet) => {
    const { systems, warnings } = outputs.get(chosen.set.name)!;
    return { systems, warnings: [...warnings, ...idleWarnings(chosen)] };
  };
  const plans = await planSets(sets, outputsOf, scoring, async () => {});
  const unscored = [...rehearsed.keys()].filter((name) => !plans.has(name));
  for (const name of unscored) {
    sayWarnings(unsaid(outputs.get(name)!.warnings, alreadySaid), name);
    say(`error: ${name} is not scored, since no system gave what its metrics need.`);
  }
  if (plans.size === 0)
    throw new SystemError({ problem: "there is nothing to report", remedy: "The reasons are above." });

  const runs = await scoreTogether(plans, flags);
  const reasons = sets
    .filter(({ set }) => !runs.has(set.name))
    .map((chosen) => [chosen.set.name, whyUnscored(chosen, stopped)]);
  const scored = { runs, systems: suite.systems.map(({ name }) => name), aspects };
  await deliverSuite(
    { ...scored, ...(reasons.length > 0 && { unscored: Object.fromEntries(reasons) }) },
    flags,
    alreadySaid,
  );
  for (const [name, reason] of stopped) say(`error: ${name} did not finish: ${reason} The same command carries on.`);
  if (stopped.size > 0 || unscored.length > 0) process.exitCode = EXIT.couldNotRun;
}
