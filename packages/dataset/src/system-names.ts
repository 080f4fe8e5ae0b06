import { basename, dirname, parse, resolve, sep } from "node:path";
import { OptionError, type SampleField } from "@openstbench/core";
import { COLUMNS, groupedBy } from "@openstbench/core/internal";
import { statOf } from "./folder.ts";
import type { GivenInput } from "./inputs.ts";
import { STANDARD_INPUT } from "./text-file.ts";
import { quote } from "./wording.ts";

export type GivenOutput = GivenInput & {
  /** A log, or a text that was cut into sentences. These are named together, and never take a name that is in use. */
  readonly isRecorded?: boolean;
  /** A log of text output, which is a hypothesis as well as a trace. */
  readonly hasText?: boolean;
  /** Speech for whole recordings, which is a clip as well as a trace. */
  readonly hasTrack?: boolean;
};

/** The name of a system that nothing else names. */
export const DEFAULT_NAME = "system";

const shown = (name: string) => (name === STANDARD_INPUT ? "stdin" : name);
const stemOfFile = (path: string) => parse(path.replace(/\.gz$/i, "")).name;
const fileNames = (paths: readonly string[]) => paths.map((path) => basename(path));

/** The first list of names in which all differ from each other and from those that are `taken`. */
function firstDistinct(candidates: readonly (readonly string[])[], taken: readonly string[] = []): string[] {
  const isFree = (name: string) => name !== "" && !taken.includes(name);
  const distinct = candidates.find((names) => names.every(isFree) && new Set(names).size === names.length);
  if (distinct !== undefined) return distinct.map(shown);
  throw new OptionError({
    problem: "the same file is given for two systems",
    remedy: "Give it once, or name each: NAME=FILE.",
  });
}

/** The shortest names that tell paths apart: their stems, their file names, or the folders in which they differ. */
export function namesOfPaths(paths: readonly string[]): string[] {
  const stems = paths.map((path) => (statOf(path)?.isDirectory() ? basename(resolve(path)) : stemOfFile(path)));
  const parts = paths.map((path) => resolve(path).split(sep));
  const isShared = (part: string) => parts.every((own) => own.includes(part));
  const differences = parts.map((own) => own.filter((part) => !isShared(part)).join("/"));
  return firstDistinct([stems, fileNames(paths), differences, paths]);
}

/** Tools give every log the same file name, so a log with such a name is named after its folder. */
function nameOfLog(path: string): string {
  const stem = shown(stemOfFile(path));
  return (/^(instances|metrics|log)\b/.test(stem) && basename(dirname(resolve(path)))) || stem;
}

function namesAfterFiles(outputs: readonly GivenOutput[], taken: readonly string[]): string[] {
  const paths = outputs.flatMap(({ input }) => (typeof input === "string" ? input : []));
  if (outputs[0]!.isRecorded) return firstDistinct([paths.map(nameOfLog), fileNames(paths), paths], taken);
  const fromPaths = namesOfPaths(paths);
  const numbered = (index: number) => (outputs.length === 1 ? DEFAULT_NAME : `${DEFAULT_NAME}-${index + 1}`);
  return outputs.map(({ input }, index) => (typeof input === "string" ? fromPaths.shift()! : numbered(index)));
}

const suppliedBy = ({ field, hasText, hasTrack }: GivenOutput): SampleField[] =>
  hasText ? [field.name, "hypothesis"] : hasTrack ? [field.name, "targetAudio"] : [field.name];

/**
 * Says which system each output belongs to, given the fields that the `existing` systems have. Unnamed outputs join
 * the only system there is, if that gives it no field twice. Otherwise each is named after its file.
 */
export function nameOutputs(
  outputs: readonly GivenOutput[],
  existing: ReadonlyMap<string, readonly SampleField[]>,
): Map<GivenOutput, string> {
  const systems = new Map(existing);
  const names = new Map<GivenOutput, string>();
  const assign = (output: GivenOutput, name: string) => {
    const fields = systems.get(name) ?? [];
    const twice = fields.find((field) => field === output.field.name || (output.hasTrack && field === "targetAudio"));
    if (twice !== undefined) {
      const problem = `the system ${quote(name)} has two inputs for ${COLUMNS[twice]}`;
      throw new OptionError({ problem, remedy: "Give each system its own name, as in NAME=FILE." });
    }
    systems.set(name, [...fields, ...suppliedBy(output)]);
    names.set(output, name);
  };
  for (const output of outputs) if (output.name) assign(output, output.name);

  const unnamed = outputs.filter(({ name }) => !name);
  for (const rivals of groupedBy(unnamed, ({ field, isRecorded }) => isRecorded ?? field).values()) {
    const taken = [...systems.keys()];
    const fields = [...[...systems.values()].flat(), ...rivals.flatMap(suppliedBy)];
    const areOne = taken.length <= 1 && new Set(fields).size === fields.length;
    const own = namesAfterFiles(rivals, areOne ? [] : taken);
    for (const [index, output] of rivals.entries()) assign(output, areOne ? (taken[0] ?? own[0]!) : own[index]!);
  }
  return names;
}
