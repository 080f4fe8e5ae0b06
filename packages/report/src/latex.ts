import { type Grid, gridsForPage } from "./grid.ts";
import { fittedFloat } from "./latex-fitted.ts";
import { cellText, labelText, marksText, notesText, row, text } from "./latex-text.ts";
import type { ScoreTable, Tables } from "./score-table.ts";
import { oneLine } from "./terminal-text.ts";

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

function plainFloat(table: ScoreTable, all: Tables): string[] {
  const sentences = [`${table.title}.`, ...table.verdicts, ...table.remarks].map(text);
  return [
    gridsForPage(table).map(tabular).join("\n\\par\\medskip\n"),
    `\\caption{${[...sentences, ...marksText(table, all), ...notesText(table, all)].join(" ")}}`,
  ];
}

const isFitted = ({ kind, rows }: ScoreTable) => kind === "aspects" && rows.length > 0;

export function latexTables(all: Tables): string {
  const floats = all.tables.map((table) => {
    const body = (isFitted(table) ? fittedFloat : plainFloat)(table, all);
    return ["\\begin{table*}", "\\centering\\small", ...body, "\\end{table*}"].join("\n");
  });
  const needs = `Needs \\usepackage{booktabs${all.tables.some(isFitted) ? ",graphicx" : ""}}.`;
  const signatures = all.signatures.map(({ label, signature }) => `${label}: ${signature}`);
  const comments = [needs, ...signatures].map((line) => `% ${oneLine(line)}`);
  return `${[comments.join("\n"), ...floats].join("\n\n")}\n`;
}
