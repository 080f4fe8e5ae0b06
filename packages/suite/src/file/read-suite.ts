import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { isRecord } from "@openstbench/core/internal";
import { readTextFile } from "@openstbench/dataset";
import { z } from "zod";
import { KINDS, type Kind, type Outline, outlineSchema, type SetKeys, type SystemKeys, setSchema } from "./schema.ts";
import { choicesFor, type KeyPath, YamlFile } from "./yaml-file.ts";

/** A named entry of the suite file. */
type Entry<Keys> = { readonly name: string; readonly keys: Keys; readonly place: { file: string; line: number } };

export type SuiteSet = Entry<SetKeys>;
export type SuiteSystem<Of extends Kind = Kind> = Entry<SystemKeys<Of>>;

export type Suite = Pick<Outline, "aspects"> & {
  readonly folder: string;
  readonly sets: readonly SuiteSet[];
  readonly systems: readonly SuiteSystem[];
  /** With paths resolved, as are the plugins. */
  readonly models: Readonly<Record<string, string>>;
  readonly plugins: readonly string[];
};

/** What else lies in the output folder. */
const TAKEN_NAMES = ["outputs", "figures", "report.html", "suite.json"];
const FOLDER_NAME = /^[\p{L}\p{N}]([\p{L}\p{N}\p{M} ._+@=,()-]{0,78}[\p{L}\p{N}\p{M}_+)])?$/u;

/** No shell reads the suite file, so `~` is expanded here. */
export const withHome = (word: string): string => word.replace(/^~(?=\/|$)/, homedir);

export const pathFrom = (folder: string, path: string): string => resolve(folder, withHome(path));

/** The keys of the object that lies at `path` within a schema. */
function keysIn(schema: unknown, path: KeyPath): string[] {
  if (schema instanceof z.ZodOptional) return keysIn(schema.unwrap(), path);
  if (schema instanceof z.ZodRecord) return keysIn(schema.valueType, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  if (path.length > 0) return keysIn(schema.shape[path[0] as string], path.slice(1));
  return Object.keys(schema.shape).filter((key) => key !== "$schema");
}

const parse = <Schema extends z.ZodType>(yaml: YamlFile, path: KeyPath, schema: Schema) =>
  yaml.parse(path, schema, (inner) => keysIn(schema, inner));

function namesIn(yaml: YamlFile, section: string): string[] {
  const names = yaml.namesIn([section]);
  if (names.length === 0) throw yaml.fault([section], `there are no ${section}`, "Add at least one.");
  return names;
}

function readSets(yaml: YamlFile): SuiteSet[] {
  // Some file systems do not tell upper from lower case.
  const folders = [...TAKEN_NAMES];
  return namesIn(yaml, "sets").map((name) => {
    const at = ["sets", name];
    if (!FOLDER_NAME.test(name) || folders.includes(name.toLowerCase())) {
      const remedy = `Use letters, digits, - and _, and none of ${folders.join(", ")}.`;
      throw yaml.fault(at, `a set's name is that of its folder, which "${name}" cannot be`, remedy);
    }
    folders.push(name.toLowerCase());
    return { name, keys: parse(yaml, at, setSchema), place: yaml.placeOf(at) };
  });
}

function readSystem(yaml: YamlFile, name: string, setNames: readonly string[]): SuiteSystem {
  const at = ["systems", name];
  const value = yaml.valueAt(at);
  const given = isRecord(value) ? Object.keys(value) : [];
  const kinds = given.filter((key): key is Kind => Object.hasOwn(KINDS, key));
  if (name.trim() === "") throw yaml.fault(at, "a system has no name", "Give it one.");
  const namesake = yaml.namesIn(["systems"]).find((other) => other.toLowerCase() === name.toLowerCase());
  if (namesake !== name) throw yaml.fault(at, `only case tells "${name}" from "${namesake}"`, "Rename one.");
  if (kinds.length !== 1) {
    const problem = `the system "${name}" ${kinds.length === 0 ? "has no kind" : `is both ${kinds.join(" and ")}`}`;
    throw yaml.fault(at, problem, `Give it one key for that. ${choicesFor(given[0] ?? "", Object.keys(KINDS))}`);
  }
  const keys: SystemKeys = parse(yaml, at, KINDS[kinds[0]!]);
  const named = "outputs" in keys ? Object.keys(keys.outputs) : (keys.sets ?? []);
  const unknown = named.find((set) => !setNames.includes(set));
  if (unknown !== undefined) {
    const within = "outputs" in keys ? ["outputs", unknown] : ["sets"];
    throw yaml.fault([...at, ...within], `there is no set "${unknown}"`, choicesFor(unknown, setNames));
  }
  return { name, keys, place: yaml.placeOf(at) };
}

/** Reads and checks a suite file. Nothing that it names is opened yet. */
export async function readSuite(file: string): Promise<Suite> {
  const yaml = new YamlFile(file, await readTextFile(file));
  const { models = {}, plugins = [], aspects } = parse(yaml, [], outlineSchema);
  const folder = dirname(resolve(file));
  const sets = readSets(yaml);
  const setNames = sets.map(({ name }) => name);
  // A model may also be a short name or a hub's id.
  const modelAt = (model: string) =>
    /^[.~]/.test(model) || existsSync(pathFrom(folder, model)) ? pathFrom(folder, model) : model;
  return {
    folder,
    sets,
    systems: namesIn(yaml, "systems").map((name) => readSystem(yaml, name, setNames)),
    models: Object.fromEntries(Object.entries(models).map(([role, model]) => [role, modelAt(model)])),
    plugins: plugins.map((plugin) => pathFrom(folder, plugin)),
    aspects,
  };
}
