import { InputError } from "@openstbench/core";
import { counted, loadPart, rethrowLoadFailure, trimWhitespace } from "@openstbench/core/internal";
import { isHeading } from "../columns/names.ts";
import type { Reading } from "../inputs.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { findHeader, HEADER_SEARCH_ROWS, type Table, type TextRow, tableOfRows } from "../table.ts";
import { lineAt } from "../wording.ts";
import { dialectOf } from "./dialects.ts";

const DELIMITERS = ["\t", ",", ";", "|"];

const NO_DELIMITER = "\0";

type Layout = { readonly delimiter: string; readonly headerIndex?: number; readonly known: number };

/** The delimiter under which the first lines show the best header. `usual` is that of the file's extension. */
export function findLayout(text: string, usual: string, reading: Reading): Layout {
  const lines = text.split("\n", HEADER_SEARCH_ROWS);
  let best: Layout | undefined;
  for (const delimiter of new Set([usual, ...DELIMITERS])) {
    const header = findHeader(
      lines.map((line) => line.split(delimiter, INPUT_LIMITS.columns)),
      reading,
    );
    if (header && header.known > (best?.known ?? 0))
      best = { delimiter, headerIndex: header.index, known: header.known };
  }
  const afterId = /^"?[^\s,;"]+"?([\t,;])/.exec(lines[0] ?? "")?.[1];
  return best ?? { delimiter: usual === "," ? (afterId ?? usual) : usual, known: 0 };
}

/** Where a spreadsheet separates by semicolons it leaves commas unquoted, and a file of one column shows no semicolon. */
function isOneColumnOfProse(text: string, { delimiter, headerIndex }: Layout): boolean {
  if (delimiter !== "," && delimiter !== ";") return false;
  const top = text.split("\n", (headerIndex ?? 1) + 1);
  const hasColumns =
    headerIndex === undefined
      ? top.some((line) => /^"?[^\s,;"]*\d"?[,;]/.test(line))
      : top[headerIndex]!.includes(delimiter);
  // Punctuation is followed by a space, unless it stands within a number.
  return !hasColumns && !new RegExp(`${delimiter}(?! )(?!(?<=\\d.)\\d)`).test(text);
}

/** Reads CSV or TSV, whatever its delimiter and whatever stands above its header. */
export async function parseDelimited(text: string, file: string, usual: string, reading: Reading): Promise<Table> {
  const layout = findLayout(text, usual, reading);
  const { headerIndex } = layout;
  const delimiter = isOneColumnOfProse(text, layout) ? NO_DELIMITER : layout.delimiter;
  const above = text.split("\n", headerIndex ?? 0);
  const source = { file, firstLine: above.length + 1, text: text.slice(above.join("").length + above.length) };
  const rows = delimiter === "\t" ? await parseTabbed(source, reading) : await parseQuoted(source, delimiter, true);
  const trimmed = rows.map(({ line, cells }) => ({ line, cells: cells.map(trimWhitespace) }));
  if (headerIndex !== undefined) checkRowWidths(trimmed, file);
  warnOfSwallowedRows(rows, source, delimiter, reading);
  return tableOfRows(file, trimmed, headerIndex !== undefined, reading);
}

type Source = { readonly file: string; readonly firstLine: number; readonly text: string };

export async function parseQuoted(
  { file, firstLine, text }: Source,
  delimiter: string,
  lenient: boolean,
): Promise<TextRow[]> {
  const { parse } = await loadPart("csv-parse", () => import("csv-parse/sync"));
  const options = {
    delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    relax_quotes: lenient,
    ltrim: lenient,
  };
  let line = firstLine;
  const numbered = (records: string[][]) =>
    records.map((cells) => {
      const row = { line, cells };
      line += cells.reduce((lines, cell) => lines + lineAt(cell, cell.length) - 1, 1);
      return row;
    });
  try {
    return numbered(parse(text, options));
  } catch (cause) {
    // The parser names the line at which it gave up. The fault is in the row after the last sound one.
    const { records = 0 } = cause as { records?: number };
    if (records > 0) numbered(parse(text, { ...options, to: records }));
    const remedy = 'Close the quote. Within a quoted cell, write a quote twice: "He said ""no"".".';
    throw new InputError({ file, line, problem: "a quote that opens in this row is not closed", remedy }, { cause });
  }
}

/** Quotes in TSV are text when a script wrote the file and markup when a spreadsheet did. Only the content tells. */
async function parseTabbed(source: Source, { warnings }: Reading): Promise<TextRow[]> {
  const lines = source.text.replace(/\n$/, "").split("\n");
  const quoting = dialectOf(lines[0]!.split("\t"))?.quoting;
  // A spreadsheet that saved such a table again has put in its own quotes, so only escapes prove the tool's spelling.
  if (quoting === "backslash" && /\\["\t\n\\]/.test(source.text) && !/(^|\t)"\\""/m.test(source.text)) {
    return parseEscaped(source);
  }
  const bare = lines.map((line, index) => ({ line: source.firstLine + index, cells: line.split("\t") }));
  const firstQuoted = bare.find(({ cells }) => cells.some((cell) => cell.startsWith('"')));
  if (firstQuoted === undefined) return bare;
  const quoted = await parseQuoted(source, "\t", false).catch((error) => void rethrowLoadFailure(error));
  if (quoted === undefined || raggedRows(quoted) > raggedRows(bare)) return bare;
  if (raggedRows(quoted) < raggedRows(bare)) return quoted;
  if (quoted.length < bare.length) return bare;

  const escapesQuotes = quoted.some(({ cells }) => cells.some((cell) => cell.includes('"')));
  const quotesEveryRow = bare.every(({ cells }) => cells.join("") === "" || cells[0]!.startsWith('"'));
  if (escapesQuotes || (quotesEveryRow && bare[0]!.cells.length > 1)) return quoted;
  if (quoting !== undefined) return bare;
  const message = `${source.file}:${firstQuoted.line}: quotes around a cell were kept as text. If a spreadsheet added them, give the xlsx or CSV file instead.`;
  warnings.push({ code: "quotes-kept", message });
  return bare;
}

/** Python's csv module with `QUOTE_NONE` and a backslash for its `escapechar`. */
export function parseEscaped({ firstLine, text }: Omit<Source, "file">): TextRow[] {
  const rows = [{ line: firstLine, cells: [""] }];
  let line = firstLine;
  for (const [piece] of text.replace(/\n$/, "").matchAll(/\\["\t\n\\]?|[\t\n]|[^\\\t\n]+/g)) {
    const { cells } = rows.at(-1)!;
    if (piece.endsWith("\n")) line++;
    if (piece === "\n") rows.push({ line, cells: [""] });
    else if (piece === "\t") cells.push("");
    else cells[cells.length - 1] += piece.startsWith("\\") ? piece.at(-1)! : piece;
  }
  return rows;
}

/**
 * A script that joins cells without quoting them leaves a quote that opens in one row and closes in a later one. The
 * result is valid CSV, with a cell whose lines have as many separators as rows do.
 */
function warnOfSwallowedRows(
  rows: readonly TextRow[],
  { file, text }: Source,
  delimiter: string,
  { warnings }: Reading,
): void {
  const [first] = rows;
  // A comma with a space after it is punctuation, unless the header is written so too.
  const isSpaced = text.split("\n", 1)[0]!.includes(`${delimiter} `);
  const separators = (cell: string) =>
    cell.split(delimiter).filter((piece, index) => index > 0 && (isSpaced || !piece.startsWith(" "))).length;
  const swallows = (cell: string) => {
    const breaks = cell.includes("\n") ? cell.trim().split(/\n+/).length - 1 : 0;
    return breaks > 0 && separators(cell) >= breaks * (first!.cells.length - 1);
  };
  const [row, ...others] = rows.filter(({ cells }) => cells.some(swallows));
  if (row === undefined) return;
  const cell = row.cells.find(swallows)!;
  const more = others.length > 0 ? ` So do ${counted(others.length, "more cell")}.` : "";
  const message = `${file}:${row.line}: a quote that opens here makes one cell of ${lineAt(cell, cell.length)} lines that look like rows.${more} If they are rows, put quotes around each cell that has one, and write its own twice.`;
  warnings.push({ code: "rows-in-one-cell", message });
}

function raggedRows(rows: readonly TextRow[]): number {
  return rows.filter(({ cells }) => cells.length !== rows[0]!.cells.length && cells.join("").trim() !== "").length;
}

/** A row of the wrong width has its cells under the wrong names. Editors do drop a last, empty cell. */
function checkRowWidths([header, ...rows]: readonly TextRow[], file: string): void {
  const names = header?.cells ?? [];
  const most = names.findLastIndex((name) => name !== "") + 1;
  const least = Math.min(most - 1, names.findLastIndex(isHeading) + 1);
  for (const { line, cells } of rows) {
    const filled = cells.findLastIndex((cell) => cell !== "") + 1;
    if (filled === 0 || (filled <= most && cells.length >= least)) continue;
    const problem = `found ${counted(filled > most ? filled : cells.length, "cell")} under a header of ${most}`;
    const remedy =
      "Put quotes around a cell that holds the separator or a line break, and give every row all its cells.";
    throw new InputError({ file, line, problem, remedy });
  }
}
