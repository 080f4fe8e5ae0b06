/** `report` of a suite's folder, or of stored runs that are each a set. */
import { join, resolve, sep } from "node:path";
import { OptionError, type Run } from "@openstbench/core";
import { readRun } from "@openstbench/engine";
import { loadPlugins } from "../catalogue/plugins.ts";
import { finderWith } from "../catalogue/stored.ts";
import { deliverStoredSuite } from "./deliver-suite.ts";
import { statisticsOf } from "./flags.ts";
import { shardRefusal } from "./gate.ts";
import { folderOfRun, type StoredFlags } from "./stored-runs.ts";
import { isSetName, readSuiteIndex } from "./suite-folder.ts";
import { say } from "./terminal.ts";

/** Statistics and gates are each of one set. `instead` is such a set's folder. */
function refuseFlagsOfOneRun(flags: StoredFlags, instead: string): void {
  const { metrics, require, notWorseThan } = flags;
  const ofOneRun = Object.entries({ metrics, ...statisticsOf(flags), require, notWorseThan });
  const [name] = ofOneRun.find(([, value]) => value !== undefined) ?? [];
  if (name === undefined) return;
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  throw new OptionError({
    problem: `${flag} is for the run of one set, and this is a report over several`,
    remedy: `Give ${flag} with one set's folder, such as ${instead}.`,
  });
}

async function readSets(pathsBySet: readonly (readonly [string, string])[], flags: StoredFlags) {
  refuseFlagsOfOneRun(flags, pathsBySet[0]![1]);
  const findMetric = finderWith(await loadPlugins(flags.plugin));
  const runs = new Map<string, Run>();
  for (const [set, path] of pathsBySet) {
    const run = await readRun(path, { findMetric });
    if (run.result.shard) throw shardRefusal(path);
    runs.set(set, run);
  }
  return runs;
}

export async function reportSuite(folder: string, flags: StoredFlags): Promise<void> {
  const { sets, ...index } = await readSuiteIndex(folder);
  const pathsBySet = sets.map((set) => [set, join(folder, set)] as const);
  await deliverStoredSuite({ runs: await readSets(pathsBySet, flags), ...index }, flags);
}

/** Each folder's name, with as many of its parents' before it as make the names differ and fit to be folders again. */
function setNames(paths: readonly string[]): string[] {
  const parts = paths.map((path) => resolve(folderOfRun(path)).split(sep).filter(Boolean));
  for (let depth = 1; parts.some(({ length }) => length >= depth); depth++) {
    const names = parts.map((each) => each.slice(-depth).join("-"));
    // Some file systems ignore case.
    if (names.every(isSetName) && new Set(names.map((name) => name.toLowerCase())).size === names.length) return names;
  }
  throw new OptionError({
    problem: `the sets cannot be named after their folders (${paths.join(", ")})`,
    remedy: "Give each run once, in a folder with a name of its own.",
  });
}

export async function reportAsSets(paths: readonly string[], flags: StoredFlags): Promise<void> {
  const pathsBySet = setNames(paths).map((set, place) => [set, paths[place]!] as const);
  const runs = await readSets(pathsBySet, flags);
  const systems = [...runs.values()].flatMap(({ result }) => result.systems.map(({ name }) => name));
  if (runs.size > 1 && new Set(systems).size === systems.length)
    say("warning: No system is in two sets. Systems are matched by name, as given with --hypothesis NAME=FILE.");
  await deliverStoredSuite({ runs, systems: [...new Set(systems)] }, flags);
}
