import { basename, dirname, join, resolve } from "node:path";
import { InputError, isOpenSTBenchError, OptionError, type Result, type Run } from "@openstbench/core";
import { BY_SAMPLE, hasVerdicts } from "@openstbench/core/internal";
import { compareRuns, type LabelledRun, mergeShards, readRun } from "@openstbench/engine";
import { idOfName, type Plugins } from "../catalogue/find.ts";
import { loadPlugins } from "../catalogue/plugins.ts";
import { finderWith } from "../catalogue/stored.ts";
import { checkOutFolders, deliver } from "./deliver.ts";
import { type ResultFlags, statisticsOf } from "./flags.ts";
import { openGate, shardRefusal } from "./gate.ts";
import { readSuiteIndex, suiteFolderAt } from "./suite-folder.ts";
import { say } from "./terminal.ts";

type Combine = (runs: readonly LabelledRun[], flags: ResultFlags, plugins: Plugins) => Promise<Run>;

export type StoredFlags = ResultFlags & { readonly asSets?: boolean };

export const folderOfRun = (path: string) => (basename(path) === "result.json" ? dirname(path) : path);

/** A run is known by its folder's name, or by its path where names repeat. */
async function readRuns(paths: readonly string[], plugins: Plugins): Promise<LabelledRun[]> {
  const folders = paths.map(folderOfRun);
  const names = folders.map((folder) => basename(resolve(folder)));
  const labels = new Set(names).size === names.length ? names : folders;
  const runs: LabelledRun[] = [];
  for (const [index, path] of paths.entries()) {
    runs.push({ ...(await readRun(path, { findMetric: finderWith(plugins) })), label: labels[index]! });
  }
  return runs;
}

/** The engine's remedy for runs of different sets cannot name a flag. */
function pointToSets(error: unknown): never {
  if (!isOpenSTBenchError(error) || !error.fault.remedy.includes("same test set")) throw error;
  const remedy = `${error.fault.remedy} For one report over different sets, use "openstbench report --as-sets".`;
  throw new InputError({ ...error.fault, remedy }, { cause: error });
}

const compare: Combine = async (runs, flags, plugins) => {
  const shard = runs.find(({ result }) => result.shard);
  if (shard) throw shardRefusal(shard.label);
  const metrics = flags.metrics && (await Promise.all(flags.metrics.map((name) => idOfName(name, plugins))));
  return compareRuns(runs, { ...statisticsOf(flags), metrics, findMetric: finderWith(plugins) }).catch(pointToSets);
};

/** The flags, with what a run was scored with in the place of those that are not given. */
function asScored(flags: ResultFlags, { resampling, comparisons, systems }: Result): ResultFlags {
  const { baseline, test } = comparisons[0] ?? {};
  const holm = comparisons.some(({ pHolm }) => pHolm !== undefined);
  const groupBy = Object.keys(systems[0]!.groups.at(-1)?.by ?? {});
  // A run that records its unit brings it along by itself, and one that does not drew samples.
  const resampleBy = resampling?.by === undefined ? BY_SAMPLE : undefined;
  return { draws: resampling?.draws, seed: resampling?.seed, baseline, test, holm, groupBy, resampleBy, ...flags };
}

const COMBINE = {
  compare,
  async report(runs, flags, plugins) {
    const asksForMore = [flags.metrics, ...Object.values(statisticsOf(flags))].some((value) => value !== undefined);
    const first = runs[0]!;
    if (runs.length > 1 || first.result.shard) return compare(runs, flags, plugins);
    if (asksForMore) return compare(runs, asScored(flags, first.result), plugins);
    if (!hasVerdicts(first.result) && first.result.systems.length > 1) {
      say('note: this run was stored without ranks. "openstbench compare" of it alone works them out.');
    }
    return first;
  },
  merge: (runs, flags, plugins) =>
    mergeShards(runs, { ...statisticsOf(asScored(flags, runs[0]!.result)), findMetric: finderWith(plugins) }),
} satisfies Record<string, Combine>;

export type StoredCommand = keyof typeof COMBINE;

async function refuseSuite(folder: string): Promise<never> {
  const { sets } = await readSuiteIndex(folder);
  throw new OptionError({
    file: folder,
    problem: "this is a suite, which holds a run for each of its sets",
    remedy: `Give one set's folder, such as ${join(folder, sets[0]!)}, or the suite alone to "openstbench report".`,
  });
}

export async function runStoredCommand(
  command: StoredCommand,
  paths: readonly string[],
  flags: StoredFlags,
): Promise<void> {
  checkOutFolders(flags);
  const suite = (await Promise.all(paths.map(suiteFolderAt))).find((folder) => folder !== undefined);
  if (suite !== undefined) {
    if (command !== "report" || paths.length > 1) return refuseSuite(suite);
    return (await import("./stored-suites.ts")).reportSuite(suite, flags);
  }
  if (flags.asSets) return (await import("./stored-suites.ts")).reportAsSets(paths, flags);
  const plugins = await loadPlugins(flags.plugin);
  const run = await COMBINE[command](await readRuns(paths, plugins), flags, plugins);
  const systems = run.result.systems.map(({ name }) => name);
  const gate = await openGate(flags, { systems, metrics: Object.keys(run.result.metrics), plugins });
  await deliver(run, flags, { gate, isStored: command !== "merge" });
}
