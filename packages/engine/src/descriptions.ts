import { createRequire } from "node:module";
import { isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Description, type JsonObject, type MetricDefinition, OptionError } from "@openstbench/core";
import { isRecord, messageOf } from "@openstbench/core/internal";

/** Turns a description's `module` into what `import()` takes. */
export type ModuleResolver = (module: string) => string;

/** Finds a path from the working folder, and a package from there or from the running program. */
export const resolveModule: ModuleResolver = (module) => {
  if (module.startsWith("file:")) return module;
  if (module.startsWith(".") || isAbsolute(module)) return pathToFileURL(module).href;
  for (const from of ["package.json", ...process.argv.slice(1, 2)]) {
    try {
      return pathToFileURL(createRequire(resolve(from)).resolve(module)).href;
    } catch {
      // Not installed there. If it is nowhere, the import says so.
    }
  }
  return module;
};

/** The metric definitions that an export is or lists. */
export const definitionsIn = (exported: unknown): MetricDefinition[] =>
  [exported]
    .flat()
    .filter((it) => isRecord(it) && "make" in it && "id" in it && !("measure" in it)) as MetricDefinition[];

/** Calls the function or definition that a description names, or takes the object. `url` is its resolved module. */
export async function makeDescribed(description: Description, url: string, targetLang?: string): Promise<unknown> {
  const module: Record<string, unknown> = await import(/* webpackIgnore: true */ url).catch((cause: unknown) => {
    const problem = `cannot load "${description.module}": ${messageOf(cause)}`;
    throw new OptionError({ problem, remedy: "Install that package, or correct the path." }, { cause });
  });
  const make = module[description.export];
  const options = { ...description.options, ...(targetLang === undefined ? {} : { targetLang }) };
  const definitions = definitionsIn(make);
  if (definitions.length > 0) {
    const { id = definitions.length === 1 ? definitions[0]!.id : undefined, ...settings }: JsonObject = options;
    const definition =
      definitions.find((it) => it.id === id) ?? definitions.flatMap((it) => it.variantNamed?.(String(id)) ?? [])[0];
    const model = definition?.model?.defaultModel;
    if (definition) return definition.make({ ...(model && { model }), ...settings });
    throw new OptionError({
      problem: `"${description.export}" of ${description.module} defines no metric ${JSON.stringify(id ?? "")}`,
      remedy: `Give the option "id" as one of ${definitions.map((it) => it.id).join(", ")}.`,
    });
  }
  if (typeof make === "object" && make !== null) {
    if (Object.keys(description.options ?? {}).length === 0) return make;
    throw new OptionError({
      problem: `"${description.export}" of ${description.module} is an object, which takes no options`,
      remedy: "Export a function that makes it from its options, or give none.",
    });
  }
  if (typeof make !== "function") {
    throw new OptionError({
      problem: `"${description.module}" exports no function named "${description.export}"`,
      remedy: `Its exports are: ${Object.keys(module).join(", ") || "none"}.`,
    });
  }
  return make(options);
}
