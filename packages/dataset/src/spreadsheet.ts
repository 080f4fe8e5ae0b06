import { buffer } from "node:stream/consumers";
import { InputError } from "@openstbench/core";
import { messageOf, trimWhitespace } from "@openstbench/core/internal";
import readSheets from "read-excel-file/node";
import yauzl from "yauzl";
import type { Reading } from "./inputs.ts";
import { INPUT_LIMITS } from "./limits.ts";
import { findHeader, type Table, tableOfRows, tooManyCells } from "./table.ts";
import { quote, quoteSome } from "./wording.ts";

/** Reads the sheet of an xlsx file that has the best header. */
export async function parseSpreadsheet(bytes: Buffer, file: string, reading: Reading): Promise<Table> {
  const sheets = (await openSheets(bytes, file, reading)).map(({ sheet, data }) => {
    const grid = data.map((cells) => cells.map(textOfCell));
    return { sheet, grid, header: findHeader(grid, reading) };
  });
  const [chosen, ...others] = sheets
    .filter(({ grid }) => grid.length > 0)
    .sort((a, b) => (b.header?.known ?? 0) - (a.header?.known ?? 0));
  if (chosen === undefined) return { file, rows: [] };

  const rivals = others.filter(({ header }) => header !== undefined || chosen.header === undefined);
  if (rivals.length > 0) {
    const message = `${file}: read the sheet ${quote(chosen.sheet)} and left out ${quoteSome(rivals.map(({ sheet }) => sheet))}.`;
    reading.warnings.push({ code: "other-sheets", message });
  }
  const rows = chosen.grid.map((cells, index) => ({ line: index + 1, cells }));
  return tableOfRows(file, rows.slice(chosen.header?.index ?? 0), chosen.header !== undefined, reading);
}

function textOfCell(cell: unknown): string {
  if (cell instanceof Date) return (cell.toJSON() ?? "").replace("T00:00:00.000Z", "");
  return trimWhitespace(String(cell ?? ""));
}

async function openSheets(bytes: Buffer, file: string, reading: Reading) {
  try {
    await inspect(bytes, file, reading);
    return await readSheets(bytes, { trim: false });
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const problem = `could not be read as an xlsx workbook (${quote(messageOf(cause), 100)})`;
    throw new InputError({ file, problem, remedy: "Save it as .xlsx without a password, or as CSV." }, { cause });
  }
}

/** The sheet reader unpacks everything and fills in every empty cell, so a small file could exhaust the memory. */
async function inspect(bytes: Buffer, file: string, { warnings }: Reading): Promise<void> {
  let unpackedBytes = 0;
  let cells = 0;
  const zip = await yauzl.fromBufferPromise(bytes);
  for await (const entry of zip.eachEntry()) {
    unpackedBytes += entry.uncompressedSize;
    if (unpackedBytes > INPUT_LIMITS.spreadsheetBytes) {
      const problem = `unpacks to more than the limit of ${INPUT_LIMITS.spreadsheetBytes / 1e6} MB`;
      throw new InputError({ file, problem, remedy: "Copy the table alone to a new workbook, or save it as CSV." });
    }
    // The stream fails if an entry holds more than it declares.
    const xml = (await buffer(await zip.openReadStreamPromise(entry))).toString("latin1");
    if (!xml.includes("sheetData")) continue;
    cells += cellsSpanned(xml);
    if (cells > INPUT_LIMITS.cells) throw tooManyCells(file);
    const valueless = valuelessCells(xml);
    const message = `${file}: cells with an error or a formula that was never calculated were read as empty: ${quoteSome(valueless)}.`;
    if (valueless.length > 0) warnings.push({ code: "spreadsheet-error", message });
  }
}

/** A text that begins with `=` or `-` easily becomes such a cell, and the sheet reader passes over it in silence. */
function valuelessCells(xml: string): string[] {
  const isValueless = (cell: string) =>
    /^[^>]*\bt="e"/.test(cell) || (/<f[ >]/.test(cell) && !/<v>[^<]|t="str"/.test(cell));
  return xml
    .split("<c ")
    .slice(1)
    .filter(isValueless)
    .map((cell) => /\br="(\w+)"/.exec(cell)?.[1] ?? "?");
}

function cellsSpanned(xml: string): number {
  let rows = 0;
  let columns = 1;
  for (const [tag] of xml.matchAll(/<[^<>]*/g)) {
    const address = /[\s"':]r\s*=\s*(.*)/s.exec(tag)?.[1];
    if (address === undefined) continue;
    // The reader makes an enormous column number of a malformed address.
    const [, , letters = "", digits] = /^(["'])([A-Z]{0,3})(\d{1,7})\1/.exec(address) ?? [];
    if (digits === undefined) throw new Error("a cell's address is malformed");
    rows = Math.max(rows, Number(digits));
    const column = [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
    columns = Math.max(columns, column);
  }
  return rows * columns;
}
