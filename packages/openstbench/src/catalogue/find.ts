import { type Description, type MetricDefinition, OptionError } from "@openstbench/core";
import { nearest } from "../nearest.ts";
import { builtInDefinitions } from "./built-in.ts";

/** A built-in metric, or a plugin's. */
export type CatalogueEntry = MetricDefinition & {
  /** The export of a plugin that it comes from. */
  readonly plugin?: Description;
  /** The plugin exports a metric or its factory, not a definition, so nothing is known of its options. */
  readonly isUndeclared?: boolean;
};

export type Plugins = readonly CatalogueEntry[];

/** In the order of a table. A plugin's metric takes the place of a built-in one with its id. */
export async function allEntries(plugins: Plugins = []): Promise<CatalogueEntry[]> {
  const entries: CatalogueEntry[] = [];
  for await (const entry of builtInDefinitions()) if (!plugins.some(({ id }) => id === entry.id)) entries.push(entry);
  return [...entries, ...plugins];
}

const spelling = (name: string) => name.trim().toLowerCase().replaceAll("_", "-");

/** The entry, or one of its variants, if `name` is its id or an alias: in any case, with `_` for `-`. */
export function entryNamed(entry: CatalogueEntry, name: string): CatalogueEntry | undefined {
  const wanted = spelling(name);
  if ([entry.id, ...(entry.aliases ?? [])].some((own) => spelling(own) === wanted)) return entry;
  const variant = entry.variantNamed?.(wanted);
  return variant && { ...variant, plugin: entry.plugin };
}

export async function findEntry(name: string, plugins: Plugins = []): Promise<CatalogueEntry | undefined> {
  const ofPlugin = plugins.find(({ id }) => id === name) ?? plugins.flatMap((it) => entryNamed(it, name) ?? [])[0];
  if (ofPlugin) return ofPlugin;
  for await (const entry of builtInDefinitions()) {
    const found = entryNamed(entry, name);
    if (found) return found;
  }
  return undefined;
}

/** A name that is not known stays as it is, since a stored run may hold a metric whose plugin is not loaded. */
export const idOfName = async (name: string, plugins: Plugins) => (await findEntry(name, plugins))?.id ?? name;

/** `otherNames` are also valid where the name was given, and are suggested too. */
export async function requireEntry(name: string, plugins: Plugins = [], otherNames: readonly string[] = []) {
  const entry = await findEntry(name, plugins);
  if (entry) return entry;
  const known = [...(await allEntries(plugins)).map(({ id }) => id), ...otherNames];
  throw new OptionError({
    problem: `there is no metric "${name}"`,
    remedy: `${nearest(spelling(name), known)}"openstbench metrics" lists them all.`,
  });
}
