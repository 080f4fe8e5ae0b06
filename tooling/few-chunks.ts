import { relative, resolve } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** By a folder of the package, the modules that a usual run has loaded by the time it imports something late there. */
export type Loaded = Readonly<Record<string, readonly string[]>>;

/**
 * esbuild makes a chunk for each set of entries that share code, and whatever is imported late is an entry. That cuts
 * the code of a usual run into dozens of files, at a millisecond each. Here each late import also imports all that
 * code, which so stays together.
 */
export const fewChunks = (loaded: Loaded): Plugin => ({
  name: "few-chunks",
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path, importer, resolveDir }) => {
      const folder = Object.keys(loaded).find((it) => !relative(it, importer).startsWith(".."));
      if (kind !== "dynamic-import" || folder === undefined) return undefined;
      // A relative path, so that the chunks' names do not depend on where the checkout is.
      return { namespace: "late", path: relative(".", resolve(resolveDir, path)), pluginData: loaded[folder] };
    });
    build.onLoad({ namespace: "late", filter: /./ }, ({ path, pluginData }) => {
      const from = (file: string) => `from ${JSON.stringify(`./${file}`)};`;
      const imports = (pluginData as Loaded[string]).map((file) => `import {} ${from(file)}`);
      return { contents: [...imports, `export * ${from(path)}`].join("\n"), resolveDir: resolve() };
    });
  },
});
