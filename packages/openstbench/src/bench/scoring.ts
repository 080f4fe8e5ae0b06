// Plans the scoring of a suite's sets, as `score` would plan each.
import { join } from "node:path";
import { OptionError, type ResultWarning } from "@openstbench/core";
import { concerning, type SetOutputs } from "@openstbench/suite/internal";
import { statisticsOf } from "../cli/flags.ts";
import type { BenchFlags } from "../commands/bench.ts";
import { planScore, type ScorePlan } from "../score.ts";
import { allowedAmong, type Choosing, type ChosenSet } from "./set-metrics.ts";

export type Scoring = {
  readonly flags: BenchFlags;
  readonly choosing: Choosing;
  readonly pluginFiles: readonly string[];
};

/** Nothing for a set whose outputs allow none of its metrics. */
async function planSet(
  chosen: ChosenSet,
  { systems, warnings }: SetOutputs,
  { flags, choosing, pluginFiles }: Scoring,
) {
  const { name, keys } = chosen.set;
  const samples = systems.flatMap((system) => system.samples);
  const allowed = await allowedAmong(chosen.names, samples, choosing);
  if (allowed.size === 0) return undefined;
  const ids = [...allowed.values()].flat().flatMap(({ entry }) => [entry.id, entry.formOf]);
  const unmet = (keys.metrics ?? []).filter((metric) => !allowed.has(metric));
  const message = `No system gave what ${unmet.join(", ")} would score.`;
  return planScore({
    systems,
    warnings: unmet.length === 0 ? warnings : [...warnings, { code: "nothing-to-score", message }],
    ...choosing.settings,
    ...statisticsOf(flags),
    baseline: systems.find((system) => system.name === flags.baseline)?.name,
    groupBy: keys.group_by,
    resampleBy: keys.resample_by,
    metrics: [...allowed.keys()],
    metricOptions: Object.fromEntries(Object.entries(flags.set ?? {}).filter(([id]) => ids.includes(id))),
    plugins: pluginFiles,
    cache: flags.cache,
    clipFolder: join(flags.out, name, "clips"),
  });
}

/** A model or an option is meant for the whole suite, and is idle only if no set uses it. */
function acrossSets(plans: ReadonlyMap<string, ScorePlan>, { set = {} }: BenchFlags): Map<string, ScorePlan> {
  const all = [...plans.values()];
  const idle = Object.keys(set).find((id) => !all.some(({ context }) => context.settings.metricOptions?.[id]));
  if (idle !== undefined && all.length > 0) {
    throw new OptionError({
      problem: `options are given for "${idle}", which no set is scored by`,
      remedy: "Leave them out.",
    });
  }
  const holds = ({ code, message }: ResultWarning) =>
    code !== "unused-model" || all.every(({ evaluation }) => evaluation.warnings?.some((it) => it.message === message));
  const narrowed = ({ evaluation, ...plan }: ScorePlan) => ({
    ...plan,
    evaluation: { ...evaluation, warnings: evaluation.warnings?.filter(holds) },
  });
  return new Map([...plans].map(([name, plan]) => [name, narrowed(plan)]));
}

/** By set. `check` may refuse each plan, and its fault then names the set. */
export async function planSets(
  sets: readonly ChosenSet[],
  outputsOf: (chosen: ChosenSet) => SetOutputs,
  scoring: Scoring,
  check: (plan: ScorePlan) => Promise<void>,
): Promise<Map<string, ScorePlan>> {
  const plans = new Map<string, ScorePlan>();
  for (const chosen of sets) {
    await concerning(chosen.set, async () => {
      const plan = await planSet(chosen, outputsOf(chosen), scoring);
      if (plan === undefined) return;
      await check(plan);
      plans.set(chosen.set.name, plan);
    });
  }
  return acrossSets(plans, scoring.flags);
}
