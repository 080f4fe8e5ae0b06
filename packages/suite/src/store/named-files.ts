// The files that a system's command line leads to, as far as its words tell.
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashFile } from "@openstbench/core/internal/node";
import { scriptDigest } from "@openstbench/streaming/internal";
import { pathFrom } from "../file/read-suite.ts";
import { isPath, SCRIPT } from "../systems/program.ts";
import { inlineScriptsIn } from "../systems/shell.ts";

/** A larger file, such as a checkpoint, is known by its size and date. */
const LARGEST_HASHED_BYTES = 32_000_000;
const LARGEST_SCRIPT_BYTES = 1_000_000;

/** By a file's ending, or by the interpreter in its first line. */
const LANGUAGES = [
  ["python", /\.py$/i, /^#!.*\bpython/],
  ["javascript", /\.[cm]?[jt]s$/i, /^#!.*\b(node|tsx|bun|deno)\b/],
  ["shell", /\.(ba|z)?sh$/i, /^#!.*\b(ba|da|z|k)?sh\b/],
] as const;

/** A word that may be a file's path. The file need not exist, since it may come later. */
export type NamedFile = { readonly name: string; readonly path: string };

/** Nothing where there is no file. */
export function stampOf(path: string): string | undefined {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : undefined;
}

const sizeOf = (path: string) => Number.parseInt(stampOf(path) ?? "", 10);

function scriptAt(path: string) {
  let code: string;
  try {
    code = sizeOf(path) <= LARGEST_SCRIPT_BYTES ? readFileSync(path, "utf8") : "";
  } catch {
    return undefined;
  }
  const language = LANGUAGES.find(([, ending, firstLine]) => ending.test(path) || firstLine.test(code))?.[0];
  return code && language ? { code, language } : undefined;
}

/** Code is never taken for something that the system writes. */
export const isCode = ({ name, path }: NamedFile): boolean => SCRIPT.test(name) || scriptAt(path) !== undefined;

const wordsOf = (shellScript: string) => shellScript.replace(/^\s*#.*/gm, "").split(/[\s"'`;|&()<>]+/);

/** Each word, the value of each `name=value`, and the files of Python's `-m MODULE`. */
const namesIn = (words: readonly string[]): string[] =>
  words.flatMap((word, index) => {
    const module = words[index - 1] === "-m" ? word.replaceAll(".", "/") : undefined;
    return [word, word.replace(/^[^=]*=/, ""), ...(module ? [`${module}.py`, `${module}/__main__.py`] : [])];
  });

export function filesNamedIn(commandLine: readonly string[], folder: string): NamedFile[] {
  const [program = "", ...args] = commandLine;
  const names = new Set([
    ...(isPath(program) ? [program] : []),
    ...namesIn(args),
    ...inlineScriptsIn(commandLine).flatMap((script) => namesIn(wordsOf(script))),
  ]);
  const read = new Set<string>();
  for (const name of names) {
    const path = pathFrom(folder, name);
    const script = read.has(path) ? undefined : scriptAt(path);
    read.add(path);
    if (script?.language !== "shell") continue;
    // A wrapper finds its neighbours as in "$(dirname "$0")/run.py" or "$HERE/run.py".
    for (const word of namesIn(wordsOf(script.code)))
      names.add(word).add(join(dirname(name), word.replace(/^\$\{?\w+\}?/, "")));
  }
  return [...names].map((name) => ({ name, path: pathFrom(folder, name) }));
}

/** By name, a digest of each that exists. A script's covers the modules that it imports when it is run in `folder`. */
export async function digestsOf(files: readonly NamedFile[], folder: string): Promise<Record<string, string>> {
  const digests: [string, string][] = [];
  for (const { name, path } of files) {
    const stamp = stampOf(path);
    if (stamp === undefined) continue;
    const language = scriptAt(path)?.language ?? "shell";
    const hash = () =>
      language === "shell" ? hashFile(path) : scriptDigest(path, { cwd: folder, isPython: language === "python" });
    digests.push([name, sizeOf(path) > LARGEST_HASHED_BYTES ? stamp : await hash().catch(() => stamp)]);
  }
  return Object.fromEntries(digests);
}
