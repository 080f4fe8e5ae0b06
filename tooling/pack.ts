import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { repositoryPath } from "./paths.ts";
import type { Package } from "./workspace.ts";

/** By path, because the root and the umbrella share a name. */
export const filtersFor = (packages: readonly Package[]) =>
  packages.map(({ folder }) => `--filter=./packages/${folder}`);

export const tarballIn = (folder: string, { manifest: { name, version } }: Package) =>
  join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);

/** Packs built packages as they would be published. */
export function pack(packages: readonly Package[], folder: string): void {
  const args = [...filtersFor(packages), "pack", "--pack-destination", folder];
  execFileSync("pnpm", args, { cwd: repositoryPath(), encoding: "utf8" });
}
