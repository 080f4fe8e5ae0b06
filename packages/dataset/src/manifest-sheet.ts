import { dirname } from "node:path";
import { InputError } from "@openstbench/core";
import { counted, fieldsOfKind, groupedBy } from "@openstbench/core/internal";
import { checkUnique, idsOf, languageOf, nameOf, type Place } from "./cells.ts";
import { ClipFinder } from "./clip-paths.ts";
import { type Heading, readHeadings } from "./columns/manifest-header.ts";
import { fieldOf, isContent } from "./columns/names.ts";
import { parseDelimited } from "./formats/delimited.ts";
import type { Reading } from "./inputs.ts";
import { readTableOrText } from "./read-table.ts";
import { firstText, isBlank, noSamples, type Row, type Table } from "./table.ts";
import { labelOf } from "./text-file.ts";
import { quoteSome } from "./wording.ts";

/** A manifest's rows under their headings, before they become samples. */
export type Sheet = Table & { readonly headings: readonly Heading[]; readonly finder: ClipFinder };

export async function openSheet(path: string, reading: Reading): Promise<Sheet> {
  const file = labelOf(path);
  const content = await readTableOrText(path, reading);
  const table = typeof content === "string" ? await parseDelimited(content, file, "\t", reading) : content;
  const headings = readHeadings(table, reading.warnings);
  if (table.rows.every(({ cells }) => cells.every(isBlank))) throw noSamples(file);
  if (!headings.some(({ name }) => isContent(name))) {
    const found = table.header === undefined ? "no header" : `only the columns ${quoteSome(table.header, 12)}`;
    const remedy =
      "A manifest has columns such as id, source, reference, hypothesis, source_audio and target_audio. Pass a plain list with --hypothesis or --reference.";
    throw new InputError({ file, problem: `found ${found}`, remedy });
  }
  const rows = withoutNotes(table, headings, reading);
  if (rows.length === 0) throw noSamples(file);
  return { file, rows, headings, finder: new ClipFinder([dirname(path)], reading) };
}

/** Leaves out a row of units or of totals: one with nothing to score. */
function withoutNotes({ file, rows }: Table, headings: readonly Heading[], { warnings }: Reading): readonly Row[] {
  const content = [...headings.keys()].filter((index) => isContent(headings[index]!.name));
  const idIndex = headings.findIndex(({ name }) => name === "id");
  const isNote = (row: Row, position: number) => {
    const isTotal = position === rows.length - 1 && /^(grand )?(totals?|sum|average|mean):?$/i.test(firstText(row));
    const hasNoId = idIndex === -1 ? content.length > 1 : isBlank(row.cells[idIndex]);
    if (isTotal && headings.length > 1) return content.every((index) => index === 0 || isBlank(row.cells[index]));
    return hasNoId && content.every((index) => isBlank(row.cells[index]));
  };
  const notes = new Set(rows.filter(isNote));
  const [first] = notes;
  if (first === undefined) return rows;
  const message = `${file}${first.line ? `:${first.line}` : ""}: left out ${counted(notes.size, "row")} with nothing to score.`;
  warnings.push({ code: "rows-left-out", message });
  return rows.filter((row) => !notes.has(row));
}

export const placeOf = ({ file, rows }: Sheet, index: number): Place => ({ file, line: rows[index]!.line, index });

function cellsUnder(sheet: Sheet, column: string, rows: readonly number[]): unknown[] | undefined {
  const index = sheet.headings.findIndex(({ name }) => name === column);
  return index === -1 ? undefined : rows.map((row) => sheet.rows[row]!.cells[index]);
}

/** The indices of each system's rows. */
export function groupBySystem(sheet: Sheet): Map<string | undefined, number[]> {
  const rows = [...sheet.rows.keys()];
  const names = cellsUnder(sheet, "system", rows)?.map((cell, row) => nameOf(cell, placeOf(sheet, row))) ?? [];
  const groups = groupedBy(rows, (row) => names[row]);
  const unnamed = groups.get(undefined)?.[0];
  if (unnamed === undefined || groups.size === 1) return groups;
  const { file, line } = placeOf(sheet, unnamed);
  const problem = `sample ${unnamed + 1} has no system`;
  throw new InputError({ file, line, problem, remedy: "Name the system in every row." });
}

export function idsOfRows(sheet: Sheet, rows: readonly number[], byDirection: boolean): string[] {
  const place = (index: number) => placeOf(sheet, rows[index]!);
  const cells = cellsUnder(sheet, "id", rows);
  if (cells === undefined) return rows.map((_, index) => String(index));
  const ids = idsOf(cells, place);
  const qualified = byDirection ? ids.map((id, index) => `${id}:${directionOf(sheet, rows[index]!)}`) : ids;
  checkUnique(qualified, place);
  return qualified;
}

const LANGUAGES = fieldsOfKind("language");

function directionOf(sheet: Sheet, row: number): string {
  const languages = LANGUAGES.flatMap(({ column }) => cellsUnder(sheet, column, [row]) ?? []);
  return languages.flatMap((cell) => languageOf(cell, placeOf(sheet, row)) ?? []).join("-");
}

/** A multilingual set gives a sentence the same id in every direction. Each is then its own sample, such as `7:en-de`. */
export function idsSpanDirections(sheet: Sheet): boolean {
  if (!sheet.headings.some(({ name }) => fieldOf(name)?.kind === "language")) return false;
  const directions = new Map<unknown, string>();
  return cellsUnder(sheet, "id", [...sheet.rows.keys()])!.some((id, row) => {
    const direction = directionOf(sheet, row);
    const earlier = directions.get(id) || direction;
    directions.set(id, earlier);
    return direction !== "" && earlier !== direction;
  });
}
