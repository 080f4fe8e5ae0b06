import { dirname } from "node:path";
import { InputError } from "@openstbench/core";
import { counted, groupedBy, optionWord } from "@openstbench/core/internal";
import { nameOf } from "./cells.ts";
import { ClipFinder } from "./clip-paths.ts";
import type { Heading } from "./columns/heading.ts";
import { readHeadings } from "./columns/manifest-header.ts";
import { type ColumnName, isContent } from "./columns/names.ts";
import { type IndexOf, placeOf } from "./columns/sample-ids.ts";
import { parseDelimited } from "./formats/delimited.ts";
import type { DatasetInputs, Reading } from "./inputs.ts";
import { readTableOrText, withoutCodeFence } from "./read-table.ts";
import { firstText, isBlank, noSamples, type Row, type Table } from "./table.ts";
import { labelOf } from "./text-file.ts";
import { quoteSome } from "./wording.ts";

/** A manifest's rows under their headings, before they become samples. */
export type Sheet = Table & {
  readonly headings: readonly Heading[];
  readonly finder: ClipFinder;
  readonly indexOf: IndexOf;
};

async function openFile(path: string, reading: Reading) {
  const content = await readTableOrText(path, reading);
  const table =
    typeof content === "string"
      ? await parseDelimited(withoutCodeFence(content), labelOf(path), "\t", reading)
      : content;
  return { table, finder: new ClipFinder([dirname(path)], reading) };
}

export function indexerOf(table: Table, headings: readonly Heading[], { columns }: Reading): IndexOf {
  // A column that was named as the id may be a field as well, as a clip's path is.
  const statedId = columns?.findIn(table.header ?? []).get("id")?.[0];
  return (wanted) => (wanted === "id" ? statedId : undefined) ?? headings.findIndex(({ name }) => name === wanted);
}

export async function openSheet(
  inputs: DatasetInputs,
  supplied: readonly ColumnName[],
  reading: Reading,
): Promise<Sheet> {
  const { table, finder } = inputs.layout
    ? await (await import("./layouts/open.ts")).openDownload(inputs, reading)
    : await openFile(inputs.manifest!, reading);
  const { file } = table;
  const headings = readHeadings(table, supplied, reading);
  if (table.rows.every(({ cells }) => cells.every(isBlank))) throw noSamples(file);
  if (!headings.some(({ name }) => isContent(name))) {
    const found = table.header === undefined ? "no header" : `only the columns ${quoteSome(table.header, 12)}`;
    const remedy = `A manifest has columns such as id, source, reference, hypothesis, source_audio and target_audio; ${optionWord("columns", ["FIELD", "NAME"])} reads others as those. Pass a plain list with ${optionWord("hypotheses")} or ${optionWord("references")}.`;
    throw new InputError({ file, problem: `found ${found}`, remedy });
  }
  const indexOf = indexerOf(table, headings, reading);
  const rows = withoutNotes(table, headings, indexOf("id"), reading);
  const spans = rows === table.rows ? table.spans : undefined;
  if (rows.length === 0) throw noSamples(file);
  return { file, header: table.header, rows, spans, headings, indexOf, finder };
}

/** Leaves out a row of units or of totals: one with nothing to score. */
function withoutNotes(
  { file, rows }: Table,
  headings: readonly Heading[],
  idIndex: number,
  { warnings }: Reading,
): readonly Row[] {
  const content = [...headings.keys()].filter((index) => isContent(headings[index]!.name));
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

/** The indices of each system's rows. */
export function groupBySystem(sheet: Sheet): Map<string | undefined, number[]> {
  const index = sheet.indexOf("system");
  const groups = groupedBy([...sheet.rows.keys()], (row) => nameOf(sheet.rows[row]!.cells[index], placeOf(sheet, row)));
  const unnamed = groups.get(undefined)?.[0];
  if (unnamed === undefined || groups.size === 1) return groups;
  const { file, line } = placeOf(sheet, unnamed);
  const problem = `sample ${unnamed + 1} has no system`;
  throw new InputError({ file, line, problem, remedy: "Name the system in every row." });
}
