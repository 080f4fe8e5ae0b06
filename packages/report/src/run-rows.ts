/** A run's records by sample, and the scopes that each belongs to. */
import type { Run, SampleRecord } from "@openstbench/core";
import { groupedBy, groupingValue, remembering } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import type { Scope } from "./scopes.ts";
import { type StandIns, standInsOf } from "./stand-ins.ts";
import { standingsIn } from "./standings.ts";

/** One sample. */
export type Row = {
  /** In the order of the systems, as are the standings. */
  readonly records: readonly (SampleRecord | undefined)[];
  readonly standings: readonly (number | undefined)[];
  readonly standIns?: StandIns;
  /** The normalised target language. */
  readonly language: string;
};

/** A run has few spellings and many records. */
const languageOf = remembering(normalizeLanguage);

/** Pairs records as the engine does: by id and language, however each system spells the language. */
export function rowsOf(run: Run): Row[] {
  const places = new Map(run.result.systems.map(({ name }, place) => [name, place]));
  const standingOf = standingsIn(run);
  const listed = run.samples.filter(({ system }) => places.has(system));
  const rows = [...groupedBy(listed, ({ id, target_lang }) => `${languageOf(target_lang)}\n${id}`).values()].map(
    (some) => {
      const records = Array<SampleRecord | undefined>(places.size).fill(undefined);
      for (const record of some) records[places.get(record.system)!] = record;
      const standings = records.map((record) => record && standingOf(record));
      return { records, standings, language: languageOf(some[0]!.target_lang) };
    },
  );
  const standIns = standInsOf(rows, run.result.metrics);
  return rows.map((row) => (standIns.has(row) ? { ...row, standIns: standIns.get(row) } : row));
}

/** Gives the places of the scopes that a record is in. */
export function scopeFinder(scopes: readonly Scope[]): (record: SampleRecord) => number[] {
  const kinds = [...groupedBy(scopes.keys(), (place) => JSON.stringify(Object.keys(scopes[place]!.by))).values()].map(
    (places) => ({
      columns: Object.keys(scopes[places[0]!]!.by),
      places: new Map(places.map((place) => [Object.values(scopes[place]!.by).join("\0"), place])),
    }),
  );
  return (record) =>
    kinds.flatMap(
      ({ columns, places }) =>
        places.get(columns.map((column) => groupingValue(record, column, languageOf) ?? "").join("\0")) ?? [],
    );
}
