import { trimWhitespace } from "@openstbench/core/internal";
import { type Shown, type Styles, serialOfDate } from "./numbers.ts";
import { isStringText, unescaped } from "./strings.ts";
import { walkXml } from "./xml.ts";

/** Rows and columns count from 0. */
export type Sheet = {
  readonly name: string;
  /** What each cell shows, down to the last row that has a value. */
  readonly grid: string[][];
  /** The addresses of errors, and of formulas that were never calculated. */
  readonly valueless: string[];
  /** By column, the rows whose look depends on regional settings. */
  readonly regionalRows: Map<number, number[]>;
  /** By column, the last row that holds a string. */
  readonly lastTextRows: number[];
};

type Workbook = {
  readonly strings: readonly string[];
  readonly styles: Styles;
  readonly is1904: boolean;
  /** Throws once the sheets span too many cells. */
  readonly countCells: (more: number) => void;
};

type Cell = { readonly type: string; readonly style: number; value: string; hasFormula: boolean };

export function addressOf(row: number, column: number): string {
  let letters = "";
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return `${letters}${row + 1}`;
}

/** The place of `B7`, or the row of `7`. */
function placeOf(address: string): { row: number; column: number } {
  const [, letters = "", digits] = /^([A-Z]{0,3})([1-9]\d{0,6})$/.exec(address) ?? [];
  if (digits === undefined) throw new Error("a cell's address is malformed");
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - 64;
  return { row: Number(digits) - 1, column: column - 1 };
}

export function sheetOf(xml: string, name: string, workbook: Workbook): Sheet {
  const sheet: Sheet = { name, grid: [], valueless: [], regionalRows: new Map(), lastTextRows: [] };
  const { grid, valueless, regionalRows, lastTextRows } = sheet;
  let width = 0;
  walkCells(xml, (cell, row, column) => {
    const { type, value, hasFormula } = cell;
    if (type === "e" || (hasFormula && value === "" && type !== "str")) valueless.push(addressOf(row, column));
    const shown = type === "e" || value === "" ? "" : shownIn(cell, workbook);
    if (shown === undefined) throw new Error(`the value of ${addressOf(row, column)} does not fit its type`);
    if (shown === "") return;

    // Counted before the gaps are filled in, or one far-off cell would exhaust the memory.
    const spanned = grid.length * width;
    width = Math.max(width, column + 1);
    workbook.countCells(Math.max(grid.length, row + 1) * width - spanned);
    while (grid.length <= row) grid.push([]);
    const cells = grid[row]!;
    while (cells.length < column) cells.push("");
    cells[column] = trimWhitespace(typeof shown === "string" ? shown : shown.text);

    if (typeof shown === "string") lastTextRows[column] = row;
    else if (shown.isRegional) {
      if (!regionalRows.has(column)) regionalRows.set(column, []);
      regionalRows.get(column)!.push(row);
    }
  });
  return sheet;
}

/** A row or cell without an address follows the one before it. */
function walkCells(xml: string, onCell: (cell: Cell, row: number, column: number) => void): void {
  let row = -1;
  let column = -1;
  let cell: Cell | undefined;
  let isInValue = false;
  walkXml(xml, {
    open(element, { r, t, s }, parent) {
      if (element === "row" && parent === "sheetData") {
        row = r === undefined ? row + 1 : placeOf(r).row;
        column = -1;
      } else if (element === "c" && parent === "row") {
        if (r === undefined) column++;
        else ({ row, column } = placeOf(r));
        if (row < 0 || column < 0) throw new Error("a cell's address is malformed");
        cell = { type: t || "n", style: Number(s ?? 0), value: "", hasFormula: false };
      } else if (cell !== undefined) {
        if (element === "f") cell.hasFormula = true;
        isInValue = cell.type === "inlineStr" ? isStringText(element, parent) : element === "v";
      }
    },
    text(piece) {
      if (isInValue && cell !== undefined) cell.value += piece;
    },
    close(element) {
      isInValue = false;
      if (element !== "c" || cell === undefined) return;
      onCell(cell, row, column);
      cell = undefined;
    },
  });
}

const BOOLEANS = new Map<string, Shown>([
  ["0", { text: "FALSE", isRegional: true }],
  ["1", { text: "TRUE", isRegional: true }],
]);

/** A string as it is, and any other value as its format shows it. Of a formula, the value is the last result. */
function shownIn({ type, style, value }: Cell, { strings, styles, is1904 }: Workbook): string | Shown | undefined {
  switch (type) {
    case "s":
      return strings[Number(value)];
    case "str":
    case "inlineStr":
      return unescaped(value);
    case "b":
      return BOOLEANS.get(value);
    case "n":
      return Number.isFinite(Number(value)) ? styles(style).show(value) : undefined;
    case "d": {
      const serial = serialOfDate(value, is1904);
      if (Number.isNaN(serial)) return undefined;
      return styles(style).isForDates ? styles(style).show(String(serial)) : { text: value, isRegional: true };
    }
    default:
      return undefined;
  }
}
