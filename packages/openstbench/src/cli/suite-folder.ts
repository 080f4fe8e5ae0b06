/** A suite on disk: `suite.json`, and a stored run in a folder for each set that it names. */
import { readFile, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError, isOpenSTBenchError, OptionError } from "@openstbench/core";
import { isRecord, tryJson } from "@openstbench/core/internal";
import { type AspectChoices, assertAspectChoices } from "@openstbench/report/internal";

export const SUITE_FILE = "suite.json";
export const PAGE_FILE = "report.html";

const SUITE_FORMAT = 1;

/** The content of `suite.json`, less its format. */
export type SuiteIndex = {
  readonly sets: readonly string[];
  readonly systems: readonly string[];
  readonly aspects: AspectChoices;
  /** By name, why further sets have no run. */
  readonly unscored?: Readonly<Record<string, string>>;
};

export const suiteFileText = (index: SuiteIndex) => `${JSON.stringify({ format: SUITE_FORMAT, ...index }, null, 2)}\n`;

/** Whether a set of this name has a folder of its own directly inside the suite's. */
export const isSetName = (name: string) =>
  !/^[. ]*$|[/\\\0]/.test(name) && ![SUITE_FILE, PAGE_FILE, "result.json"].includes(name.toLowerCase());

/** The file's value, `null` if it is not JSON, or `undefined` if there is none to read. */
const valueIn = (file: string) =>
  readFile(file, "utf8").then(
    (text) => tryJson(text.replace(/^\uFEFF/, "")) ?? null,
    () => undefined,
  );

/** A user's own suite file may have the same name, but has no format. */
const isIndex = (value: unknown): value is Record<string, unknown> & { format: number } =>
  isRecord(value) && typeof value.format === "number";

/** Finds out before hours of work that storing a suite in `out` would replace a file of the user's. */
export async function checkSuiteFolder(out: string): Promise<void> {
  if ((await valueIn(join(out, "result.json"))) !== undefined) {
    const problem = "this folder holds the run of one set, whose page would be replaced";
    throw new OptionError({ file: out, problem, remedy: "Give --out another folder." });
  }
  const file = join(out, SUITE_FILE);
  const value = await valueIn(file);
  if (value === undefined || isIndex(value)) return;
  const problem = "this is not the index of a stored suite, and would be replaced by one";
  throw new OptionError({ file, problem, remedy: "Give --out another folder, or move the file." });
}

const isNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((name) => typeof name === "string") && new Set(value).size === value.length;

const isReasons = (value: unknown): value is Record<string, string> =>
  isRecord(value) && Object.values(value).every((reason) => typeof reason === "string");

/** The index in `folder`. Each set that it names is a folder inside that one. */
export async function readSuiteIndex(folder: string): Promise<SuiteIndex> {
  const file = join(folder, SUITE_FILE);
  const refusal = (
    problem: string,
    remedy = 'Run "openstbench bench" again, or give the sets\' folders with --as-sets.',
  ) => new InputError({ file, problem, remedy });
  const value = await valueIn(file);
  if (!isIndex(value)) throw refusal(value === undefined ? "it cannot be read" : "this is not a stored suite's index");
  const { format, sets, systems, aspects = {}, unscored } = value;
  if (format > SUITE_FORMAT) {
    throw refusal(`it has format ${format}, and this release reads up to ${SUITE_FORMAT}`, "Upgrade OpenSTBench.");
  }
  if (!isNames(sets) || sets.length === 0) throw refusal('"sets" is not a list of distinct names');
  if (!isNames(systems)) throw refusal('"systems" is not a list of distinct names');
  if (unscored !== undefined && !isReasons(unscored)) throw refusal('"unscored" is not a reason for each name');
  const home = await realpath(folder);
  for (const set of sets) {
    // A folder that is missing is reported when its run is read.
    const isInside = isSetName(set) && dirname(await realpath(join(home, set)).catch(() => join(home, set))) === home;
    if (!isInside) throw refusal(`the set ${JSON.stringify(set)} is not a folder beside this file`);
  }
  try {
    assertAspectChoices(aspects);
    return { sets, systems, aspects, unscored };
  } catch (error) {
    throw isOpenSTBenchError(error) ? refusal(error.fault.problem, error.fault.remedy) : error;
  }
}

/** The folder of the suite that a path names, by itself or by its `suite.json`. */
export async function suiteFolderAt(path: string): Promise<string | undefined> {
  if (basename(path) === SUITE_FILE) return dirname(path);
  const [suiteFile, resultFile] = [join(path, SUITE_FILE), join(path, "result.json")];
  const value = await valueIn(suiteFile);
  if (value === undefined) return undefined;
  if ((await valueIn(resultFile)) === undefined) return path;
  if (!isIndex(value)) return undefined;
  const problem = "this folder holds both a suite and a single run";
  throw new OptionError({ file: path, problem, remedy: `Give ${suiteFile} or ${resultFile}.` });
}
