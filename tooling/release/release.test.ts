import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { PACKAGES, packageNamed } from "../workspace.ts";
import { manifestToPublish, repositoryUrl } from "./manifests.ts";

const read = (path: string) => readFileSync(repositoryPath(path), "utf8");
const umbrella = packageNamed("openstbench")!;
const root = JSON.parse(read("package.json"));

test("the repository's address comes from the workflow's variables, and without them there is none", () => {
  const known = { GITHUB_SERVER_URL: "https://github.invalid", GITHUB_REPOSITORY: "Owner/name.js" };
  expect(repositoryUrl(known)).toBe("git+https://github.invalid/Owner/name.js.git");
  for (const fault of [
    { GITHUB_SERVER_URL: undefined },
    { GITHUB_SERVER_URL: "github.invalid" },
    { GITHUB_REPOSITORY: undefined },
    { GITHUB_REPOSITORY: "name" },
  ])
    expect(() => repositoryUrl({ ...known, ...fault })).toThrow(/Set GITHUB_SERVER_URL.*GITHUB_REPOSITORY/);
});

test("a published manifest names its folder, and pins its siblings but no other package", () => {
  const { version, dependencies } = umbrella.manifest;
  expect(manifestToPublish(umbrella, "URL")).toMatchObject({
    repository: { type: "git", url: "URL", directory: "packages/openstbench" },
    dependencies: { "@openstbench/core": version, commander: dependencies!.commander },
    peerDependencies: { "@openstbench/cluster": version },
  });
});

test("all packages and the root have one version, and none chooses its own registry", () => {
  const manifests = [root, ...PACKAGES.map(({ manifest }) => manifest)];
  expect(new Set(manifests.map(({ version }) => version)).size).toBe(1);
  expect(manifests.filter((manifest) => "publishConfig" in manifest)).toEqual([]);
});

test("the root, which a git install gives, has the umbrella's entries", () => {
  const { exports, typesVersions } = umbrella.manifest;
  const inBundle = JSON.stringify({ exports, typesVersions }, (key, value) =>
    key === "@openstbench/source" ? undefined : value,
  ).replaceAll("./dist/", "./bundle/dist/");
  expect(root).toMatchObject(JSON.parse(inBundle));
});

test("only the release job may ask for an identity, and the workflow holds no npm token", () => {
  const [before, release] = read(".github/workflows/ci.yml").split("\n  release:\n");
  expect(before).not.toContain("id-token");
  expect(release).toContain("id-token: write");
  expect(`${before}${release}`.match(/secrets\.\w+/g)).toEqual(["secrets.GITHUB_TOKEN"]);
});

test("the committed bundle is the unbuilt one, and each way into it gives the cause and the remedy", () => {
  const cwd = folderWith({ "package.json": read("package.json") });
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  node(repositoryPath("tooling/unbuilt.js"));
  const filesOf = (folder: string) =>
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  expect(filesOf(repositoryPath("bundle/dist"))).toEqual(filesOf(join(cwd, "bundle/dist")));
  for (const args of [
    [root.bin.openstbench],
    ["--input-type=module", "--eval", 'import { score } from "openstbench"'],
    ["--eval", 'require("openstbench/cluster")'],
    [root.exports["."].require],
  ]) {
    const { status, stderr } = node(...args);
    expect(status).toBeGreaterThan(0);
    expect(stderr).toMatch(/scripts ignored.*--ignore-scripts=false/);
  }
});
