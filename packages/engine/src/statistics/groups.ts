import { OptionError, type SampleRecord } from "@openstbench/core";
import { GROUPING_FIELDS, groupedBy, groupingValue } from "@openstbench/core/internal";
import { languageOf } from "../languages.ts";

export type Group = { readonly by: Record<string, string>; readonly rows: readonly number[] };

export const valueIn = (record: SampleRecord, column: string) => groupingValue(record, column, languageOf);

export function checkColumns(columns: readonly string[], records: readonly SampleRecord[], verb: string): void {
  const isUsed = (column: string) => records.some((record) => valueIn(record, column) !== undefined);
  const unknown = columns.find((column) => !isUsed(column));
  if (unknown === undefined) return;
  const own = GROUPING_FIELDS.map(({ column }) => column).filter(isUsed);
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
