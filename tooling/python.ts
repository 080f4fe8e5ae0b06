import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, workPath } from "./paths.ts";

/**
 * The interpreter of a throwaway environment, made on first use from `tooling/python/<name>.txt` and then, without
 * their dependencies, the packages of `<name>.no-deps.txt`. There are several because the peers' pins clash.
 */
export function pythonFor(name: string): string {
  const folder = workPath("python", name);
  const python = join(folder, "bin", "python");
  const steps = [
    { file: repositoryPath("tooling/python", `${name}.txt`), flags: [] },
    { file: repositoryPath("tooling/python", `${name}.no-deps.txt`), flags: ["--no-deps", "--ignore-requires-python"] },
  ].filter(({ file }) => existsSync(file));
  if (steps.length === 0) throw new Error(`There is no tooling/python/${name}.txt.`);

  const wanted = steps.map(({ file }) => readFileSync(file, "utf8")).join("\n");
  const stamp = join(folder, "installed.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return python;

  const run = (program: string, args: string[]) => execFileSync(program, args, { stdio: ["ignore", 2, 2] });
  if (!existsSync(python)) run("python3", ["-m", "venv", folder]);
  for (const { file, flags } of steps) run(python, ["-m", "pip", "install", "--quiet", ...flags, "-r", file]);
  writeFileSync(stamp, wanted);
  return python;
}

/** Runs a script that reads one JSON value from standard input and prints one. */
export function askPython<Answer>(environment: string, script: string, question: unknown): Answer {
  const printed = execFileSync(pythonFor(environment), [script], {
    input: JSON.stringify(question),
    encoding: "utf8",
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: "1" },
    maxBuffer: 2 ** 30,
    stdio: ["pipe", "pipe", "inherit"],
  });
  return JSON.parse(printed) as Answer;
}
