import { InputError } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { checkUnique, faultAt, idsOf, type Place } from "./cells.ts";
import {
  COLUMN_NAMES,
  type ColumnName,
  columnNamed,
  fieldOf,
  generalNamesOf,
  isContent,
  plainName,
} from "./columns/names.ts";
import { splitId } from "./formats/lines.ts";
import type { Reading } from "./inputs.ts";
import { firstText, isBlank, type Table } from "./table.ts";
import { quote, quoteSome } from "./wording.ts";

/** One input's values, before they are paired with the others'. */
export type Column<Value = unknown> = {
  /** What messages call it. */
  readonly label: string;
  readonly values: readonly Value[];
  readonly ids?: readonly string[] | undefined;
  /**
   * How values find their samples: by `position` alone, by `stated` ids, or by the names of files that are in a
   * `folder`, which has no order of its own, or `listed` in a file. Clips in memory have ids and go by position.
   * A `logged` column is a `Log`, whose entries have an id, a source clip and an index.
   */
  readonly pairing: "position" | "stated" | "folder" | "listed" | "logged";
  /** The line of each value, where it is not the value's own number. */
  readonly lines?: readonly (number | undefined)[];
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
  const placeOf = (index: number) => placeIn(column, index);
  const ids = idsOf(cells, placeOf);
  checkUnique(ids, placeOf);
  return { ...column, ids, pairing: "stated" };
}

/** The index of the first of `names` that the header has, or -1. */
export function indexOfName(header: readonly string[], names: readonly string[]): number {
  const plain = header.map(plainName);
  return plain.indexOf(names.find((name) => plain.includes(name)) ?? "\0");
}

/** Takes from a table the column that was asked for, whatever else the table holds. */
export function columnOfTable(table: Table, name: ColumnName, reading: Reading): Column {
  const { file: label, header, rows } = table;
  const [idIndex, indices] =
    header === undefined ? headerlessIndices(table) : namedIndices(label, header, name, reading);
  const values = rows.map(({ cells }) => {
    const [first, ...more] = indices.map((index) => cells[index]);
    return more.length === 0 ? first : [first, ...more.filter((cell) => !isBlank(cell))].flat();
  });
  const column: Column = { label, values, lines: rows.map(({ line }) => line), pairing: "position" };
  const ids = idIndex === -1 ? undefined : rows.map(({ cells }) => cells[idIndex]);
  return ids ? withIds(column, ids) : column;
}

function headerlessIndices({ file, rows }: Table): [idIndex: number, indices: number[]] {
  if (rows.every(({ cells }) => cells.length <= 1)) return [-1, [0]];
  // In a text file, a first cell with spaces is the start of a sentence, cut at its comma.
  const index = rows.findIndex((row) => row.cells.length > 2 || (row.line !== undefined && /\s/.test(firstText(row))));
  if (index === -1) return [0, [1]];
  const { line, cells } = rows[index]!;
  const problem = `found no header, and a row of ${counted(cells.length, "cell")} that is not an id and a text`;
  const remedy = 'Add a header such as "id,text". If each line is one text, name the file .txt.';
  throw faultAt({ file, line, index }, problem, remedy);
}

function namedIndices(
  file: string,
  header: readonly string[],
  name: ColumnName,
  { warnings }: Reading,
): [idIndex: number, indices: number[]] {
  const idIndex = name === "id" ? -1 : indexOfName(header, COLUMN_NAMES.get("id")!);
  const own = [...header.keys()].filter((index) => columnNamed(header[index]!) === name);
  const isRepeatable = fieldOf(name)?.kind === "texts";
  if (own.length > 0) return [idIndex, isRepeatable ? own : [indexOfName(header, COLUMN_NAMES.get(name)!)]];

  const general = generalNamesOf(name)
    .map((known) => indexOfName(header, [known]))
    .filter((at) => at !== -1);
  const meanings = header.map(columnNamed);
  const others = [...header.keys()].filter((at) => header[at] !== "" && (!meanings[at] || isContent(meanings[at])));
  const chosen = general[0] ?? (others.length === 1 ? others[0] : undefined);
  if (chosen === undefined) {
    const remedy = `Name the column to read ${quote(name)}.`;
    throw new InputError({ file, problem: `found no ${quote(name)} column among ${quoteSome(header, 12)}`, remedy });
  }
  const isMeantForAnother = general.length === 0 && meanings[chosen] !== undefined;
  if (general.length > 1 || isMeantForAnother) {
    const message = `${file} has no ${quote(name)} column, so ${quote(header[chosen]!)} was read as that.`;
    warnings.push({ code: "ambiguous-column", message });
  }
  return [idIndex, [chosen]];
}
