import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const repositoryPath = (...parts: string[]) => join(fileURLToPath(new URL("..", import.meta.url)), ...parts);

/** The built command line. */
export const CLI = repositoryPath("packages/openstbench/dist/cli.js");

/** A real recording that tests may use, such as `librispeech-clips/…` or `multilingual-clips/…`. */
export const clipPath = (name: string) => repositoryPath("tooling/fixtures", name);

/** Where parity checks and benchmarks keep Python environments and large generated checkpoints between runs. */
export const workPath = (...parts: string[]) =>
  join(process.env.OPENSTBENCH_WORK ?? join(homedir(), ".cache", "openstbench-dev"), ...parts);

/** A file of the reference data, whose licences keep it out of the repository. For parity checks and benchmarks. */
export function referenceDataPath(...parts: string[]): string {
  const path = resolve(process.env.OPENSTBENCH_DATA ?? repositoryPath("..", "shared"), ...parts);
  if (existsSync(path)) return path;
  throw new Error(`${path} is missing. Set OPENSTBENCH_DATA to the folder that holds data/ and stand-ins/.`);
}
