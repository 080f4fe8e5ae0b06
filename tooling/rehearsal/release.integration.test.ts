// A whole release, by the workflow's own lines, from a throw-away clone to a registry on loopback.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linesUnder } from "../checks/install-guide.ts";
import { emptyProject, runIn, scratchFolder } from "../checks/projects.ts";
import { repositoryPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { type Manifest, PACKAGES, packageNamed } from "../workspace.ts";
import { clientVariables, installClients, NPM_MAJORS, type Shell, shellIn, userEnvironment } from "./clients.ts";
import { throwAwayClone } from "./clone.ts";
import { MAINTAINER_TOKEN, startFence, startRegistry } from "./registry.ts";
import { expectBleu, expectExampleSuite, expectUmbrella } from "./trials.ts";

const root = scratchFolder();
const [tools, clone] = [join(root, "tools"), join(root, "clone")];

const RELEASE_JOB = readFileSync(repositoryPath(".github/workflows/ci.yml"), "utf8").split("\n  release:\n")[1]!;
const workflowLine = (key: "run" | "version" | "publish") => new RegExp(` ${key}: (.+)`).exec(RELEASE_JOB)![1]!;
const PNPM = workflowLine("run").split(" install")[0]!;
const REPOSITORY = { GITHUB_SERVER_URL: "https://github.invalid", GITHUB_REPOSITORY: "owner/name" };

type Registry = Awaited<ReturnType<typeof startRegistry>>;
type Fence = Awaited<ReturnType<typeof startFence>>;

/** Nothing of the user's gets in: no variable, no configuration file and so no login. Only the registry is in reach. */
function sealedShell({ url }: Registry, fence: Fence, { npmrc = "", variables = {} }): Shell {
  const home = folderWith({ ".npmrc": `registry=${url}\nupdate-notifier=false\naudit=false\n${npmrc}`, none: "" });
  return shellIn(clone, {
    ...clientVariables(tools, 12),
    ...fence.variables,
    ...REPOSITORY,
    ...variables,
    HOME: home,
    // changesets reads only this.
    npm_config_registry: url,
    npm_config_globalconfig: join(home, "none"),
    npm_config_cache: join(root, "npm-cache"),
    pnpm_config_store_dir: runIn(repositoryPath(), ["pnpm", "store", "path"]).trim(),
  });
}

/** The other registry is this one under another name, so that even a failed check stays on this machine. */
async function expectSealed(shell: Shell, { url }: Registry, fence: Fence): Promise<void> {
  const elsewhere = url.replace("127.0.0.1", "localhost");
  for (const client of ["npm", PNPM]) {
    expect((await shell(`${client} config get registry`)).stdout.trim()).toBe(url);
    await expect(shell(`${client} view pnpm name --registry=${elsewhere}`)).rejects.toThrow();
    expect(new Set(fence.refused.splice(0))).toEqual(new Set([`${elsewhere}pnpm`]));
  }
}

async function expectPublished({ url }: Registry, version: string): Promise<void> {
  for (const { folder, manifest } of PACKAGES) {
    const published = (await (await fetch(`${url}${manifest.name.replace("/", "%2F")}/latest`)).json()) as Manifest;
    const repository = { url: "git+https://github.invalid/owner/name.git", directory: `packages/${folder}` };
    expect(published).toMatchObject({ version, repository });
    const needs = Object.entries({ ...published.dependencies, ...published.peerDependencies });
    expect(needs.filter(([name, range]) => packageNamed(name) && range !== version)).toEqual([]);
    expect(readFileSync(join(clone, "packages", folder, "CHANGELOG.md"), "utf8")).toContain(`\n## ${version}\n`);
  }
}

async function expectInstalls({ url }: Registry, version: string): Promise<void> {
  const [umbrellaLine, metricLine] = linesUnder("From a registry");
  const settings = { npm_config_registry: url, npm_config_cache: join(root, "npm-cache") };
  for (const major of NPM_MAJORS) {
    const project = emptyProject(join(root, "project"));
    const shell = shellIn(project, { ...userEnvironment(tools, major), ...settings });
    await shell(metricLine!);
    await expectBleu(shell, "@openstbench/bleu");
    await shell(umbrellaLine!);
    await expectUmbrella(shell, version);
    if (major === 12) await expectExampleSuite(shell, project, clone);

    // The script starts, but is told to fetch nothing.
    const cudaLines = linesUnder("CUDA").filter((line) => major === 12 || !line.includes("npm 12 only"));
    const quietly = "export ONNXRUNTIME_NODE_INSTALL=skip npm_config_foreground_scripts=true";
    const { stdout, stderr } = await shell([quietly, ...cudaLines].join("\n"));
    expect(stdout + stderr).toContain("node ./script/install");
    rmSync(project, { recursive: true });
  }
}

test("a maintainer publishes first, the workflow then releases with no token, and each npm installs that", async () => {
  installClients(tools);
  throwAwayClone(clone);
  const [registry, fence] = [await startRegistry(), await startFence()];
  const workflow = sealedShell(registry, fence, {
    variables: { CI: "true", GITHUB_ACTIONS: "true", ...registry.identity },
  });
  const login = `${registry.url.replace("http:", "")}:_authToken=${MAINTAINER_TOKEN}`;
  const maintainer = sealedShell(registry, fence, { npmrc: login });
  for (const shell of [workflow, maintainer]) await expectSealed(shell, registry, fence);
  const expectUploads = (by: string) =>
    expect(new Set(registry.uploads.splice(0))).toEqual(
      new Set(PACKAGES.map(({ manifest: { name } }) => ({ name, by }))),
    );

  await workflow(workflowLine("run"));
  await expect(workflow(workflowLine("publish"))).rejects.toThrow(/Nothing was published.*npm trust github/s);
  expect(registry.uploads).toEqual([]);
  await maintainer(workflowLine("publish"));
  expectUploads("maintainer");

  // So that there is something to release, right after a release too.
  writeFileSync(join(clone, ".changeset/rehearsal.md"), '---\n"openstbench": patch\n---\n\nRehearse a release.\n');
  await workflow(`${workflowLine("version")} && git add --all && git commit --message="Version Packages"`);
  const { version } = JSON.parse(readFileSync(join(clone, "package.json"), "utf8")) as Manifest;
  await workflow(workflowLine("run"));
  // By these lines changesets' action knows what to push and to announce.
  expect((await workflow(workflowLine("publish"))).stdout).toMatch(new RegExp(`New tag: +openstbench@${version}\n`));
  expectUploads("workflow");
  await expectPublished(registry, version);
  expect((await workflow("git status --porcelain")).stdout).toBe("");

  await workflow(workflowLine("publish"));
  expect([registry.uploads, fence.refused]).toEqual([[], []]);

  await expectInstalls(registry, version);
});
