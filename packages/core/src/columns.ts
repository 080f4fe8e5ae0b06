import { fieldsOfKind } from "./fields.ts";
import type { SampleRecord } from "./result.ts";

/** The fields that samples can be grouped by, beside their tags. */
export const GROUPING_FIELDS = fieldsOfKind("language", "label");

/** What puts a record in a group of `column`. `languageOf` gives the spellings of one language one code. */
export function groupingValue(
  record: SampleRecord,
  column: string,
  languageOf: (spelling: string) => string,
): string | undefined {
  const field = GROUPING_FIELDS.find((own) => own.column === column);
  const value = field && record[field.column];
  if (field) return value && field.kind === "language" ? languageOf(value) : value;
  return Object.entries(record.tags ?? {}).find(([name]) => name.toLowerCase() === column.toLowerCase())?.[1];
}
