// From a suite file to all that is known before any system runs.
import { join, resolve } from "node:path";
import { InputError, isOpenSTBenchError, type ResultWarning, type System } from "@openstbench/core";
import type { Entrant } from "./assignment.ts";
import { concerning } from "./faults.ts";
import { readSuite, type Suite, type SuiteSystem } from "./file/read-suite.ts";
import { Version } from "./store/version.ts";
import { liveSystemOf } from "./systems/kinds.ts";
import type { Aliases } from "./systems/streaming.ts";
import { loadStored, loadTestSet, type TestSet } from "./test-set.ts";

/** A system in one set: its stored outputs, or the means to run it. */
export type Participant = { readonly definition: SuiteSystem } & (
  | { readonly system: System; readonly warnings: readonly ResultWarning[] }
  | { readonly entrant: Entrant }
);

export type OpenSet = { readonly set: TestSet; readonly participants: readonly Participant[] };

export type OpenSuite = {
  readonly suite: Suite;
  readonly outputs: string;
  readonly sets: readonly OpenSet[];
  /** Why the other sets cannot be read. They are gathered, so that one call names all that is to mend. */
  readonly faults: readonly Error[];
};

type Opening = { readonly out: string; readonly limit?: number | undefined; readonly aliases?: Aliases };

async function entrantOf({ name, keys }: SuiteSystem, folder: string, outputs: string, aliases: Aliases | undefined) {
  if ("outputs" in keys) return undefined;
  const live = liveSystemOf(keys, folder, aliases);
  const definition = { ...(await live.identity()), version: keys.version };
  return {
    name,
    live,
    version: await Version.find(outputs, folder, { name, definition, commandLine: live.commandLine ?? [] }),
  };
}

/** Reads the file, its sets and its stored outputs. Nothing is run, and nothing is written in `out`. */
export async function openSuite(file: string, { out, limit, aliases }: Opening): Promise<OpenSuite> {
  const suite = await readSuite(file);
  const { folder } = suite;
  const outputs = join(resolve(out), "outputs");
  const entrants = new Map<SuiteSystem, Entrant | undefined>();
  for (const system of suite.systems) {
    entrants.set(system, await concerning(system, () => entrantOf(system, folder, outputs, aliases)));
  }
  const sets: OpenSet[] = [];
  const faults: Error[] = [];
  for (const entry of suite.sets) {
    const set = await concerning(entry, () => loadTestSet(entry, folder, limit)).catch((error) => {
      if (!isOpenSTBenchError(error)) throw error;
      faults.push(error);
    });
    if (!set) continue;
    const participants: Participant[] = [];
    for (const [definition, entrant] of entrants) {
      const { keys } = definition;
      if (!("outputs" in keys)) {
        if (keys.sets?.includes(set.name) ?? true) participants.push({ definition, entrant: entrant! });
      } else if (Object.hasOwn(keys.outputs, set.name)) {
        const stored = await concerning(definition, () => loadStored({ ...definition, keys }, set, folder));
        participants.push({ definition, ...stored });
      }
    }
    sets.push({ set, participants });
  }
  if (faults.length > 0 || sets.some(({ participants }) => participants.length > 0))
    return { suite, outputs, sets, faults };
  throw new InputError({ file, problem: "no system takes part in any set", remedy: "Name a set under outputs." });
}
