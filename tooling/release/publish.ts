// pnpm release:publish: builds, and publishes each package whose version the registry lacks.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import "../native-pnpm.js";
import { repositoryPath } from "../paths.ts";
import { PACKAGES } from "../workspace.ts";
import { manifestToPublish, repositoryUrl } from "./manifests.ts";

const cwd = repositoryPath();

/**
 * npm trusts a workflow only for a package that exists. Were the others published, the umbrella would
 * depend on a missing package, and nobody could install it.
 */
async function refuseNewPackages(): Promise<void> {
  const registry = execFileSync("pnpm", ["config", "get", "registry"], { cwd, encoding: "utf8" }).trim();
  const unknown: string[] = [];
  for (const { name } of PACKAGES.map(({ manifest }) => manifest)) {
    const response = await fetch(new URL(name.replace("/", "%2F"), registry), { method: "HEAD" });
    if (response.status === 404) unknown.push(name);
    else if (!response.ok) throw new Error(`${response.url} answered ${response.status}. Run the job again.`);
  }
  if (unknown.length === 0) return;
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  throw new Error(
    `Nothing was published, since a workflow cannot publish a package for the first time: ${unknown.join(", ")}.
  Publish this commit from a terminal:
    npm login
    GITHUB_SERVER_URL=${server} GITHUB_REPOSITORY=${repository} pnpm release:publish
    git push --tags
  Then, for each of those packages:
    npm trust github PACKAGE --repo ${repository} --file ci.yml --allow-publish`,
  );
}

function publishAs(url: string): void {
  const committed = PACKAGES.map(({ path }) => [path("package.json"), readFileSync(path("package.json"))] as const);
  // Ctrl-C still ends the child, and the manifests are then put back.
  process.on("SIGINT", () => {});
  try {
    for (const each of PACKAGES)
      writeFileSync(each.path("package.json"), JSON.stringify(manifestToPublish(each, url), null, 2));
    execFileSync("changeset", ["publish"], { cwd, stdio: "inherit" });
  } finally {
    for (const [file, bytes] of committed) writeFileSync(file, bytes);
  }
}

try {
  const url = repositoryUrl(process.env);
  if (process.env.GITHUB_ACTIONS) await refuseNewPackages();
  execFileSync("pnpm", ["build"], { cwd, stdio: "inherit" });
  publishAs(url);
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
}
