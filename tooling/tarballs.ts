// pnpm tarballs FOLDER [PACKAGE...]: builds and packs those packages with the ones they need, or else all.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { filtersFor, packForProject, tarballIn } from "./pack.ts";
import { repositoryPath } from "./paths.ts";
import { PACKAGES, withDependencies } from "./workspace.ts";

const [destination, ...names] = process.argv.slice(2);
if (destination === undefined || destination.startsWith("-")) {
  console.error("Usage: pnpm tarballs FOLDER [PACKAGE...]\nExample: pnpm tarballs ../my-project/vendor bleu chrf");
  process.exit(2);
}

const folder = resolve(process.env.INIT_CWD ?? ".", destination);
const packages = names.length > 0 ? withDependencies(names) : PACKAGES;
execFileSync("pnpm", ["build", ...filtersFor(packages)], { cwd: repositoryPath(), stdio: ["ignore", 2, 2] });
packForProject(packages, folder);
for (const each of packages) console.log(tarballIn(folder, each));
