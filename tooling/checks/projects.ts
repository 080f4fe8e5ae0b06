/** Empty projects outside the repository, into which packed tarballs are installed as a user's would be. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { packForProject, tarballIn } from "../pack.ts";
import { PACKAGES, type Package } from "../workspace.ts";
import { installLine } from "./install-guide.ts";

/** The script that runs the tests must not lend its settings, or its way to find modules, to a user's project. */
export const USER_ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_PATH|NODE_OPTIONS|npm_(package|lifecycle)_.*)$/.test(name)),
);

/** Gives standard output, or throws with all that the program printed. */
export function runIn(cwd: string, [program, ...args]: readonly string[], extraEnvironment = {}): string {
  const env = { ...USER_ENVIRONMENT, ...extraEnvironment };
  const { status, stdout, stderr, error } = spawnSync(program!, args, { cwd, env, encoding: "utf8" });
  if (status === 0) return stdout;
  throw new Error(`${program} ${args.join(" ")} ended with ${error ?? status}\n${stdout}${stderr}`);
}

/** Runs a module with an empty PATH, so with no ffmpeg and no Python, and gives the JSON that it prints. */
export function runModule(project: string, code: string): unknown {
  writeFileSync(join(project, "main.mjs"), code);
  return JSON.parse(runIn(project, [process.execPath, "main.mjs"], { PATH: "" }));
}

/** A folder that lasts until the end of the test file. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-install-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function emptyProject(folder: string, dependencies = {}): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  return folder;
}

const QUIETLY = ["--prefer-offline", "--no-audit", "--no-fund"];

/** Installs tools from the registry, into a new project. */
export function installWithNpm(folder: string, tools: readonly string[]): void {
  runIn(emptyProject(folder), ["npm", "install", ...QUIETLY, ...tools]);
}

/** The guide's route for npm: the packages' tarballs in `vendor`, and its install line. `tools` come from the registry. */
export function projectWith(folder: string, packages: readonly Package[], tools: readonly string[] = []): void {
  packForProject(packages, join(emptyProject(folder), "vendor"));
  runIn(folder, ["sh", "-c", [installLine("npm"), ...QUIETLY, ...tools].join(" ")]);
}

/**
 * Gives each package a project of its own under `folder`. One pnpm install serves them all, links ONNX Runtime once,
 * and with nothing hoisted lets a package see only what it declares.
 */
export function installEachAlone(folder: string, tarballs: string): void {
  const source = (each: Package) => `file:${tarballIn(tarballs, each)}`;
  const overrides = Object.fromEntries(PACKAGES.map((each) => [each.manifest.name, source(each)]));
  emptyProject(folder);
  for (const each of PACKAGES) emptyProject(join(folder, each.folder), { [each.manifest.name]: source(each) });
  writeFileSync(join(folder, "pnpm-workspace.yaml"), JSON.stringify({ packages: ["*"], hoist: false, overrides }));
  runIn(folder, ["pnpm", "install", "--prefer-offline", "--ignore-scripts", "--no-frozen-lockfile"]);
}

export function filesUnder(folder: string): { name: string; bytes: number }[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) => {
    const status = statSync(join(folder, name));
    return status.isFile() ? [{ name, bytes: status.size }] : [];
  });
}
