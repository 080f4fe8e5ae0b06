/** Empty projects outside the repository, into which packed tarballs are installed as a user's would be. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tarballIn } from "../pack.ts";
import { PACKAGES, type Package } from "../workspace.ts";

/** The script that runs the tests must not lend its settings, or its way to find modules, to a user's project. */
const USER_ENVIRONMENT = Object.fromEntries(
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
  writeFileSync(join(project, "main.js"), code);
  return JSON.parse(runIn(project, [process.execPath, "main.js"], { PATH: "" }));
}

export function emptyProject(folder: string, dependencies = {}): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", dependencies }));
  return folder;
}

/** The install line of docs/install.md. */
export function installWithNpm(folder: string, tarballs: string, packages: readonly Package[]): string {
  const files = packages.map((each) => tarballIn(tarballs, each));
  const quietly = ["--prefer-offline", "--no-audit", "--no-fund"];
  runIn(emptyProject(folder), ["npm", "install", ...quietly, ...files], { ONNXRUNTIME_NODE_INSTALL: "skip" });
  return folder;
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
