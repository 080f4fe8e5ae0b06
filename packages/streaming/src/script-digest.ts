import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { OptionError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"']*)["']/g;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|[\w., \t]+)/gm;

/** TypeScript names `a.ts` as `a.js`, or as `a`. */
const javaScriptImports = (file: string, code: string): string[] =>
  [...code.matchAll(RELATIVE_IMPORT)].flatMap(([, specifier]) => {
    const path = resolve(dirname(file), specifier!);
    return [path.replace(/js$/, "ts"), ...ENDINGS.map((ending) => path + ending)];
  });

const pythonImports = (file: string, code: string, searchPath: readonly string[]): string[] =>
  [...code.matchAll(PYTHON_IMPORT)].flatMap(([, dots, from, names]) => {
    const roots = dots ? [resolve(file, "../".repeat(dots.length))] : searchPath;
    const modules = ["", ...(names!.match(/[\w.]+/g) ?? [])].map((name) => `${from ?? ""}.${name}`);
    const paths = roots.flatMap((root) => modules.map((module) => join(root, ...module.split("."))));
    return paths.flatMap((path) => [`${path}.py`, join(path, "__init__.py")]);
  });

/**
 * Changes when the script does, or a file of the user's that it imports, so that one log never holds two versions of an
 * agent by accident. Imports are found in the text, since the answer is needed before any model is loaded.
 */
export async function scriptDigest(
  script: string,
  { cwd = process.cwd(), isPython = /\.py$/i.test(script) }: { cwd?: string; isPython?: boolean } = {},
): Promise<string> {
  await readFile(script).catch((cause) => {
    const problem = `the agent's script cannot be read (${messageOf(cause)})`;
    throw new OptionError({ file: script, problem, remedy: "Check the path." }, { cause });
  });
  const searchPath = [cwd, dirname(resolve(script))];
  let allCode = "";
  const files = new Set([resolve(script)]);
  for (const file of files) {
    // Most candidates do not exist.
    const code = await readFile(file, "utf8").catch(() => "");
    allCode += code;
    const imports = isPython ? pythonImports(file, code, searchPath) : javaScriptImports(file, code);
    for (const imported of imports) files.add(imported);
  }
  return sha256(allCode);
}
