import { OptionError, type SampleRecord } from "@openstbench/core";
import { fieldsOfKind, groupedBy } from "@openstbench/core/internal";
import { languageOf } from "../languages.ts";

export type Group = { readonly by: Record<string, string>; readonly records: readonly SampleRecord[] };

const OWN_FIELDS = fieldsOfKind("language", "label");

function valueIn(record: SampleRecord, column: string): string | undefined {
  const field = OWN_FIELDS.find((own) => own.column === column);
  const value = field && record[field.column];
  if (field) return value && field.kind === "language" ? languageOf(value) : value;
  return Object.entries(record.tags ?? {}).find(([name]) => name.toLowerCase() === column.toLowerCase())?.[1];
}

export function checkGroupColumns(columns: readonly string[], records: readonly SampleRecord[]): void {
  const isUsed = (column: string) => records.some((record) => valueIn(record, column) !== undefined);
  const unknown = columns.find((column) => !isUsed(column));
  if (unknown === undefined) return;
  const own = OWN_FIELDS.map(({ column }) => column).filter(isUsed);
  const known = new Set([...own, ...records.flatMap(({ tags }) => Object.keys(tags ?? {}))]);
  throw new OptionError({
    problem: `there is no column "${unknown}" to group by`,
    remedy: known.size > 0 ? `Choose from: ${[...known].join(", ")}.` : "Add that column to a manifest.",
  });
}

/** A group for each combination of the columns' values. A sample with no value is in the group of the empty one. */
export function groupsOf(records: readonly SampleRecord[], columns: readonly string[]): Group[] {
  const byOf = (record: SampleRecord) => Object.fromEntries(columns.map((it) => [it, valueIn(record, it) ?? ""]));
  const groups = groupedBy(records, (record) => JSON.stringify(byOf(record)));
  return [...groups.values()].map((some) => ({ by: byOf(some[0]!), records: some }));
}
