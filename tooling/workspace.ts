import { readdirSync, readFileSync } from "node:fs";
import { repositoryPath } from "./paths.ts";

type Dependencies = Readonly<Record<string, string>>;

export type Manifest = {
  readonly name: string;
  readonly version: string;
  readonly description?: string;
  readonly exports: Readonly<Record<string, string | Readonly<Record<string, string>>>>;
  readonly types: string;
  readonly typesVersions?: { readonly "*": Readonly<Record<string, readonly string[]>> };
  readonly files: readonly string[];
  readonly dependencies?: Dependencies;
  readonly peerDependencies?: Dependencies;
  readonly devDependencies?: Dependencies;
};

export type Package = { readonly folder: string; readonly manifest: Manifest; path(...parts: string[]): string };

/** The packages that are published. */
export const PACKAGES: readonly Package[] = readdirSync(repositoryPath("packages")).map((folder) => {
  const path = (...parts: string[]) => repositoryPath("packages", folder, ...parts);
  return { folder, path, manifest: JSON.parse(readFileSync(path("package.json"), "utf8")) };
});

/** The packages that run wherever JavaScript does. */
export const BROWSER_SAFE = [
  "core",
  "language-policy",
  "bleu",
  "chrf",
  "ter",
  "wer",
  "latency",
  "resegment",
  "text-norm",
  "subtitles",
  "tercom",
  "suber",
  "subtitle-limits",
  "character-ter",
  "off-target",
  "term-accuracy",
];

/** What a package may import when it runs. */
export const runtimeDependencies = ({ manifest }: Package) =>
  Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

export const packageNamed = (name: string) => PACKAGES.find(({ manifest }) => manifest.name === name);

/** Each specifier that gives code, such as `@openstbench/runtime/internal`, with its source file. */
export const entryPoints = ({ manifest, path }: Package) =>
  Object.entries(manifest.exports).flatMap(([subpath, target]) =>
    typeof target === "string"
      ? []
      : [{ specifier: manifest.name + subpath.slice(1), source: path(target["@openstbench/source"]!) }],
  );

/** The entries that users import, and that are kept in every release. */
export const PUBLIC_ENTRIES = PACKAGES.flatMap(entryPoints).filter(({ specifier }) => !specifier.includes("/internal"));

/** The packages in these folders, and every one of ours that they cannot be installed without. */
export function withDependencies(folders: readonly string[]): Package[] {
  const found = new Set(
    folders.map((folder) => {
      const wanted = PACKAGES.find((each) => each.folder === folder) ?? packageNamed(folder);
      if (wanted) return wanted;
      throw new Error(
        `There is no package "${folder}". Choose from ${PACKAGES.map((each) => each.folder).join(", ")}.`,
      );
    }),
  );
  for (const { manifest } of found) {
    for (const ours of Object.keys(manifest.dependencies ?? {}).flatMap((name) => packageNamed(name) ?? []))
      found.add(ours);
  }
  return [...found];
}
