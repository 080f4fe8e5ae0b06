import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { filterProblems } from "@arethetypeswrong/core/problems";
import type { Result } from "@openstbench/core";
import { publint } from "publint";
import ts from "typescript";
import { beforeAll, describe, expect, test } from "vitest";
import { packForRegistry, tarballIn } from "../pack.ts";
import { repositoryPath } from "../paths.ts";
import { entryPoints, PACKAGES, withDependencies } from "../workspace.ts";
import { MODEL_CASES } from "./model-cases.ts";
import { filesUnder, installEachAlone, projectWith, runIn, runModule, scratchFolder } from "./projects.ts";

const root = scratchFolder();
const tarballs = join(root, "tarballs");
beforeAll(() => packForRegistry(PACKAGES, tarballs));

test.for(PACKAGES)("the tarball of $folder passes publint and attw", async (each) => {
  const bytes = new Uint8Array(readFileSync(tarballIn(tarballs, each)));
  const { messages } = await publint({ pack: { tarball: bytes.buffer }, strict: true, level: "warning" });
  expect(messages).toEqual([]);
  const analysis = await checkPackage(createPackageFromTarballData(bytes));
  if (!analysis.types) expect.unreachable("it has no types");
  const kinds = ["node10", "node16-cjs", "node16-esm", "bundler"] as const;
  expect(kinds.flatMap((resolutionKind) => filterProblems(analysis, { resolutionKind }))).toEqual([]);
});

test("BLEU alone is under 200 kB, holds nothing native, and scores through import and require", () => {
  const project = join(root, "bleu");
  projectWith(project, withDependencies(["bleu"]));
  const files = filesUnder(join(project, "node_modules"));
  expect(files.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(200_000);
  expect(files.filter(({ name }) => !/(\.c?js|\.d\.c?ts|\.json|README\.md|LICENSE)$/.test(name))).toEqual([]);
  const scores = runModule(
    project,
    `import { createRequire } from "node:module";
     const segments = [{ hypothesis: "the cat sat on a mat", references: ["the cat sat on the mat"] }];
     const modules = [createRequire(import.meta.url)("@openstbench/bleu"), await import("@openstbench/bleu")];
     const isOneModule = modules[0] === modules[1];
     console.log(JSON.stringify([...modules.map(({ bleu }) => bleu(segments).score), isOneModule]));`,
  );
  // 5 of 6 words match, 3 of 5 pairs, 2 of 4 triples and 1 of 3 runs of four.
  const expected = expect.closeTo(100 * ((5 / 6) * (3 / 5) * (2 / 4) * (1 / 3)) ** 0.25, 9);
  expect(scores).toEqual([expected, expected, true]);
});

describe("installed alone", () => {
  const projectOf = (folder: string) => join(root, "alone", folder);
  beforeAll(() => installEachAlone(projectOf("."), tarballs));

  test.for(PACKAGES)("$folder can be imported, and loads no native code yet", (each) => {
    // `openstbench/cluster` needs the optional package.
    const entries = entryPoints(each).flatMap(({ specifier }) =>
      specifier === "openstbench/cluster" ? [] : specifier,
    );
    const loaded = runModule(
      projectOf(each.folder),
      `import { createRequire } from "node:module";
       for (const entry of ${JSON.stringify(entries)}) await import(entry);
       const native = Object.keys(createRequire(import.meta.url).cache).filter((file) => file.endsWith(".node"));
       console.log(JSON.stringify(native));`,
    );
    expect(loaded).toEqual([]);
  });

  test.for(MODEL_CASES)("$folder gives its publisher's answer", ({ folder, prepare }) => {
    const { code, expected } = prepare();
    const program = `import * as it from "@openstbench/${folder}";\nconsole.log(JSON.stringify(await (${code})));`;
    expect(runModule(projectOf(folder), program)).toEqual(expected);
  });
});

describe("the umbrella", () => {
  const project = join(root, "umbrella");
  beforeAll(() => {
    projectWith(project, PACKAGES);
    cpSync(repositoryPath("examples"), join(project, "examples"), {
      recursive: true,
      filter: (path) => !/(node_modules|package\.json)$/.test(path),
    });
  });

  test("scores the example with no ffmpeg and no Python, and writes the page", () => {
    const command = [process.execPath, "node_modules/.bin/openstbench", "score", "examples/manifest.csv"];
    const printed = runIn(project, [...command, "--model", "asr=tiny", "--format", "json", "--out", "run"], {
      PATH: "",
    });
    const { systems } = JSON.parse(printed) as Result;
    expect(systems.length).toBeGreaterThan(0);
    for (const { scores, samples } of systems) {
      for (const id of ["bleu", "asr-bleu", "wer", "slc-0.2"]) {
        expect(scores[id], id).toMatchObject({ value: expect.any(Number), scored: samples });
      }
    }
    expect(readFileSync(join(project, "run/report.html"), "utf8")).toContain("data:audio/");
  });

  test("has types that compile, with those of every package, in a strict project", () => {
    const specifiers = PACKAGES.flatMap(entryPoints).map(({ specifier }) => specifier);
    const imports = specifiers.map((specifier, index) => `export * as module${index} from "${specifier}";`);
    writeFileSync(join(project, "types.mts"), imports.join("\n"));
    const nodeTypes = ["--types", "node", "--typeRoots", repositoryPath("node_modules/@types")];
    const tsc = [process.execPath, repositoryPath("node_modules/typescript/bin/tsc"), "--noEmit", "--strict"];
    expect(runIn(project, [...tsc, "--module", "nodenext", ...nodeTypes, "types.mts"])).toBe("");
  });

  test("has types that mark the names meant for sibling packages as deprecated", () => {
    const file = join(project, "marks.mts");
    const imports =
      'import { messageOf, meanOf } from "openstbench"; import { Graph } from "@openstbench/runtime/graph";';
    writeFileSync(file, `${imports} console.log(messageOf, meanOf, Graph);`);
    const editor = ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getCompilationSettings: () => ({ module: ts.ModuleKind.NodeNext }),
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      getScriptFileNames: () => [file],
      getScriptVersion: () => "1",
      getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(readFileSync(path, "utf8")),
    });
    const struck = editor.getSuggestionDiagnostics(file).filter(({ reportsDeprecated }) => reportsDeprecated);
    expect(new Set(struck.map(({ messageText }) => messageText))).toEqual(
      new Set(["'messageOf' is deprecated.", "'Graph' is deprecated."]),
    );
  });
});
