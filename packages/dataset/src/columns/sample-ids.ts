// The ids of a table's rows. An id need only be unique within its system, its document and its direction.
import { fieldsOfKind, groupedBy } from "@openstbench/core/internal";
import { checkUnique, idsOf, languageOf, nameOf, type Place } from "../cells.ts";
import { languageKey } from "../languages.ts";
import type { Table } from "../table.ts";
import { type ColumnName, namesDocuments } from "./names.ts";

/** Where a table has each thing, or -1. */
export type IndexOf = (name: ColumnName) => number;

export const placeOf = ({ file, rows }: Table, index: number): Place => ({ file, line: rows[index]!.line, index });

/** Whether any system has a name twice. `groups` are the rows of each. */
const recurs = (names: readonly string[], groups: readonly (readonly number[])[]) =>
  groups.some((rows) => new Set(rows.map((row) => names[row])).size < rows.length);

/** Each row's languages, as in `en-de`. */
function directionsOf(table: Table, indexOf: IndexOf, spell: (language: string) => string): string[] {
  const indices = fieldsOfKind("language").map(({ column }) => indexOf(column));
  const spelt = new Map<string, string>();
  return table.rows.map(({ cells }, row) => {
    const written = `${cells[indices[0]!]}\n${cells[indices[1]!]}`;
    if (!spelt.has(written)) {
      const languages = indices.flatMap((index) => languageOf(cells[index], placeOf(table, row)) ?? []);
      spelt.set(written, languages.map(spell).join("-"));
    }
    return spelt.get(written)!;
  });
}

/** A multilingual set gives a sentence the same id in every direction. Each is then its own sample, such as `7:en-de`. */
function withDirections(table: Table, ids: string[], indexOf: IndexOf, groups: readonly (readonly number[])[]) {
  const written = directionsOf(table, indexOf, (language) => language);
  if (written.every((direction) => direction === written[0])) return ids;
  const joined = (directions: readonly string[]) => ids.map((id, row) => `${id}:${directions[row]}`);
  // `en`, `EN`, `English` and `en-US` are one language, unless a system has both, as it may `pt-BR` and `pt-PT`.
  let directions = directionsOf(table, indexOf, languageKey);
  if (recurs(joined(directions), groups)) directions = directionsOf(table, indexOf, (it) => it.toLowerCase());
  const stated = [...ids.keys()].filter((row) => directions[row] !== "");
  const byId = [...groupedBy(stated, (row) => ids[row]).values()];
  if (byId.every((rows) => rows.every((row) => directions[row] === directions[rows[0]!]))) return ids;
  const spellings = new Map<string, string>();
  return joined(directions).map((key, row) => {
    if (!spellings.has(key)) spellings.set(key, `${ids[row]}:${written[row]}`);
    return spellings.get(key)!;
  });
}

/** Each row's id within its document, such as `talk3:7`, where the table has both. */
export function idsInDocuments(table: Table, idIndex: number): string[] | undefined {
  const index = table.header?.findIndex((title, at) => at !== idIndex && namesDocuments(title)) ?? -1;
  if (index === -1 || idIndex === -1) return undefined;
  const place = (row: number) => placeOf(table, row);
  const ids = idsOf(
    table.rows.map(({ cells }) => cells[idIndex]),
    place,
  );
  return table.rows.map(({ cells }, row) => `${nameOf(cells[index], place(row)) ?? ""}:${ids[row]}`);
}

/** Every row's id, or `undefined` where the table has none. `groups` are the rows of each system. */
export function idsOfRows(
  table: Table,
  indexOf: IndexOf,
  groups: readonly (readonly number[])[],
): string[] | undefined {
  const index = indexOf("id");
  if (index === -1) return undefined;
  const own = idsOf(
    table.rows.map(({ cells }) => cells[index]),
    (row) => placeOf(table, row),
  );
  let ids = withDirections(table, own, indexOf, groups);
  if (!recurs(ids, groups)) return ids;
  ids = withDirections(table, idsInDocuments(table, index) ?? own, indexOf, groups);
  for (const rows of groups)
    checkUnique(
      rows.map((row) => ids[row]!),
      (at) => placeOf(table, rows[at]!),
    );
  return ids;
}
