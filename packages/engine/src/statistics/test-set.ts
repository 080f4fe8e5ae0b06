import type { SampleRecord } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { languageOf, pairingKey } from "../languages.ts";
import type { Measurements } from "../measurements.ts";
import { disputedLengths } from "./source-lengths.ts";

/** Every sample that any system has, a row each. No system sets its own test. */
export type TestSet = {
  /** By row: the record of a system that has it, for what the test set says of the sample. */
  readonly samples: readonly SampleRecord[];
  /** By system and row. */
  readonly records: readonly (readonly (SampleRecord | undefined)[])[];
  /** By system: how many more samples its input shows the test set to have, of which no system has a record. */
  readonly unlisted: readonly number[];
  /** By system: the rows whose source its log gives another length than the other logs do. */
  readonly disputed: readonly ReadonlySet<number>[];
};

/** Row numbers, ascending, by normalised target language. */
export type RowsByLanguage = ReadonlyMap<string, readonly number[]>;

export function testSetOf({ systems, warnings }: Pick<Measurements, "systems" | "warnings">): TestSet {
  // Draws go by row, so the order is that of the fullest system: another's gaps must not move them.
  const fullest = systems.reduce((most, system) => (system.records.length > most.records.length ? system : most));
  const samples = [...fullest.records];
  const keyOf = ({ id, target_lang }: SampleRecord) => pairingKey(id, target_lang);
  // Mostly all systems have the same samples in the same order, and no key is needed.
  let rowOfKey: Map<string, number> | undefined;
  function rowOf(record: SampleRecord, position: number): number {
    if (samples[position]?.id === record.id && samples[position].target_lang === record.target_lang) return position;
    rowOfKey ??= new Map(samples.map((sample, row) => [keyOf(sample), row]));
    if (!rowOfKey.has(keyOf(record))) rowOfKey.set(keyOf(record), samples.push(record) - 1);
    return rowOfKey.get(keyOf(record))!;
  }
  const records = systems.map((system) => {
    const byRow: (SampleRecord | undefined)[] = [];
    for (let at = 0; at < system.records.length; at++) byRow[rowOf(system.records[at]!, at)] = system.records[at];
    return byRow;
  });
  const sized = warnings.filter(({ testSetSize }) => testSetSize !== undefined);
  const unlisted = systems.map(({ name }) => {
    const sizes = sized.filter(({ system = name }) => system === name).map(({ testSetSize }) => testSetSize!);
    return Math.max(samples.length, ...sizes) - samples.length;
  });
  return { samples, records, unlisted, disputed: disputedLengths(records, samples.length) };
}

export const byLanguage = (samples: readonly SampleRecord[], rows: Iterable<number> = samples.keys()): RowsByLanguage =>
  groupedBy(rows, (row) => languageOf(samples[row]!.target_lang));

export const keeping = (rows: RowsByLanguage, isKept: (row: number) => unknown): RowsByLanguage =>
  new Map([...rows].map(([language, some]) => [language, some.filter(isKept)]));
