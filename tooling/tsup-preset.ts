import { fileURLToPath } from "node:url";
import type { Options } from "tsup";

/**
 * The build of every package: ESM only, since assets and child processes are found through `import.meta.url`.
 * Code and types are separate tasks, so that running the command line never waits for the type checker.
 */
export function preset(overrides: Options = {}): Options {
  return {
    entry: ["src/index.ts"],
    format: "esm",
    target: "node20",
    removeNodeProtocol: false,
    tsconfig: fileURLToPath(new URL("tsconfig.base.json", import.meta.url)),
    clean: ["!**/*.d.ts"],
    ...overrides,
  };
}
