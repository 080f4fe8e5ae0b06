import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Description, OptionError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { resolveModule } from "@openstbench/engine";
import { assertDefinition, assertMetric, definitionsIn } from "@openstbench/engine/internal";
import type { CatalogueEntry } from "./find.ts";

const looksLikeMetric = (value: unknown) => typeof value === "object" && value !== null && "measure" in value;

async function makeWithNoOptions(make: CatalogueEntry["make"], exportName: string, file: string) {
  try {
    return await make({});
  } catch (cause) {
    const remedy = "It is first called with no options and no target language, to learn its id and needs.";
    throw new OptionError({ file, problem: `"${exportName}" threw: ${messageOf(cause)}`, remedy }, { cause });
  }
}

/** The metrics of one export: definitions, a metric, or a function that makes one. */
async function entriesOf(value: unknown, plugin: Description, file: string): Promise<CatalogueEntry[]> {
  const what = `"${plugin.export}" of ${file}`;
  const entries = definitionsIn(value).map((definition) => ({ ...definition, plugin }));
  for (const entry of entries) {
    assertDefinition(entry, what);
    const metric = await makeWithNoOptions((settings) => entry.make(settings), plugin.export, file);
    assertMetric(metric, `what ${what} makes`);
    if (metric.id === entry.id) continue;
    const problem = `the definition of "${entry.id}" makes a metric with the id "${metric.id}"`;
    throw new OptionError({ file, problem, remedy: "Give both the same id." });
  }
  const isFactory = typeof value === "function" && (plugin.export === "default" || plugin.export.endsWith("Metric"));
  const metric = isFactory ? await makeWithNoOptions((options) => value(options), plugin.export, file) : value;
  if (!looksLikeMetric(metric)) return entries;
  assertMetric(metric, what);
  return [
    { id: metric.id, meaning: "", range: "", chosen: "by-default", make: () => metric, plugin, isUndeclared: true },
  ];
}

async function loadPlugin(name: string): Promise<CatalogueEntry[]> {
  const module = existsSync(name) ? resolve(name) : name;
  const exports: Record<string, unknown> = await import(/* webpackIgnore: true */ resolveModule(module)).catch(
    (cause: unknown) => {
      const remedy =
        "Give a JavaScript module, or an installed package. Compile TypeScript first if this Node cannot run it.";
      throw new OptionError(
        { file: name, problem: `the plugin cannot be loaded: ${messageOf(cause)}`, remedy },
        { cause },
      );
    },
  );
  const found: CatalogueEntry[] = [];
  for (const [exportName, value] of Object.entries(exports)) {
    found.push(...(await entriesOf(value, { module, export: exportName }, name)));
  }
  if (found.length > 0) return found;
  throw new OptionError({
    file: name,
    problem: "the plugin exports no metric",
    remedy:
      'Export a MetricDefinition, a Metric, or a function that makes a Metric: by default, or under a name that ends in "Metric".',
  });
}

/** Imports the user's modules, which runs them. */
export async function loadPlugins(names: readonly string[] = []): Promise<CatalogueEntry[]> {
  const byId = new Map<string, CatalogueEntry>();
  for (const name of names) {
    for (const entry of await loadPlugin(name)) {
      const taken = byId.get(entry.id)?.plugin?.module;
      if (taken !== undefined && taken !== entry.plugin?.module) {
        const problem = `${taken} also defines "${entry.id}"`;
        throw new OptionError({ file: name, problem, remedy: "Give one another id." });
      }
      byId.set(entry.id, entry);
    }
  }
  return [...byId.values()];
}
