import { counted } from "@openstbench/core/internal";
import { type Grid, gridsForPage, type Label } from "../src/grid.ts";
import { type Cell, heading, legendSentences, type ScoreTable, splitAsides, type Tables } from "../src/score-table.ts";
import { oneLine } from "../src/terminal-text.ts";
import { type Child, div, el, fold, muted, scroller } from "./dom.ts";
import type { ShownSystem } from "./drawings/ink.ts";
import { nameTag } from "./labels.ts";

function labelNode(label: Label, systems: readonly ShownSystem[]): Child {
  if (typeof label === "string") return nameTag(systems, label);
  const metric = oneLine(heading(label));
  return label.aspect === undefined ? metric : el("span", {}, el("b", {}, label.aspect), " ", el("small", {}, metric));
}

function cellNode({ value, asides, best, significant, notes }: Cell): HTMLElement {
  const aside = asides.join(" ");
  return el(
    "td",
    { class: best && "best" },
    el(best ? "strong" : "span", { class: aside !== "" && "value" }, value, significant && "†"),
    " ",
    el("span", { class: "aside" }, aside, notes.length > 0 && el("sup", {}, ` ${notes.join(",")}`)),
  );
}

/** On two lines, since a suite's table has many columns. */
function stackedCellNode(cell: Cell): HTMLElement {
  const { beside, below } = splitAsides(cell);
  const node = cellNode({ ...cell, asides: beside });
  node.append(" ", div("aside", ...below));
  return node;
}

export const headRow = (labels: readonly Child[]) =>
  el("thead", {}, el("tr", {}, ...labels.map((label) => el("th", { scope: "col" }, label))));

export const bodyRow = (label: Child, cells: readonly Child[]) =>
  el("tr", {}, el("th", { scope: "row" }, label), ...cells);

function gridNode(
  { corner, columns, sections }: Grid,
  systems: readonly ShownSystem[],
  nodeOf: typeof cellNode,
): HTMLElement {
  const bodies = sections.map(({ title, rows }) =>
    el(
      "tbody",
      {},
      title && el("tr", {}, el("th", { scope: "rowgroup", colspan: String(columns.length + 1) }, title)),
      ...rows.map(({ label, cells }) => bodyRow(labelNode(label, systems), cells.map(nodeOf))),
    ),
  );
  return el(
    "table",
    {},
    headRow([corner || "Metric", ...columns.map((label) => labelNode(label, systems))]),
    ...bodies,
  );
}

const gridNodes = (table: ScoreTable, systems: readonly ShownSystem[]) => [
  ...gridsForPage(table).map((grid) =>
    scroller(table.title, gridNode(grid, systems, table.kind === "aspects" ? stackedCellNode : cellNode)),
  ),
  table.remarks.length > 0 && el("p", {}, oneLine(table.remarks.join(" "))),
];

export function scoresCard({ tables, notes, legend }: Tables, systems: readonly ShownSystem[]): HTMLElement {
  const [overall, ...others] = tables;
  if (overall === undefined) return el("p", {}, "No scores.");
  const folded = (table: ScoreTable) => fold(oneLine(table.title), () => gridNodes(table, systems));
  const groups = others.filter(({ kind }) => kind === "groups");
  const verdicts = el(
    "ul",
    { class: "verdicts" },
    ...overall.verdicts.map((verdict) => el("li", {}, oneLine(verdict))),
  );
  return div(
    "card",
    ...gridNodes(overall, systems),
    // A suite's many verdicts would push its radar off the screen.
    overall.verdicts.length > 0 &&
      (overall.kind === "aspects" ? fold("Who wins each aspect", () => [verdicts]) : verdicts),
    muted(...legendSentences(legend).map((entry) => `${oneLine(entry)} `)),
    ...others.filter(({ kind }) => kind === "differences").map(folded),
    ...(groups.length > 4 ? [fold(counted(groups.length, "group"), () => groups.map(folded))] : groups.map(folded)),
    notes.length > 0 && el("ol", { class: "notes" }, ...notes.map((note) => el("li", {}, oneLine(note)))),
  );
}
