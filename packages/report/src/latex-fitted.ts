/** A suite's table for a paper: every aspect in one tabular, which never outgrows the page. */
import { aspectsAsRows, type Grid, headLines, type Label, systemsAsRows } from "./grid.ts";
import { asidesText, cellText, labelText, marksText, notesText, row, small, text } from "./latex-text.ts";
import { type Cell, type ScoreTable, splitAsides, type Tables } from "./score-table.ts";
import { columnsOf } from "./terminal-text.ts";

/** Of the page's height. The rest is the caption's. */
const MOST_HEIGHT_SHARE = 0.85;

/** Each label and cell takes two lines, which halves the table's width. */
type TwoLines = readonly [upper: string, lower: string];

const labelLines = (label: Label): TwoLines =>
  typeof label === "string" ? [text(label), ""] : [text(label.aspect ?? ""), small(labelText(label))];

function cellLines(cell: Cell): TwoLines {
  const { beside, below } = splitAsides(cell);
  return [cellText({ ...cell, asides: beside }), asidesText(below)];
}

/** Roughly, in characters of the small type: enough to choose between two layouts. */
function widthOf({ columns, sections }: Grid): number {
  const rows = sections.flatMap((section) => section.rows);
  const labelWidth = (label: Label) =>
    Math.max(...headLines(label).map(columnsOf)) * (typeof label === "string" ? 1.3 : 1);
  const cellWidth = ({ value, asides }: Cell) => Math.max(value.length, ...asides.map(({ length }) => length));
  const widths = columns.map((label, at) =>
    Math.max(labelWidth(label), ...rows.map(({ cells }) => cellWidth(cells[at]!))),
  );
  return widths.reduce((sum, width) => sum + width + 2, Math.max(...rows.map(({ label }) => labelWidth(label))));
}

function tabular({ corner, columns, sections }: Grid): string[] {
  const rowsOf = (entries: readonly TwoLines[]) =>
    [entries.map(([upper]) => upper), entries.map(([, lower]) => lower)].filter((line) => line.some(Boolean)).map(row);
  const body = sections
    .flatMap(({ rows }) => rows)
    .map(({ label, cells }) => rowsOf([labelLines(label), ...cells.map(cellLines)]).join("\n"));
  return [
    `\\begin{tabular}{@{}${"l".repeat(columns.length + 1)}@{}}`,
    "\\toprule",
    ...rowsOf([[corner, ""], ...columns.map(labelLines)]),
    "\\midrule",
    body.join("\n\\addlinespace[2pt]\n"),
    "\\bottomrule",
    "\\end{tabular}%",
  ];
}

/** The notes stand under the table and shrink with it, since a caption of many lines would push it off the page. */
export function fittedFloat(table: ScoreTable, all: Tables): string[] {
  const [bySystem, byAspect] = [systemsAsRows(table)[0]!, aspectsAsRows(table)];
  const mostHeight = `${MOST_HEIGHT_SHARE}\\textheight`;
  return [
    "\\setlength{\\tabcolsep}{4pt}",
    `\\resizebox*{!}{\\ifdim\\totalheight>${mostHeight} ${mostHeight}\\else\\totalheight\\fi}{%`,
    "\\begin{minipage}{\\linewidth}\\centering",
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    ...tabular(widthOf(bySystem) <= widthOf(byAspect) ? bySystem : byAspect),
    "}\\par\\smallskip\\raggedright\\scriptsize",
    ...table.remarks.map(text),
    ...notesText(table, all),
    "\\end{minipage}}",
    `\\caption{${[`${text(table.title)}.`, ...marksText(table, all)].join(" ")}}`,
  ];
}
