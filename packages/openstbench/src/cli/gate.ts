import { resolve } from "node:path";
import { type Comparison, OptionError, type Result, type Run } from "@openstbench/core";
import { counted, hasVerdicts, isSignificant } from "@openstbench/core/internal";
import { checkComparable, compareRuns, readRun } from "@openstbench/engine";
import { type Change, changesSince } from "@openstbench/engine/internal";
import { idOfName, type Plugins } from "../catalogue/find.ts";
import { finderWith } from "../catalogue/stored.ts";
import { pick } from "../pick.ts";
import type { ResultFlags, StatisticsFlags } from "./flags.ts";
import { isRounding, type Miss, missedRequirements } from "./requirements.ts";
import { say } from "./terminal.ts";

export type Gate = {
  /** Refuses, before the work, a run that could not be set against the stored one. */
  checkAhead(evaluation: Parameters<typeof checkComparable>[1]): Promise<void>;
  /** Likewise, for the settings that come with the data, by a run of some of the metrics on data like the real. */
  checkSignatures(run: Run): Promise<void>;
  missesOf(run: Run): Promise<Miss[]>;
};

/** What a run will hold, known before it starts. */
type Outline = {
  readonly systems: readonly string[];
  readonly metrics: readonly string[];
  readonly plugins: Plugins;
  /** The gate will be opened again for the real run, and warns then. */
  readonly isRehearsal?: boolean;
};

export const shardRefusal = (file: string) =>
  new OptionError({
    file,
    problem: "this is one shard of a run",
    remedy: 'Join the shards with "openstbench merge" first.',
  });

function onlySystem({ result, samples }: Run, system: string): Run {
  return {
    result: { ...result, systems: result.systems.filter(({ name }) => name === system), warnings: [] },
    samples: samples.filter((record) => record.system === system),
  };
}

function missOfComparison(comparison: Comparison, { result }: Run, system: string): Miss[] {
  const { metric, difference, p, noTest } = comparison;
  if (isRounding(difference, result.systems[0]!.scores[metric]?.value ?? 0)) return [];
  const isWorse = result.metrics[metric]!.better === "higher" ? difference < 0 : difference > 0;
  if (!isWorse || (p !== null && !isSignificant(comparison))) return [];
  const evidence = p === null ? `and no test can put that down to chance: ${noTest}` : `p = ${p.toPrecision(2)}`;
  return [
    { message: `${system} is worse than the stored run: ${metric} moved by ${difference.toPrecision(4)}, ${evidence}` },
  ];
}

/** With too few talks for a test, the samples decide. With a few, a large loss can pass, and must not do so in silence. */
function missOfChange({ comparison, bySample }: Change, run: Run, system: string): Miss[] {
  if (comparison === undefined) return [];
  const ofSamples = bySample && missOfComparison(bySample, run, system);
  if (comparison.p === null && ofSamples) return ofSamples;
  const misses = missOfComparison(comparison, run, system);
  if (misses.length === 0 && ofSamples?.length) {
    const moved = `${comparison.metric} of ${system} moved by ${comparison.difference.toPrecision(4)}`;
    const least = comparison.smallestDetectable!.toPrecision(4);
    say(
      `warning: ${moved} and passes, as these groups can show no less than ${least}. With --resample-by sample it fails.`,
    );
  }
  return misses;
}

/** An output that is gone is a regression by itself, however little it moves the score. */
function missOfLostSamples({ metric, lost }: Change, { result }: Run, system: string): Miss[] {
  if (lost.length === 0) return [];
  const message = `${system} has no ${metric} for ${counted(lost.length, "sample")} that the stored run answered, such as ${lost[0]!.id}`;
  return [{ message, undecided: result.systems[0]!.scores[metric]?.failed }];
}

async function storedRunGate(path: string, outline: Outline, flags: StatisticsFlags): Promise<Gate> {
  const findMetric = finderWith(outline.plugins);
  const stored = await readRun(path, { findMetric });
  if (stored.result.shard) throw shardRefusal(path);
  const storedNames = stored.result.systems.map(({ name }) => name);
  const counterpartOf = (system: string) =>
    storedNames.length === 1 ? storedNames[0] : storedNames.find((it) => it === system);
  const unmatched = outline.systems.find((system) => counterpartOf(system) === undefined);
  if (unmatched !== undefined) {
    throw new OptionError({
      file: path,
      problem: `it has no system "${unmatched}"`,
      remedy: `Name yours as one of ${storedNames.join(", ")}.`,
    });
  }
  const metrics = outline.metrics.filter((id) => Object.hasOwn(stored.result.metrics, id));
  // A gate with nothing to test against would always pass.
  for (const { name, scores } of stored.result.systems) {
    const valued = Object.keys(scores).filter((id) => scores[id]!.value !== null);
    if (!outline.systems.some((it) => counterpartOf(it) === name) || metrics.some((id) => valued.includes(id)))
      continue;
    const remedy = valued.length > 0 ? `Ask for some of ${valued.join(", ")}.` : "Score that run again.";
    throw new OptionError({ file: path, problem: `its "${name}" has a score in none of this run's metrics`, remedy });
  }

  const unchecked = Object.keys(stored.result.metrics).filter((id) => !metrics.includes(id));
  if (unchecked.length > 0 && !outline.isRehearsal)
    say(`warning: --not-worse-than leaves out ${unchecked.join(", ")}, which this run lacks.`);

  const storedSelf = (system: string) => onlySystem(stored, counterpartOf(system)!);
  const checkAhead: Gate["checkAhead"] = async (evaluation) => {
    for (const system of evaluation.systems) {
      const alone = {
        ...evaluation,
        systems: [system],
        baseline: undefined,
        groupBy: undefined,
        resampleBy: undefined,
      };
      await checkComparable(storedSelf(system.name), alone);
    }
  };
  const checkSignatures: Gate["checkSignatures"] = async (run) => {
    const shared = metrics.filter((id) => Object.hasOwn(run.result.metrics, id));
    for (const system of shared.length > 0 ? outline.systems : []) {
      await changesSince(storedSelf(system), onlySystem(run, system), { findMetric, metrics: shared, draws: 0 });
    }
  };
  const missesOf: Gate["missesOf"] = async (run) => {
    const options = { findMetric, metrics, ...pick(flags, ["test", "resampleBy", "draws", "seed"]) };
    const misses: Miss[] = [];
    for (const system of outline.systems) {
      const after = onlySystem(run, system);
      const changes = await changesSince(storedSelf(system), after, options);
      misses.push(
        ...changes.flatMap((change) => missOfChange(change, after, system)),
        ...changes.flatMap((change) => missOfLostSamples(change, after, system)),
        ...metrics
          .filter((id) => !changes.some(({ metric }) => metric === id))
          .map((id) => ({ message: `${id} cannot be tested without its --plugin`, undecided: true })),
      );
    }
    return misses;
  };
  return { checkAhead, checkSignatures, missesOf };
}

/** A run that was stored without its coverage gets that from its samples. */
async function resultWithCoverage(run: Run, plugins: Plugins): Promise<Result> {
  if (hasVerdicts(run.result)) return run.result;
  return (await compareRuns([{ ...run, label: "" }], { findMetric: finderWith(plugins), draws: 0 })).result;
}

const isIn = (run: string, folder: string) => [resolve(folder), resolve(folder, "result.json")].includes(resolve(run));

/** Checks the gate's own flags, so that a mistake in them shows before the work and not after it. */
export async function openGate(flags: ResultFlags, outline: Outline): Promise<Gate> {
  const requirements = await Promise.all(
    (flags.require ?? []).map(async (it) => ({ ...it, metric: await idOfName(it.metric, outline.plugins) })),
  );
  for (const { system, metric } of requirements) {
    const refuse = (what: string, choices: readonly string[]) =>
      new OptionError({
        problem: `--require names ${what}, which this run lacks`,
        remedy: `Choose from ${choices.join(", ")}.`,
      });
    if (!outline.metrics.includes(metric)) throw refuse(`the metric "${metric}"`, outline.metrics);
    if (system !== undefined && !outline.systems.includes(system))
      throw refuse(`the system "${system}"`, outline.systems);
  }
  if (flags.notWorseThan !== undefined && flags.out !== undefined && isIn(flags.notWorseThan, flags.out)) {
    const remedy = "Store the new run elsewhere, or a run that fails becomes the next one's baseline.";
    throw new OptionError({ file: flags.out, problem: "--out would replace the run of --not-worse-than", remedy });
  }
  const againstStored =
    flags.notWorseThan === undefined ? undefined : await storedRunGate(flags.notWorseThan, outline, flags);
  return {
    checkAhead: async (evaluation) => againstStored?.checkAhead(evaluation),
    checkSignatures: async (run) => againstStored?.checkSignatures(run),
    missesOf: async (run) => [
      ...(requirements.length > 0
        ? missedRequirements(await resultWithCoverage(run, outline.plugins), requirements)
        : []),
      ...((await againstStored?.missesOf(run)) ?? []),
    ],
  };
}
