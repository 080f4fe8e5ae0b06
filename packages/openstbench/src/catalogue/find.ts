import { OptionError } from "@openstbench/core";
import { nearest } from "../nearest.ts";
import { asrEntry, type CatalogueEntry, latencyEntries, SPEECH_ENTRIES, slcEntry, TEXT_ENTRIES } from "./entries.ts";

export const ENTRIES_BESIDE_LATENCY: readonly CatalogueEntry[] = [
  ...TEXT_ENTRIES,
  ...TEXT_ENTRIES.map(asrEntry),
  ...SPEECH_ENTRIES,
  slcEntry(0.2),
  slcEntry(0.4),
];

/** In the order of a table. */
export const allEntries = async (): Promise<CatalogueEntry[]> => [
  ...ENTRIES_BESIDE_LATENCY,
  ...(await latencyEntries()),
];

const spelling = (name: string) => name.trim().toLowerCase().replaceAll("_", "-");

/** By id or alias, in any case, with `_` for `-`. */
export async function findEntry(name: string): Promise<CatalogueEntry | undefined> {
  const wanted = spelling(name);
  const threshold = /^(?:duration-consistency-)?slc-(\d*\.?\d+(?:e-\d+)?)$/.exec(wanted)?.[1];
  if (threshold !== undefined) return slcEntry(Number(threshold));
  const matches = ({ id, aliases = [] }: CatalogueEntry) => id === wanted || aliases.map(spelling).includes(wanted);
  return ENTRIES_BESIDE_LATENCY.find(matches) ?? (await latencyEntries()).find(matches);
}

/** `otherNames` are also valid where the name was given, and are suggested too. */
export async function requireEntry(name: string, otherNames: readonly string[] = []): Promise<CatalogueEntry> {
  const entry = await findEntry(name);
  if (entry) return entry;
  const known = [...(await allEntries()).map(({ id }) => id), ...otherNames];
  throw new OptionError({
    problem: `there is no metric "${name}"`,
    remedy: `${nearest(spelling(name), known)}"openstbench metrics" lists them all.`,
  });
}
