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

/** Where `pnpm reference-data` puts what it fetches. */
export const referenceDataFolder = (...parts: string[]) =>
  resolve(process.env.OPENSTBENCH_DATA ?? workPath("reference-data"), ...parts);

/** A file of the reference data, whose licences keep it out of the repository. For parity checks and benchmarks. */
export function referenceDataPath(...parts: string[]): string {
  const path = referenceDataFolder(...parts);
  if (existsSync(path)) return path;
  throw new Error(`${path} is missing. Fetch it with \`pnpm reference-data\`.`);
}
