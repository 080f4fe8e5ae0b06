import { InputError, type Warning } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { isHeading } from "../../columns/names.ts";
import type { Reading } from "../../inputs.ts";
import { findHeader, type Table, tableOfRows } from "../../table.ts";
import { quote, quoteSome } from "../../wording.ts";
import { addressOf, type Sheet } from "./cells.ts";
import { readWorkbook } from "./workbook.ts";

type FindHeader = (grid: Sheet["grid"]) => ReturnType<typeof findHeader>;

/** The rows of the visible sheet that has the best header, or else of the first. */
export async function readSheet(
  bytes: Buffer,
  file: string,
  warnings: Warning[],
  headerOf: FindHeader = () => undefined,
) {
  const { sheets, hidden } = await readWorkbook(bytes, file).catch((cause: unknown) => {
    if (cause instanceof InputError) throw cause;
    const problem = `could not be read as an xlsx workbook (${quote(messageOf(cause), 140)})`;
    throw new InputError({ file, problem, remedy: "Save it as .xlsx without a password, or as CSV." }, { cause });
  });
  const [chosen, ...others] = sheets
    .filter(({ grid }) => grid.length > 0)
    .map((sheet) => ({ ...sheet, header: headerOf(sheet.grid) }))
    .sort((a, b) => (b.header?.known ?? 0) - (a.header?.known ?? 0));
  if (chosen === undefined && hidden.length > 0) {
    const problem = `no visible sheet holds anything, and hidden sheets are not read: ${quoteSome(hidden)}`;
    throw new InputError({ file, problem, remedy: "Unhide the sheet with the samples, and save the workbook." });
  }
  if (chosen === undefined) return { rows: [] };

  const rivals = others.filter(({ header }) => header !== undefined || chosen.header === undefined);
  if (rivals.length > 0) {
    const message = `${file}: read the sheet ${quote(chosen.name)} and left out ${quoteSome(rivals.map(({ name }) => name))}.`;
    warnings.push({ code: "other-sheets", message });
  }
  warnOfValueless(chosen, file, warnings);
  warnOfRegional(chosen, chosen.header?.index, file, warnings);
  const rows = chosen.grid.map((cells, index) => ({ line: index + 1, cells }));
  return { rows, headerIndex: chosen.header?.index };
}

/** An xlsx file as a table. */
export async function parseSpreadsheet(bytes: Buffer, file: string, reading: Reading): Promise<Table> {
  const { rows, headerIndex } = await readSheet(bytes, file, reading.warnings, (grid) => findHeader(grid, reading));
  if (rows.length === 0) return { file, rows };
  return tableOfRows(file, rows.slice(headerIndex ?? 0), headerIndex !== undefined, reading);
}

/** A text that begins with `=` or `-` easily becomes such a cell. */
function warnOfValueless({ valueless }: Sheet, file: string, warnings: Warning[]): void {
  if (valueless.length === 0) return;
  const message = `${file}: cells with an error or a formula that was never calculated were read as empty: ${quoteSome(valueless)}.`;
  warnings.push({ code: "spreadsheet-error", message });
}

/** A column of dates or durations is a tag. Under a known name, or among texts, such a cell may be scored. */
function warnOfRegional(sheet: Sheet, headerRow: number | undefined, file: string, warnings: Warning[]): void {
  const { grid, regionalRows, lastTextRows } = sheet;
  const mayBeScored = (column: number) =>
    headerRow === undefined || isHeading(grid[headerRow]![column] ?? "") || (lastTextRows[column] ?? 0) > headerRow;
  const cells = [...regionalRows]
    .filter(([column]) => mayBeScored(column))
    .flatMap(([column, rows]) => rows.filter((row) => row > (headerRow ?? -1)).map((row) => ({ row, column })));
  if (cells.length === 0) return;
  const named = cells
    .slice(0, 3)
    .map(({ row, column }) => `${addressOf(row, column)} as ${quote(grid[row]![column]!)}`);
  const more = cells.length > named.length ? ` and ${cells.length - named.length} more` : "";
  const message = `${file}: how a date or number looks depends on the computer's regional settings. Read ${named.join(", ")}${more}. If you see something else, enter these cells as text.`;
  warnings.push({ code: "spreadsheet-locale", message });
}
