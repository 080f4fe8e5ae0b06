import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { BROWSER_SAFE, entryPoints, PACKAGES, type Package } from "../workspace.ts";
import { projectWith, runIn, scratchFolder } from "./projects.ts";

const project = scratchFolder();

/** The last line must be an error, which it would not be if the types had quietly become `any`. */
function writeImports(file: string, packages: readonly Package[], leftOut?: RegExp): void {
  const specifiers = packages
    .flatMap(entryPoints)
    .flatMap(({ specifier }) => (leftOut?.test(specifier) ? [] : specifier));
  const lines = specifiers.map((specifier, index) => `export * as module${index} from "${specifier}";`);
  const misuse = 'import { bleu } from "@openstbench/bleu";\n// @ts-expect-error\nbleu([]).score.length;';
  writeFileSync(join(project, file), [...lines, misuse].join("\n"));
}

beforeAll(() => {
  projectWith(project, PACKAGES, ["typescript@5.9.3", "@types/node@20.19.0"]);
  const browserSafe = PACKAGES.filter(({ folder }) => BROWSER_SAFE.includes(folder));
  for (const file of ["all.cts", "all.mts"]) writeImports(file, PACKAGES);
  writeImports("browser.cts", browserSafe, /\/node$/);
  // `suite/internal` names zod, whose own types ask for `esModuleInterop`.
  writeImports("public.cts", PACKAGES, /\/internal/);
});

const NO_DOM = "--lib es2020 --types node";

describe.for([
  { version: 5, folder: join(project, "node_modules"), oldResolution: "--moduleResolution node10 --target es2016" },
  { version: 6, folder: repositoryPath("node_modules"), oldResolution: "" },
])("TypeScript $version checks every entry's types", ({ folder, oldResolution }) => {
  test.for([
    `--module node16 ${NO_DOM} all.cts all.mts`,
    `--module commonjs ${oldResolution} ${NO_DOM} public.cts`,
    "--module node16 --lib es2020,dom --typeRoots none browser.cts",
  ])("with %s", (flags) => {
    const tsc = [process.execPath, join(folder, "typescript/bin/tsc"), "--noEmit", "--strict"];
    expect(runIn(project, [...tsc, ...flags.split(/ +/)])).toBe("");
  });
});
