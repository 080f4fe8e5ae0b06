import { join } from "node:path";
import type { Sample } from "@openstbench/core";
import { strToU8, zipSync } from "fflate";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { type DatasetInputs, loadSystems } from "../src/index.ts";

export type Files = Record<string, string | Uint8Array>;

/** The path of a new file. */
export const fileWith = (name: string, content: string | Uint8Array) => join(folderWith({ [name]: content }), name);

export const table = (header: string, ...rows: string[]) => [header, ...rows].join("\n");

/** Empty files, which is all that pairing needs of a clip. */
export const clips = (folder: string, names: string): Files =>
  Object.fromEntries(names.split(" ").map((name) => [`${folder}/${name}`, ""]));

/** Loads inputs that name `files` through `at`. `column` gives a field of the first system, with paths relative again. */
export async function load(files: Files, inputs: (at: (name: string) => string) => DatasetInputs) {
  const root = folderWith(files);
  const { systems, warnings } = await loadSystems(inputs((name) => join(root, name)));
  const relative = (value: unknown) => (typeof value === "string" ? value.replace(`${root}/`, "") : value);
  return {
    systems,
    warnings,
    samples: systems[0]!.samples,
    codes: warnings.map(({ code }) => code),
    column: (field: keyof Sample, system = 0) => systems[system]!.samples.map((sample) => relative(sample[field])),
  };
}

export const loadManifest = (name: string, content: string | Uint8Array, others: Files = {}) =>
  load({ [name]: content, ...others }, (at) => ({ manifest: at(name) }));

type Grid = readonly (readonly (string | number)[])[];

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

function sheetXml(grid: Grid): string {
  const cell = (value: string | number, at: string) =>
    typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  const cells = (row: Grid[number], line: number) =>
    row.map((value, column) => cell(value, `${"ABCDEFGH"[column]}${line}`));
  return grid.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1).join("")}</row>`).join("");
}

type WorkbookOptions = {
  /** By a sheet's name, `hidden` or `veryHidden`. */
  readonly states?: Record<string, string>;
  /** The number formats of the styles 1, 2, …: a built-in one's number, or a code. */
  readonly formats?: readonly (number | string)[];
  /** The XML of the shared strings. */
  readonly strings?: string;
  readonly date1904?: boolean;
  /** Changes a part's XML before it is packed. */
  readonly edit?: (xml: string, part: string) => string;
};

function stylesXml(formats: readonly (number | string)[]): string {
  const ids = formats.map((format, index) => (typeof format === "number" ? format : 164 + index));
  const codes = formats.map((code, index) =>
    typeof code === "number" ? "" : `<numFmt numFmtId="${ids[index]}" formatCode="${escaped(code)}"/>`,
  );
  const styles = [0, ...ids].map((id) => `<xf numFmtId="${id}"/>`);
  return `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`;
}

/** The smallest xlsx file with these sheets. A sheet is a grid, or the XML of its rows. */
export function workbook(sheets: Record<string, Grid | string>, options: WorkbookOptions = {}): Uint8Array {
  const { states = {}, formats = [], strings = "", date1904 = false, edit = (xml) => xml } = options;
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const entries = Object.entries(sheets);
  const listed = entries.map(
    ([name], index) =>
      `<sheet name="${name}" sheetId="${index + 1}" state="${states[name] ?? "visible"}" r:id="s${index}"/>`,
  );
  const related = entries.map(
    (_, index) => `<Relationship Id="s${index}" Type="${type}/worksheet" Target="worksheets/${index}.xml"/>`,
  );
  for (const part of ["styles", "sharedStrings"]) {
    related.push(`<Relationship Id="${part}" Type="${type}/${part}" Target="${part}.xml"/>`);
  }
  const settings = `<workbookPr date1904="${date1904}"/>`;
  const parts = [
    ["xl/workbook.xml", `<workbook xmlns:r="${type}">${settings}<sheets>${listed.join("")}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", `<Relationships>${related.join("")}</Relationships>`],
    ["xl/styles.xml", stylesXml(formats)],
    ["xl/sharedStrings.xml", `<sst>${strings}</sst>`],
    ...entries.map(([, rows], index) => [
      `xl/worksheets/${index}.xml`,
      `<worksheet><sheetData>${typeof rows === "string" ? rows : sheetXml(rows)}</sheetData></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(edit(xml!, name!))])), {
    mtime: new Date(2026, 0),
  });
}
