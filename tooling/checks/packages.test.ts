import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { BROWSER_SAFE, PACKAGES, type Package, packageNamed, runtimeDependencies } from "../workspace.ts";

/** A package may import only from the layers after its own. So no metric imports another. */
const ABOVE_METRICS = [
  ["openstbench"],
  ["cluster", "suite"],
  ["services"],
  ["engine", "dataset", "report", "streaming"],
];
const BELOW_METRICS = [
  ["runtime", "audio", "mecab", "text-norm", "subtitles", "tercom"],
  ["core", "language-policy"],
];

/** A package that is in neither list is in the layer between them, with the metrics. */
function layerOf(folder: string): number {
  const listed = [...ABOVE_METRICS, [], ...BELOW_METRICS].findIndex((layer) => layer.includes(folder));
  return listed === -1 ? ABOVE_METRICS.length : listed;
}

const packageOf = (specifier: string) => /^(@[^/]+\/)?[^/]+/.exec(specifier)![0];

const oursAmong = (names: readonly string[]) => names.flatMap((name) => packageNamed(name)?.folder ?? []);

function shippedSources({ path }: Package) {
  const names = readdirSync(path("src"), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"))
    .map((name) => {
      const text = readFileSync(path("src", name), "utf8");
      const imports = ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => fileName);
      return { file: path("src", name), text, imports };
    });
}

/** The libraries that a source file gives to `import()` outside a call of `loadPart` or a wrapper named like it. */
function unguardedImports({ file, text }: { file: string; text: string }): string[] {
  function below(node: ts.Node): string[] {
    if (ts.isCallExpression(node)) {
      if (ts.isIdentifier(node.expression) && node.expression.text.startsWith("load")) return [];
      const [name] = node.arguments;
      if (node.expression.kind === ts.SyntaxKind.ImportKeyword && name && ts.isStringLiteral(name))
        return /^(\.|node:|@openstbench\/)/.test(name.text) ? [] : [`${name.text} in ${file}`];
    }
    const found: string[] = [];
    node.forEachChild((child) => void found.push(...below(child)));
    return found;
  }
  return text.includes("import(") ? below(ts.createSourceFile(file, text, ts.ScriptTarget.Latest)) : [];
}

describe.for(PACKAGES)("$folder", (each) => {
  const { folder, manifest, path } = each;
  const sources = shippedSources(each);
  const imported = [...new Set(sources.flatMap(({ imports }) => imports))].filter((name) => !name.startsWith("."));
  const declared = runtimeDependencies(each);

  test("has the shape of the others", () => {
    const root = JSON.parse(readFileSync(repositoryPath("package.json"), "utf8"));
    expect(manifest).toMatchObject({
      name: folder === "openstbench" ? folder : `@openstbench/${folder}`,
      description: expect.stringMatching(/.{20}\.$/),
      type: "module",
      sideEffects: false,
      engines: root.engines,
      files: expect.arrayContaining(["dist"]),
      scripts: { "build:js": "tsup", "build:types": "tsup --dts-only" },
      exports: { ".": { "@openstbench/source": "./src/index.ts" } },
      license: expect.stringMatching(/^\(?MIT/),
    });
    expect(readFileSync(path("LICENSE"), "utf8")).toBe(readFileSync(repositoryPath("LICENSE"), "utf8"));
  });

  test("gives each entry to import, to require, and to TypeScript's old resolution", () => {
    for (const [subpath, target] of Object.entries(manifest.exports)) {
      if (typeof target === "string") continue;
      const source = target["@openstbench/source"]!;
      const built = (extension: string) => source.replace("./src/", "./dist/").replace(/\.ts$/, extension);
      // In this order, since the first condition that matches is taken.
      expect(Object.entries(target)).toEqual([
        ["@openstbench/source", source],
        ["module-sync", built(".js")],
        ["require", built(".cjs")],
        ["default", built(".js")],
      ]);
      const types = subpath === "." ? [manifest.types] : manifest.typesVersions?.["*"][subpath.slice(2)];
      expect(types, subpath).toEqual([built(".d.ts")]);
    }
  });

  test("has a README with its install line and an example", () => {
    const readme = readFileSync(path("README.md"), "utf8");
    for (const part of [`# ${manifest.name}\n`, "```ts\n"]) expect(readme).toContain(part);
    expect(/^npm install (.+)/m.exec(readme)?.[1]?.split(" ")).toContain(manifest.name);
  });

  test("declares what it imports, and nothing that it does not use", () => {
    const needed = imported.filter((name) => !isBuiltin(name)).map(packageOf);
    expect(needed.filter((name) => name !== manifest.name && !declared.includes(name))).toEqual([]);
    // A package can also be used by its name alone, to find a file in it.
    const isUsed = (name: string) =>
      sources.some(({ text }) => text.includes(`"${name}"`) || text.includes(`"${name}/`));
    expect(declared.filter((name) => !isUsed(name))).toEqual([]);
  });

  test("loads each library that it imports late through a loader, which names the true cause of a failure", () => {
    expect(sources.flatMap(unguardedImports)).toEqual([]);
  });

  test("imports only from the layers below it", () => {
    expect(oursAmong(declared).filter((other) => layerOf(other) <= layerOf(folder))).toEqual([]);
    const byPath = sources.flatMap(({ file, imports }) =>
      imports.filter((name) => name.startsWith(".")).map((name) => join(dirname(file), name)),
    );
    expect(byPath.filter((target) => !target.startsWith(path("/")))).toEqual([]);
  });

  if (BROWSER_SAFE.includes(folder)) {
    test("imports nothing from Node", () => {
      // `core/internal/node` is an entry of its own, which nothing that runs in a browser may import.
      const inBrowser = sources.filter(({ file }) => file !== repositoryPath("packages/core/src/node.ts"));
      const needsNode = (name: string) => isBuiltin(name) || /\/node(\.ts)?$/.test(name);
      expect(inBrowser.flatMap(({ imports }) => imports).filter(needsNode)).toEqual([]);
      expect(oursAmong(declared).filter((other) => !BROWSER_SAFE.includes(other))).toEqual([]);
    });
  }
});

test("the engine is handed its metrics, and imports none", () => {
  const engine = oursAmong(runtimeDependencies(packageNamed("@openstbench/engine")!));
  expect(engine.filter((folder) => layerOf(folder) === layerOf("bleu"))).toEqual([]);
});

test("the umbrella lists every package's definitions", () => {
  const listed = readFileSync(repositoryPath("packages/openstbench/src/catalogue/built-in.ts"), "utf8");
  const defining = PACKAGES.filter(({ manifest }) => "./definitions" in manifest.exports);
  expect(defining.filter(({ manifest }) => !listed.includes(`"${manifest.name}/definitions"`))).toEqual([]);
});

test("only the runtime depends on ONNX Runtime", () => {
  const users = PACKAGES.filter((each) => runtimeDependencies(each).includes("onnxruntime-node"));
  expect(users.map(({ folder }) => folder)).toEqual(["runtime"]);
});

test("core depends on nothing", () => {
  expect(runtimeDependencies(packageNamed("@openstbench/core")!)).toEqual([]);
});

test("the notices name every library that a package depends on", () => {
  const notices = readFileSync(repositoryPath("THIRD-PARTY-NOTICES.md"), "utf8");
  const libraries = new Set(PACKAGES.flatMap(runtimeDependencies).filter((name) => !packageNamed(name)));
  expect([...libraries].filter((name) => !notices.includes(`\`${name}\``))).toEqual([]);
});
