import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Options } from "tsup";
import { writeCommonJs } from "./commonjs.ts";

const byBuiltName = (sources: readonly string[]): Record<string, string> =>
  Object.fromEntries(sources.map((file) => [/src\/(.+)\.ts$/.exec(file)![1], file]));

function exportedSources(): string[] {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8")) as { exports: Record<string, object> };
  return Object.values(exports).flatMap((target) => Reflect.get(Object(target), "@openstbench/source") ?? []);
}

/** Bundling the types drops the comments in export lists, so the marks are put back for users' editors to show. */
function withDeprecations(types: string, source: string): string {
  const marks = [...source.matchAll(/(\/\*\* @deprecated[^*]*\*\/)\s+(?:type )?(\w+)/g)];
  if (marks.length === 0) return types;
  const marked = (specifier: string) => {
    const mark = marks.find(([, , exported]) => exported === specifier.split(" ").at(-1))?.[1];
    return mark ? `${mark} ${specifier}` : specifier;
  };
  return types.replace(/(?<=^export \{ ).+?(?= \})/gm, (list) =>
    // A comment belongs to a name only if a line break comes before it.
    list
      .split(", ")
      .map((specifier) => `\n  ${marked(specifier)}`)
      .join(","),
  );
}

/** What the types use of the standard library, which a user's `lib` or `target` may leave out. */
const LIBRARIES = ["es2020", "es2022.error", "esnext.disposable"].map((lib) => `/// <reference lib="${lib}" />\n`);

function finishEntries(): void {
  for (const [name, source] of Object.entries(byBuiltName(exportedSources()))) {
    const file = `dist/${name}.d.ts`;
    if (!existsSync(file)) continue;
    const types = withDeprecations(readFileSync(file, "utf8"), readFileSync(source, "utf8"));
    writeFileSync(file, LIBRARIES.join("") + types);
    writeCommonJs(`dist/${name}`);
  }
}

/**
 * The build of every package: ESM only, since assets and child processes are found through `import.meta.url`.
 * Code and types are separate tasks, so that running the command line never waits for the type checker.
 * The task for the types also writes what else only an installed package needs.
 */
export function preset({ programs = [], ...overrides }: Options & { programs?: readonly string[] } = {}): Options {
  // tsup has no hook that runs after the types are written.
  if (process.argv.includes("--dts-only")) process.once("exit", finishEntries);
  return {
    entry: byBuiltName([...exportedSources(), ...programs]),
    format: "esm",
    target: "node20",
    removeNodeProtocol: false,
    tsconfig: fileURLToPath(new URL("tsconfig.base.json", import.meta.url)),
    clean: ["!**/*.{d.ts,d.cts,cjs}"],
    ...overrides,
  };
}
