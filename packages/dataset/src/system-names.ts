import { basename, parse, resolve, sep } from "node:path";
import { OptionError } from "@openstbench/core";
import type { FieldColumn } from "./draft.ts";
import { statOf } from "./folder.ts";
import type { NamedInput } from "./inputs.ts";
import { STANDARD_INPUT } from "./text-file.ts";
import { quote } from "./wording.ts";

export type Output = NamedInput<unknown> & { readonly column: FieldColumn };

/** The name of a system that nothing else names. */
export const DEFAULT_NAME = "system";

/** The shortest names that tell paths apart: their stems, their file names, or the folders in which they differ. */
export function namesOfPaths(paths: readonly string[]): string[] {
  const stems = paths.map((path) =>
    statOf(path)?.isDirectory() ? basename(resolve(path)) : parse(path.replace(/\.gz$/i, "")).name,
  );
  const parts = paths.map((path) => resolve(path).split(sep));
  const isShared = (part: string) => parts.every((own) => own.includes(part));
  const differences = parts.map((own) => own.filter((part) => !isShared(part)).join("/"));
  const candidates = [stems, paths.map((path) => basename(path)), differences, paths];
  const distinct = candidates.find((names) => !names.includes("") && new Set(names).size === paths.length);
  if (distinct !== undefined) return distinct.map((name) => (name === STANDARD_INPUT ? "stdin" : name));
  throw new OptionError({
    problem: "the same file is given for two systems",
    remedy: "Give it once, or name each: NAME=FILE.",
  });
}

/**
 * Says which system each output belongs to. An unnamed one joins the only system there is, if that lacks its kind of
 * output and no other unnamed one could; otherwise it is named after its file.
 */
export function nameOutputs(
  outputs: readonly Output[],
  existing: ReadonlyMap<string, readonly FieldColumn[]>,
): Map<Output, string> {
  const systems = new Map([...existing].map(([name, columns]) => [name, [...columns]]));
  const names = new Map<Output, string>();
  const assign = (output: Output, name: string) => {
    const columns = systems.get(name) ?? [];
    if (columns.includes(output.column)) {
      const remedy = "Give each system its own name, as in NAME=FILE.";
      throw new OptionError({ problem: `the system ${quote(name)} has two inputs for ${output.column}`, remedy });
    }
    systems.set(name, [...columns, output.column]);
    names.set(output, name);
  };
  for (const output of outputs) if (output.name) assign(output, output.name);

  for (const column of new Set(outputs.map((output) => output.column))) {
    const unnamed = outputs.filter((output) => output.column === column && !output.name);
    const [only] = systems.size === 1 ? systems : [];
    if (unnamed.length === 1 && only && !only[1].includes(column)) {
      assign(unnamed[0]!, only[0]);
      continue;
    }
    const fromPaths = namesOfPaths(unnamed.flatMap(({ input }) => (typeof input === "string" ? input : [])));
    for (const [index, output] of unnamed.entries()) {
      const numbered = unnamed.length === 1 ? DEFAULT_NAME : `${DEFAULT_NAME}-${index + 1}`;
      assign(output, typeof output.input === "string" ? fromPaths.shift()! : numbered);
    }
  }
  return new Map(outputs.map((output) => [output, names.get(output)!]));
}
