import { join } from "node:path";
import type { Sample } from "@openstbench/core";
import { strToU8, zipSync } from "fflate";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { type DatasetInputs, loadSystems } from "../src/index.ts";

export type Files = Record<string, string | Uint8Array>;

/** The path of a new file. */
export const fileWith = (name: string, content: string | Uint8Array) => join(folderWith({ [name]: content }), name);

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

function sheetXml(grid: Grid): string {
  const cell = (value: string | number, at: string) =>
    typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></is></c>`;
  const cells = (row: Grid[number], line: number) =>
    row.map((value, column) => cell(value, `${"ABCDEFGH"[column]}${line}`));
  return grid.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1).join("")}</row>`).join("");
}

/** The smallest xlsx file with these sheets. A sheet is a grid, or the XML of its rows. */
export function workbook(sheets: Record<string, Grid | string>): Uint8Array {
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const entries = Object.entries(sheets);
  const listed = entries.map(([name], index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="s${index}"/>`);
  const related = entries.map(
    (_, index) => `<Relationship Id="s${index}" Type="${type}/worksheet" Target="worksheets/${index}.xml"/>`,
  );
  const parts = [
    ["xl/workbook.xml", `<workbook xmlns:r="${type}"><sheets>${listed.join("")}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", `<Relationships>${related.join("")}</Relationships>`],
    ...entries.map(([, rows], index) => [
      `xl/worksheets/${index}.xml`,
      `<worksheet><sheetData>${typeof rows === "string" ? rows : sheetXml(rows)}</sheetData></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(xml!)])), { mtime: new Date(2026, 0) });
}
