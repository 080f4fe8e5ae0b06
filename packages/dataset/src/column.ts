import type { Cue } from "@openstbench/core";
import { counted, fieldsOfKind, optionWord } from "@openstbench/core/internal";
import type { SentenceSpan } from "@openstbench/latency";
import { checkUnique, faultAt, idsOf, languageOf, type Place, tableCell } from "./cells.ts";
import { type ColumnName, fieldOf } from "./columns/names.ts";
import { indexOfColumn, pickColumns } from "./columns/pick.ts";
import { idsInDocuments, idsOfRows, placeOf } from "./columns/sample-ids.ts";
import { splitId } from "./formats/lines.ts";
import type { Reading } from "./inputs.ts";
import { once } from "./once.ts";
import { type Key, type Keys, keysOfTable } from "./pairing/keys.ts";
import { firstText, type Table } from "./table.ts";

/** One input's values, before they are paired with the others'. */
export type Column<Value = unknown> = {
  /** What messages call it. */
  readonly label: string;
  /** In a table, its heading. */
  readonly title?: string | undefined;
  readonly values: readonly Value[];
  readonly ids?: readonly string[] | undefined;
  /**
   * What `ids` are: `stated` ones, or the names of files that are in a `folder`, which has no order of its own, or
   * `listed` in a file. A `position` column has none, but for clips in memory, which go by position all the same.
   * A `logged` column is a `Log`, whose ids may be no more than its `indexes`.
   */
  readonly pairing: "position" | "stated" | "folder" | "listed" | "logged";
  /** What else it knows of each sample: a table's other columns, or a log's source clips. */
  readonly keys?: Keys | undefined;
  /** In the test set, its own values, by which the inputs after it may know their samples. */
  readonly ownKey?: () => Key;
  readonly indexes?: readonly number[];
  /** The line of each value, where it is not the value's own number. */
  readonly lines?: readonly (number | undefined)[];
  /** Where each value lies in a recording, in a format that says so. */
  readonly spans?: readonly SentenceSpan[] | undefined;
  /** In subtitles, each value's cue. */
  readonly cues?: readonly Cue[] | undefined;
  /** A table's own languages, for each value. */
  readonly languages?: { readonly [Name in "sourceLang" | "targetLang"]?: readonly (string | undefined)[] };
  /** Whether a system made it. */
  readonly isOutput?: boolean;
  /** Whether its clips may serve several samples, so that their names say nothing of which samples there are. */
  readonly isShared?: boolean;
  /** Whether it is an object in memory, whose keys need not be in the order in which they were written. */
  readonly isObject?: boolean;
};

export const placeIn = ({ label, lines }: Pick<Column, "label" | "lines">, index: number): Place => ({
  file: label,
  line: lines === undefined ? index + 1 : lines[index],
  index,
});

/** Reads lines as ids with their values. */
export function columnOfIdLines(label: string, all: readonly string[]): Column {
  const lines = [...all.keys()].filter((index) => all[index] !== "").map((index) => index + 1);
  const pairs = lines.map((line) => splitId(all[line - 1]!));
  const ids = pairs.map(([id]) => id);
  return withIds({ label, lines, values: pairs.map(([, value]) => value), pairing: "position" }, ids);
}

export function withIds(column: Column, cells: readonly unknown[]): Column {
  const placeOfId = (index: number) => placeIn(column, index);
  const ids = idsOf(cells, placeOfId);
  checkUnique(ids, placeOfId);
  return { ...column, ids, pairing: "stated" };
}

/** A table's other columns as keys, and its ids with their documents, which another table may need to be unique. */
export function otherKeys(table: Table, idIndex: number, skipped: readonly number[], roles?: Map<number, Key["role"]>) {
  const names = idsInDocuments(table, idIndex);
  const inDocuments: Key[] = names ? [{ title: "document and id", role: "id", names }] : [];
  return [...inDocuments, ...keysOfTable(table, [idIndex, ...skipped], roles)];
}

/** Takes from a table the column that was asked for. Its cells mean what they would in a manifest. */
export function columnOfTable(table: Table, name: ColumnName, reading: Reading): Column {
  const { file: label, header, rows, spans, cues } = table;
  const lines = rows.map(({ line }) => line);
  if (header === undefined) return headerlessColumn(table, lines);

  const field = fieldOf(name);
  const indices = pickColumns({ ...table, header }, name, reading);
  // In subtitles and the like, an empty text is one, as a blank line is.
  const cellOf = (cell: unknown) => (field && table.mainText === undefined ? tableCell(cell, field) : cell);
  const values = rows.map(({ cells }) => {
    if (indices.length === 1) return cellOf(cells[indices[0]!]);
    const texts = indices.flatMap((index) => cellOf(cells[index]) ?? []);
    return texts.length === 0 ? undefined : texts;
  });
  const indexOf = (wanted: ColumnName) => (wanted === name ? -1 : indexOfColumn(header, wanted, reading));
  const ids = idsOfRows(table, indexOf, [[...rows.keys()]]);
  const languages = fieldsOfKind("language").flatMap(({ name: language, column }) => {
    const index = indexOf(column);
    return index === -1
      ? []
      : [[language, rows.map(({ cells }, row) => languageOf(cells[index], placeOf(table, row)))]];
  });
  const stated = reading.columns?.findIn(header);
  const inRole = (clips: ColumnName, role: Key["role"]) => stated?.get(clips)?.map((at) => [at, role] as const) ?? [];
  const roles = new Map([...inRole("source_audio", "source-clip"), ...inRole("target_audio", "own-clip")]);
  const keys = once(() => otherKeys(table, indexOf("id"), indices, roles));
  const pairing = ids ? "stated" : "position";
  const title = header[indices[0]!];
  return { label, title, values, lines, ids, pairing, keys, spans, cues, languages: Object.fromEntries(languages) };
}

/** Without a header, a row is a value, or an id and a value. */
function headerlessColumn({ file, rows }: Table, lines: Column["lines"]): Column {
  const cellsAt = (index: number) => rows.map(({ cells }) => cells[index]);
  const column: Column = { label: file, lines, values: cellsAt(0), pairing: "position" };
  if (rows.every(({ cells }) => cells.length <= 1)) return column;
  // In a text file, a first cell with spaces is the start of a sentence, cut at its comma.
  const index = rows.findIndex((row) => row.cells.length > 2 || (row.line !== undefined && /\s/.test(firstText(row))));
  if (index === -1) return withIds({ ...column, values: cellsAt(1) }, column.values);
  const { line, cells } = rows[index]!;
  const problem = `found no header, and a row of ${counted(cells.length, "cell")} that is not an id and a text`;
  const remedy = `Add a header such as "id,text", or say with ${optionWord("columns")} what its own names mean. If each line is one text, name the file .txt.`;
  throw faultAt({ file, line, index }, problem, remedy);
}
