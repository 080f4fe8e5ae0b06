import type { Result } from "@openstbench/core";
import { type Grid, gridsForPage, type Label } from "./grid.ts";
import {
  type Cell,
  nameWithUnit,
  RANK_MARK,
  type ScoreTable,
  SMALLEST_MARK,
  signaturesOf,
  type Tables,
} from "./score-table.ts";
import { tabulate } from "./tabulate.ts";
import { oneLine } from "./terminal-text.ts";

const SPELLED: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end or a rule, a bare bracket or star would be read as that command's option.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  // Two hyphens would become a dash.
  "-": "-{}",
};

const text = (raw: string) =>
  oneLine(raw).replace(/[\\~^<>|[\]*&%$#_{}]|-(?=-)/g, (sign) => SPELLED[sign] ?? `\\${sign}`);

const withMinus = (figures: string) =>
  text(figures)
    .replace(/[-+]/g, (sign) => `$${sign}$`)
    .replaceAll("–", "--");

function labelText(label: Label): string {
  if (typeof label === "string") return text(label);
  return `${text(nameWithUnit(label))} $\\${label.better === "higher" ? "up" : "down"}arrow$`;
}

function cellText({ value, asides, best, significant, notes }: Cell): string {
  const aside = asides.join(" ");
  const marks = [...(significant ? ["\\dag"] : []), ...notes.map((note) => `(${note})`)].join("");
  const main = best ? `\\textbf{${withMinus(value)}}` : withMinus(value);
  return main + (marks && `\\textsuperscript{${marks}}`) + (aside && ` {\\scriptsize ${withMinus(aside)}}`);
}

const row = (cells: readonly string[]) => `${cells.join(" & ")} \\\\`;

function tabular({ corner, columns, sections }: Grid): string {
  return [
    `\\begin{tabular}{${"l".repeat(columns.length + 1)}}`,
    "\\toprule",
    row([corner || "Metric", ...columns.map(labelText)]),
    ...sections.flatMap(({ title, rows }) => [
      "\\midrule",
      ...(title ? [row([`\\multicolumn{${columns.length + 1}}{l}{\\textit{${title}}}`])] : []),
      ...rows.map(({ label, cells }) => row([labelText(label), ...cells.map(cellText)])),
    ]),
    "\\bottomrule",
    "\\end{tabular}",
  ].join("\n");
}

/** A float may land on another page, so each caption explains its own marks. */
function caption({ kind, title, remarks, rows, verdicts }: ScoreTable, { legend, notes }: Tables): string {
  const cells = rows.flatMap((each) => each.cells);
  const used = [...new Set(cells.flatMap((cell) => cell.notes))].sort((a, b) => a - b);
  const parts = [
    `${text(title)}.`,
    ...[...verdicts, ...remarks].map(text),
    legend.interval && `In brackets: ${text(legend.interval)}.`,
    cells.some(({ best }) => best) && `In bold: ${legend.best}.`,
    cells.some(({ ranked }) => ranked) && `${withMinus(RANK_MARK)}: ${legend.rank}.`,
    legend.significant && `\\dag: ${text(legend.significant)}.`,
    kind === "differences" && legend.smallest && `${SMALLEST_MARK}: ${legend.smallest}.`,
    ...used.map((note) => `(${note})~${text(notes[note - 1]!)}`),
  ];
  return `\\caption{${parts.filter(Boolean).join(" ")}}`;
}

export function latexTables(result: Result): string {
  const all = tabulate(result);
  const floats = all.tables.map((table) =>
    [
      "\\begin{table*}",
      "\\centering\\small",
      gridsForPage(table).map(tabular).join("\n\\par\\medskip\n"),
      caption(table, all),
      "\\end{table*}",
    ].join("\n"),
  );
  const comment = (line: string) => `% ${oneLine(line)}`;
  const signatures = signaturesOf(result).map(({ label, signature }) => `${label}: ${signature}`);
  return `${[["Needs \\usepackage{booktabs}.", ...signatures].map(comment).join("\n"), ...floats].join("\n\n")}\n`;
}
