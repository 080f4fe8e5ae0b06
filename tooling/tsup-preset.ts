import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Options } from "tsup";

/** The source of each export in the package's manifest, and of each program that it starts, by its name in `dist`. */
function entriesWith(programs: readonly string[]): Record<string, string> {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8")) as { exports: Record<string, object> };
  const sources = Object.values(exports).flatMap((target) => Reflect.get(Object(target), "@openstbench/source") ?? []);
  return Object.fromEntries([...sources, ...programs].map((file: string) => [/src\/(.+)\.ts$/.exec(file)![1], file]));
}

/** Bundling the types drops the comments in export lists, so the marks are put back for users' editors to show. */
function restoreDeprecations(entries: Record<string, string>): void {
  for (const [name, source] of Object.entries(entries)) {
    const marks = [...readFileSync(source, "utf8").matchAll(/(\/\*\* @deprecated[^*]*\*\/)\s+(?:type )?(\w+)/g)];
    const file = `dist/${name}.d.ts`;
    if (marks.length === 0 || !existsSync(file)) continue;
    const marked = (specifier: string) => {
      const mark = marks.find(([, , exported]) => exported === specifier.split(" ").at(-1))?.[1];
      return mark ? `${mark} ${specifier}` : specifier;
    };
    const types = readFileSync(file, "utf8").replace(/(?<=^export \{ ).+?(?= \})/gm, (list) =>
      // A comment belongs to a name only if a line break comes before it.
      list
        .split(", ")
        .map((specifier) => `\n  ${marked(specifier)}`)
        .join(","),
    );
    writeFileSync(file, types);
  }
}

/**
 * The build of every package: ESM only, since assets and child processes are found through `import.meta.url`.
 * Code and types are separate tasks, so that running the command line never waits for the type checker.
 */
export function preset({ programs = [], ...overrides }: Options & { programs?: readonly string[] } = {}): Options {
  const entry = entriesWith(programs);
  // tsup has no hook that runs after the types are written.
  if (process.argv.includes("--dts-only")) process.once("exit", () => restoreDeprecations(entry));
  return {
    entry,
    format: "esm",
    target: "node20",
    removeNodeProtocol: false,
    tsconfig: fileURLToPath(new URL("tsconfig.base.json", import.meta.url)),
    clean: ["!**/*.d.ts"],
    ...overrides,
  };
}
