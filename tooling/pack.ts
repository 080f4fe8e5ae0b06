import { execFileSync } from "node:child_process";
import { join } from "node:path";
import "./native-pnpm.js";
import { repositoryPath } from "./paths.ts";
import type { Package } from "./workspace.ts";

/** By path, because the root and the umbrella share a name. */
export const filtersFor = (packages: readonly Package[]) =>
  packages.map(({ folder }) => `--filter=./packages/${folder}`);

export const tarballIn = (folder: string, { manifest: { name, version } }: Package) =>
  join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);

function runPack(packages: readonly Package[], folder: string, flags: readonly string[]): void {
  const args = [...filtersFor(packages), "pack", "--pack-destination", folder, ...flags];
  execFileSync("pnpm", args, { cwd: repositoryPath(), encoding: "utf8" });
}

/** Packs built packages as they would be published. */
export const packForRegistry = (packages: readonly Package[], folder: string) => runPack(packages, folder, []);

/** Packs built packages to be installed together, with none of them in a registry. */
export const packForProject = (packages: readonly Package[], folder: string) =>
  runPack(packages, folder, [`--config.pnpmfile=${repositoryPath("tooling/siblings-as-peers.mjs")}`]);
