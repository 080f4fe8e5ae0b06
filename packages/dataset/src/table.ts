import { type Cue, InputError, type Warning } from "@openstbench/core";
import type { SentenceSpan } from "@openstbench/latency";
import { columnNamed, isHeading } from "./columns/names.ts";
import type { Reading } from "./inputs.ts";
import { INPUT_LIMITS } from "./limits.ts";
import { quoteSome } from "./wording.ts";

/** Cells are strings, or whatever JSON or a list in memory held. A row may be shorter than the header. */
export type Row<Cell = unknown> = { readonly line?: number | undefined; readonly cells: readonly Cell[] };

export type TextRow = Row<string>;

/** Any tabular format, once parsed. Without a header, a row is a value, or an id and a value. */
export type Table = {
  readonly file: string;
  readonly header?: readonly string[] | undefined;
  readonly rows: readonly Row[];
  /** In a format with one text for each row, its column. It serves whichever text the file was given for. */
  readonly mainText?: number | undefined;
  /** Where each row lies in a recording, in a format that says so. */
  readonly spans?: readonly SentenceSpan[] | undefined;
  /** In subtitles, each row's cue. */
  readonly cues?: readonly Cue[] | undefined;
};

/** How far down a header is looked for. */
export const HEADER_SEARCH_ROWS = 30;

export const isBlank = (cell: unknown): boolean =>
  cell === undefined || cell === null || (typeof cell === "string" && cell.trim() === "");

export const firstText = ({ cells: [first] }: Row): string => (typeof first === "string" ? first : "");

const filledCells = (cells: readonly string[]) => cells.filter((cell) => !isBlank(cell)).length;

/** The row that holds the most known column names, and how many. Titles and notes may stand above it. */
export function findHeader(rows: readonly (readonly string[])[], { columns, givenFor }: Reading) {
  const isKnown = (cell: string) =>
    isHeading(cell) || columns?.isTitle(cell) || (givenFor && columnNamed(cell) === givenFor);
  let best: { index: number; known: number } | undefined;
  let widestAbove = 0;
  for (const [index, cells] of rows.slice(0, HEADER_SEARCH_ROWS).entries()) {
    const known = new Set(cells.slice(0, INPUT_LIMITS.columns).filter(isKnown)).size;
    const width = filledCells(cells);
    // Below rows of its own width, a lone known word is data: the sentence "Output", not a header.
    if (known > (best?.known ?? 0) && (known > 1 || width > widestAbove)) best = { index, known };
    widestAbove = Math.max(widestAbove, width);
  }
  return best;
}

export function checkWidth(columns: number, file: string, line?: number): void {
  if (columns <= INPUT_LIMITS.columns) return;
  const problem = `found more than the limit of ${INPUT_LIMITS.columns} columns`;
  throw new InputError({ file, line, problem, remedy: "Give each sample a row, and each field a column." });
}

export function checkRowCount(rows: number, file: string, line?: number): void {
  if (rows <= INPUT_LIMITS.samples) return;
  const problem = `found more than the limit of ${INPUT_LIMITS.samples} rows`;
  throw new InputError({ file, line, problem, remedy: "Check that it is the right file, or score it in parts." });
}

export const noSamples = (file: string) =>
  new InputError({ file, problem: "found no samples", remedy: "Check the step that wrote it." });

export function tooManyCells(file: string): InputError {
  const problem = `spans more than the limit of ${INPUT_LIMITS.cells} cells`;
  return new InputError({ file, problem, remedy: "Remove what stands beside or far below the table." });
}

/** Makes a table of a sheet's or a delimited file's rows, the first of which is the header if `hasHeader`. */
export function tableOfRows(file: string, all: readonly TextRow[], hasHeader: boolean, { warnings }: Reading): Table {
  const header = hasHeader ? all[0]?.cells : undefined;
  const rows = header === undefined ? all : all.slice(1);
  let width = 0;
  for (const { cells } of all) width = Math.max(width, cells.findLastIndex((cell) => cell !== "") + 1);
  checkWidth(width, file);
  if (width * all.length > INPUT_LIMITS.cells) throw tooManyCells(file);
  // With one column, an empty row is an empty sample, as in a line file. A repeated header comes of joining files.
  const isData = ({ cells }: TextRow) =>
    filledCells(cells) > 0 && !header?.every((name, index) => name === (cells[index] ?? ""));
  const fitted = (cells: readonly string[]) =>
    cells.length === width ? cells : Array.from({ length: width }, (_, index) => cells[index] ?? "");
  const kept = (width > 1 ? rows.filter(isData) : rows).map(({ line, cells }) => ({ line, cells: fitted(cells) }));
  return header === undefined ? headerless(file, kept, warnings) : { file, header: header.slice(0, width), rows: kept };
}

/** A header in words that we do not know would pass for a sample. Ids with digits show whether the first row is one. */
function headerless(file: string, rows: readonly TextRow[], warnings: Warning[]): Table {
  const [first, ...rest] = rows;
  const hasId = ({ cells }: TextRow) => cells.length > 1 && /\d/.test(cells[0]!);
  if (first === undefined || hasId(first)) return { file, rows };
  const isHeader = rest.length > 0 && rest.every(hasId);
  const role = isHeader ? "a header" : "a sample";
  const ids = first.cells.length > 1 ? " and its first column as ids" : "";
  const message = `${file} has no known column names, so its first row (${quoteSome(first.cells)}) was read as ${role}${ids}.`;
  warnings.push({ code: "no-header", message });
  return { file, rows: isHeader ? rest : rows };
}
