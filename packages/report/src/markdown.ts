import { type Grid, gridsForPage, headLines, type Label } from "./grid.ts";
import { type Cell, legendSentences, type Tables } from "./score-table.ts";
import { oneLine } from "./terminal-text.ts";

/** Escapes what CommonMark and GitHub read as markup inside a line, addresses that would become links included. */
const text = (raw: string) => oneLine(raw).replace(/[\\`*_[\]<>|&~$#@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");

const labelText = (label: Label) => text(headLines(label).join(": "));

const row = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;

function cellText({ value, asides, best, significant, notes }: Cell): string {
  const main = (best ? `**${value}**` : value) + (significant ? "†" : "");
  const marks = notes.length > 0 ? `<sup>${notes.join(",")}</sup>` : "";
  return [main, asides.join(" ").replace("<", "\\<"), marks].filter(Boolean).join(" ");
}

function gridText({ corner, columns, sections }: Grid): string {
  const body = sections.flatMap(({ title, rows }) => [
    ...(title ? [row([`*${title}*`, ...columns.map(() => "")])] : []),
    ...rows.map(({ label, cells }) => row([labelText(label), ...cells.map(cellText)])),
  ]);
  const rule = row([":--", ...columns.map(() => "--:")]);
  return [row([corner || "Metric", ...columns.map(labelText)]), rule, ...body].join("\n");
}

export function markdownTables({ tables, notes, legend, signatures }: Tables): string {
  if (tables.length === 0) return "No scores.\n";
  const signatureRows = signatures.map(({ label, signature }) => row([text(label), text(signature)]));
  const parts = [
    ...tables.flatMap((table) => [
      `### ${text(table.title)}`,
      text(table.remarks.join(" ")),
      ...gridsForPage(table).map(gridText),
      table.verdicts.map((verdict) => `- ${text(verdict)}`).join("\n"),
    ]),
    legendSentences(legend).map(text).join(" "),
    notes.map((note, index) => `${index + 1}. ${text(note)}`).join("\n"),
    signatures.length > 0 && [row(["Metric", "Signature"]), row([":--", ":--"]), ...signatureRows].join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
