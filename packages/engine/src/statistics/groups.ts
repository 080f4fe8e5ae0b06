import { OptionError, type SampleRecord } from "@openstbench/core";
import { fieldsOfKind, groupedBy } from "@openstbench/core/internal";
import { languageOf } from "../languages.ts";

export type Group = { readonly by: Record<string, string>; readonly rows: readonly number[] };

const OWN_FIELDS = fieldsOfKind("language", "label");

export function valueIn(record: SampleRecord, column: string): string | undefined {
  const field = OWN_FIELDS.find((own) => own.column === column);
  const value = field && record[field.column];
  if (field) return value && field.kind === "language" ? languageOf(value) : value;
  return Object.entries(record.tags ?? {}).find(([name]) => name.toLowerCase() === column.toLowerCase())?.[1];
}

export function checkColumns(columns: readonly string[], records: readonly SampleRecord[], verb: string): void {
  const isUsed = (column: string) => records.some((record) => valueIn(record, column) !== undefined);
  const unknown = columns.find((column) => !isUsed(column));
  if (unknown === undefined) return;
  const own = OWN_FIELDS.map(({ column }) => column).filter(isUsed);
  const known = new Set([...own, ...records.flatMap(({ tags }) => Object.keys(tags ?? {}))]);
  throw new OptionError({
    problem: `there is no column "${unknown}" to ${verb} by`,
    remedy: known.size > 0 ? `Choose from: ${[...known].join(", ")}.` : "Add that column to a manifest.",
  });
}

/** A group for each combination of the columns' values. A sample with no value is in the group of the empty one. */
export function groupsOf(recordsByRow: readonly SampleRecord[], columns: readonly string[]): Map<string, Group> {
  const byOf = (row: number) => Object.fromEntries(columns.map((it) => [it, valueIn(recordsByRow[row]!, it) ?? ""]));
  const groups = groupedBy(recordsByRow.keys(), (row) => JSON.stringify(byOf(row)));
  return new Map([...groups].map(([key, rows]) => [key, { by: byOf(rows[0]!), rows }]));
}
