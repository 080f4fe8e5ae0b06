import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Description, type Metric, OptionError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { resolveModule } from "@openstbench/engine";
import { assertMetric } from "@openstbench/engine/internal";

/** A metric that a plugin defines. `metric` is an instance for no language, to learn its id and needs from. */
export type PluginMetric = { readonly metric: Metric; readonly description: Description };

const looksLikeMetric = (value: unknown) => typeof value === "object" && value !== null && "measure" in value;

async function makeWithNoOptions(make: (options: object) => unknown, exportName: string, file: string) {
  try {
    return await make({});
  } catch (cause) {
    const remedy = "It is first called with no options and no target language, to learn its id and needs.";
    throw new OptionError({ file, problem: `"${exportName}" threw: ${messageOf(cause)}`, remedy }, { cause });
  }
}

async function loadPlugin(name: string): Promise<PluginMetric[]> {
  const module = existsSync(name) ? resolve(name) : name;
  const exports: Record<string, unknown> = await import(resolveModule(module)).catch((cause: unknown) => {
    const remedy =
      "Give a JavaScript module, or an installed package. Compile TypeScript first if this Node cannot run it.";
    throw new OptionError(
      { file: name, problem: `the plugin cannot be loaded: ${messageOf(cause)}`, remedy },
      { cause },
    );
  });
  const found: PluginMetric[] = [];
  for (const [exportName, value] of Object.entries(exports)) {
    const isFactory = typeof value === "function" && (exportName === "default" || exportName.endsWith("Metric"));
    const metric: unknown = isFactory ? await makeWithNoOptions((options) => value(options), exportName, name) : value;
    if (!looksLikeMetric(metric)) continue;
    assertMetric(metric, `"${exportName}" of ${name}`);
    found.push({ metric, description: { module, export: exportName } });
  }
  if (found.length > 0) return found;
  throw new OptionError({
    file: name,
    problem: "the plugin exports no metric",
    remedy: 'Export a Metric, or a function that makes one: by default, or under a name that ends in "Metric".',
  });
}

/** Imports the user's modules, which runs them. By metric id. */
export async function loadPlugins(names: readonly string[] = []): Promise<Map<string, PluginMetric>> {
  const plugins = new Map<string, PluginMetric>();
  for (const name of names) {
    for (const plugin of await loadPlugin(name)) {
      const { id } = plugin.metric;
      const taken = plugins.get(id)?.description.module;
      if (taken !== undefined && taken !== plugin.description.module) {
        throw new OptionError({ file: name, problem: `${taken} also defines "${id}"`, remedy: "Give one another id." });
      }
      plugins.set(id, plugin);
    }
  }
  return plugins;
}
