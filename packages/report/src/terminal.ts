import { SIGNATURE_JOINT } from "@openstbench/core/internal";
import { type Grid, headLines, type Label, metricsAsRows, sliceColumns, systemsAsRows } from "./grid.ts";
import { type Cell, RANK_MARK, type ScoreTable, SMALLEST_MARK, type Tables } from "./score-table.ts";
import { columnsOf, oneLine, padEnd, padStart, wrap } from "./terminal-text.ts";

type Paint = (text: string) => string;
type Style = { readonly width: number; readonly bold: Paint; readonly dim: Paint };
type Block = { readonly width: number; readonly lines: readonly string[] };

/** A column's text, padded to `width`: the lines of its head, and those of each cell. */
type Column = { readonly width: number; readonly head: string[]; readonly cells: string[][] };

const BEST = "★";
const SIGNIFICANT = "†";
const GAP = "  ";
const LEAST_WIDTH = 40;
/** A name may widen its column to this before it is wrapped. */
const HEAD_COLUMNS = 16;

const widest = (texts: readonly string[]) => texts.reduce((most, text) => Math.max(most, columnsOf(text)), 0);
const fill = (paint: Paint, text: string, columns: number) => paint(text) + padEnd("", columns - columnsOf(text));
const labelText = (label: Label) => oneLine(headLines(label).at(-1)!);
const superscript = (note: number) => [...String(note)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
const marksOf = ({ best, significant }: Cell) => (best ? BEST : "") + (significant ? SIGNIFICANT : "");

/** What stands beside a value: on one line, or `stacked` with the interval on a line of its own. */
function asideLines(cell: Cell, stacked: boolean): string[] {
  const parts = [...cell.asides, ...cell.notes.map(superscript)];
  return stacked && cell.asides.length > 1 ? [parts[0]!, parts.slice(1).join(" ")] : [parts.join(" ")];
}

/** `stacked` puts each interval under its value, which halves the column. */
function column(label: Label, cells: readonly Cell[], stacked: boolean, { bold, dim }: Style): Column {
  const valueWidth = widest(cells.map(({ value }) => value));
  const mainWidth = valueWidth + widest(cells.map(marksOf));
  // Notes with no interval stay beside their value: under a dash, they would seem to be of another column.
  const isStacked = (cell: Cell) => stacked && cell.asides.length > 0;
  const widthOf = (cell: Cell) => {
    const asideWidth = widest(asideLines(cell, stacked));
    return isStacked(cell) ? Math.max(mainWidth, asideWidth) : mainWidth + (asideWidth && asideWidth + 1);
  };
  const cellWidth = Math.max(0, ...cells.map(widthOf));
  const headWidth = Math.max(cellWidth, stacked ? HEAD_COLUMNS : 2 * HEAD_COLUMNS);
  const head = headLines(label).flatMap((line) => wrap(oneLine(line), headWidth));
  const width = Math.max(cellWidth, widest(head));
  const lines = (cell: Cell) => {
    const main = padStart(cell.value, valueWidth) + marksOf(cell);
    const paint = cell.best ? bold : String;
    const asides = asideLines(cell, stacked);
    if (isStacked(cell)) return [fill(paint, main, width), ...asides.map((aside) => fill(dim, aside, width))];
    return [fill(paint, main, mainWidth) + fill(dim, asides[0] ? ` ${asides[0]}` : "", width - mainWidth)];
  };
  return { width, head: head.map((line) => fill(bold, line, width)), cells: cells.map(lines) };
}

function draw(grid: Grid, stacked: boolean, style: Style): Block {
  const rows = grid.sections.flatMap((section) => section.rows);
  const labels = rows.map(({ label }) =>
    wrap(labelText(label), Math.floor(style.width * 0.4)).map((line) => GAP + line),
  );
  const labelWidth = widest([grid.corner, ...grid.sections.map(({ title }) => title ?? ""), ...labels.flat()]);
  const cellsAt = (index: number) => rows.map(({ cells }) => cells[index]!);
  const columns = grid.columns.map((label, index) => column(label, cellsAt(index), stacked, style));
  const widths = [labelWidth, ...columns.map(({ width }) => width)];
  const beside = (parts: readonly (readonly string[])[]) =>
    Array.from({ length: Math.max(...parts.map((part) => part.length)) }, (_, line) =>
      parts
        .map((part, index) => part[line] ?? padEnd("", widths[index]!))
        .join(GAP)
        .trimEnd(),
    ).filter(Boolean);

  const width = widths.reduce((sum, each) => sum + GAP.length + each);
  const corner = fill(style.bold, grid.corner, labelWidth);
  const lines = [...beside([[corner], ...columns.map(({ head }) => head)]), style.dim("─".repeat(width))];
  let row = 0;
  for (const section of grid.sections) {
    if (section.title) lines.push(style.bold(section.title));
    for (const end = row + section.rows.length; row < end; row++) {
      const label = labels[row]!.map((line) => padEnd(line, labelWidth));
      lines.push(...beside([label, ...columns.map(({ cells }) => cells[row]!)]));
    }
  }
  return { width, lines };
}

/** The grid in as few blocks as fit the width. */
function drawInParts(grid: Grid, style: Style): Block[] {
  const blocks: Block[] = [];
  for (let start = 0, end = 1; start < grid.columns.length; start = end++) {
    const upTo = (last: number, stacked = false) => draw(sliceColumns(grid, start, last), stacked, style);
    while (end < grid.columns.length && upTo(end + 1).width <= style.width) end++;
    const block = upTo(end);
    blocks.push(block.width <= style.width ? block : upTo(end, true));
  }
  return blocks;
}

/** Systems side by side if they fit, with the intervals under the values if need be; else one under another. */
function drawTable(table: ScoreTable, style: Style): string {
  const grid = metricsAsRows(table);
  const fitting = (stacked: boolean) => {
    const block = draw(grid, stacked, style);
    return block.width <= style.width ? [block] : undefined;
  };
  const blocks = fitting(false) ?? fitting(true) ?? systemsAsRows(table).flatMap((part) => drawInParts(part, style));
  const title = wrap(oneLine(table.title), style.width).map(style.bold);
  const remarks = table.remarks.flatMap((remark) => wrap(oneLine(remark), style.width));
  const verdicts = table.verdicts.flatMap((verdict) => wrap(oneLine(verdict), style.width));
  const parts = [[...title, ...remarks], ...(table.rows.length > 0 ? blocks : []).map(({ lines }) => lines), verdicts];
  return parts.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

/** Terms, each with its text wrapped beside it. */
function definitions(entries: readonly (readonly [string, string])[], width: number): string[] {
  const termWidth = Math.min(widest(entries.map(([term]) => oneLine(term))), Math.floor(width / 3));
  return entries.flatMap(([term, text]) => {
    const terms = wrap(oneLine(term), termWidth);
    const texts = wrap(oneLine(text), width - termWidth - GAP.length);
    return Array.from({ length: Math.max(terms.length, texts.length) }, (_, line) =>
      (padEnd(terms[line] ?? "", termWidth) + GAP + (texts[line] ?? "")).trimEnd(),
    );
  });
}

function footnotes({ legend, notes }: Tables, width: number): string[] {
  const entries: [string, string | undefined][] = [
    ["↑ ↓", "higher or lower is better"],
    ["[ ]", legend.interval],
    [BEST, legend.best],
    [RANK_MARK, legend.rank],
    [SIGNIFICANT, legend.significant],
    [SMALLEST_MARK, legend.smallest],
    ...notes.map((note, index): [string, string] => [superscript(index + 1), note]),
  ];
  const explained = entries.flatMap(([term, text]) => (text ? [[term, text] as const] : []));
  return definitions(explained, width);
}

/** A part that several signatures end in, such as the recogniser's, is shown once, and elsewhere only by its name. */
function signatureEntries(tables: Tables): [string, string][] {
  const signatures = tables.signatures.map(({ label, signature }) => ({
    label,
    parts: signature.split(SIGNATURE_JOINT),
  }));
  const added = signatures.flatMap(({ parts }) => parts.slice(1));
  const nameOf = (part: string) => part.split("|")[0]!;
  const shared = [...new Set(added)].filter((part) => {
    const namesakes = added.filter((other) => nameOf(other) === nameOf(part));
    return part !== nameOf(part) && namesakes.length > 1 && namesakes.every((other) => other === part);
  });
  const shortened = (part: string) => (shared.includes(part) ? nameOf(part) : part);
  return [
    ...signatures.map(({ label, parts }): [string, string] => [label, parts.map(shortened).join(SIGNATURE_JOINT)]),
    ...shared.map((part): [string, string] => [`+ ${nameOf(part)}`, part]),
  ];
}

export function terminalTable(tables: Tables, columns: number, color: boolean): string {
  const paint = (code: number) => (text: string) => (color && text ? `\x1b[${code}m${text}\x1b[22m` : text);
  const style = { width: Math.max(LEAST_WIDTH, columns), bold: paint(1), dim: paint(2) };
  if (tables.tables.length === 0) return "No scores.\n";
  const signatures = definitions(signatureEntries(tables), style.width);
  const parts = [...tables.tables.map((table) => drawTable(table, style)), footnotes(tables, style.width).join("\n")];
  if (signatures.length > 0) parts.push([style.bold("Signatures"), ...signatures.map(style.dim)].join("\n"));
  return `${parts.join("\n\n")}\n`;
}
