/** What a published manifest has that the committed one does not. */
import { type Manifest, type Package, packageNamed } from "../workspace.ts";

/** The address that npm compares with the provenance. Only the workflow knows it for certain, after a move too. */
export function repositoryUrl({ GITHUB_SERVER_URL = "", GITHUB_REPOSITORY = "" }: NodeJS.ProcessEnv): string {
  if (/^https:\/\/[^/\s]+$/.test(GITHUB_SERVER_URL) && /^[\w-]+\/[\w.-]+$/.test(GITHUB_REPOSITORY))
    return `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git`;
  throw new Error(
    "Each published package must name its repository. Set GITHUB_SERVER_URL (https://HOST) and " +
      "GITHUB_REPOSITORY (OWNER/NAME), as GitHub Actions does.",
  );
}

/** Siblings use each other's `./internal`, which any release may change, so they take only their own version. */
const withSiblingsPinned = (dependencies: Manifest["dependencies"]) =>
  dependencies &&
  Object.fromEntries(
    Object.entries(dependencies).map(([name, range]) => [name, packageNamed(name)?.manifest.version ?? range]),
  );

export const manifestToPublish = ({ folder, manifest }: Package, url: string) => ({
  ...manifest,
  repository: { type: "git", url, directory: `packages/${folder}` },
  dependencies: withSiblingsPinned(manifest.dependencies),
  peerDependencies: withSiblingsPinned(manifest.peerDependencies),
});
