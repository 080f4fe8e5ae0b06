/** Text, labels, cells and notes as LaTeX. */
import type { Label } from "./grid.ts";
import {
  type Cell,
  nameWithUnit,
  placeOf,
  RANK_MARK,
  type ScoreTable,
  SMALLEST_MARK,
  type Tables,
} from "./score-table.ts";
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

export const text = (raw: string) =>
  oneLine(raw).replace(/[\\~^<>|[\]*&%$#_{}]|-(?=-)/g, (sign) => SPELLED[sign] ?? `\\${sign}`);

const withMinus = (figures: string) =>
  text(figures)
    .replace(/[-+]/g, (sign) => `$${sign}$`)
    .replaceAll("–", "--");

export function labelText(label: Label): string {
  if (typeof label === "string") return text(label);
  return `${text(nameWithUnit(label))} $\\${label.better === "higher" ? "up" : "down"}arrow$${text(placeOf(label))}`;
}

export const small = (latex: string) => latex && `{\\scriptsize ${latex}}`;

export const asidesText = (asides: readonly string[]) => small(withMinus(asides.join(" ")));

export function cellText({ value, asides, best, significant, notes }: Cell): string {
  const aside = asidesText(asides);
  const marks = [...(significant ? ["\\dag"] : []), ...notes.map((note) => `(${note})`)].join("");
  const main = best ? `\\textbf{${withMinus(value)}}` : withMinus(value);
  return main + (marks && `\\textsuperscript{${marks}}`) + (aside && ` ${aside}`);
}

export const row = (cells: readonly string[]) => `${cells.join(" & ")} \\\\`;

/** A float may land on another page, so each explains its own marks. */
export function marksText({ kind, rows }: ScoreTable, { legend }: Tables): string[] {
  const cells = rows.flatMap((each) => each.cells);
  return [
    legend.interval && `In brackets: ${text(legend.interval)}.`,
    cells.some(({ best }) => best) && `In bold: ${text(legend.best ?? "")}.`,
    cells.some(({ ranked }) => ranked) && `${withMinus(RANK_MARK)}: ${legend.rank}.`,
    legend.significant && `\\dag: ${text(legend.significant)}.`,
    kind === "differences" && legend.smallest && `${SMALLEST_MARK}: ${legend.smallest}.`,
  ].flatMap((sentence) => sentence || []);
}

export function notesText({ rows }: ScoreTable, { notes }: Tables): string[] {
  const used = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.notes)));
  return [...used].sort((a, b) => a - b).map((note) => `(${note})~${text(notes[note - 1]!)}`);
}
