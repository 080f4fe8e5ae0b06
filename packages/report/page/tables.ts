import { counted } from "@openstbench/core/internal";
import { type Grid, gridsForPage, type Label } from "../src/grid.ts";
import { type Cell, heading, legendSentences, type ScoreTable, signaturesOf, skipsText } from "../src/score-table.ts";
import { tabulate } from "../src/tabulate.ts";
import { oneLine } from "../src/terminal-text.ts";
import { metrics, nameTag, result } from "./data.ts";
import { type Child, div, el, fold, muted, scroller, section } from "./dom.ts";

const IDS_SHOWN = 10;

const labelNode = (label: Label) => (typeof label === "string" ? nameTag(label) : oneLine(heading(label)));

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

const headRow = (labels: readonly Child[]) =>
  el("thead", {}, el("tr", {}, ...labels.map((label) => el("th", { scope: "col" }, label))));

const bodyRow = (label: Child, cells: readonly Child[]) => el("tr", {}, el("th", { scope: "row" }, label), ...cells);

function gridNode({ corner, columns, sections }: Grid): HTMLElement {
  const bodies = sections.map(({ title, rows }) =>
    el(
      "tbody",
      {},
      title && el("tr", {}, el("th", { scope: "rowgroup", colspan: String(columns.length + 1) }, title)),
      ...rows.map(({ label, cells }) => bodyRow(labelNode(label), cells.map(cellNode))),
    ),
  );
  return el("table", {}, headRow([corner || "Metric", ...columns.map(labelNode)]), ...bodies);
}

const gridNodes = (table: ScoreTable) => [
  ...gridsForPage(table).map((grid) => scroller(table.title, gridNode(grid))),
  table.remarks.length > 0 && el("p", {}, oneLine(table.remarks.join(" "))),
];

export function scoresCard(): HTMLElement {
  const { tables, notes, legend } = tabulate(result);
  const [overall, ...others] = tables;
  if (overall === undefined) return el("p", {}, "No scores.");
  const folded = (table: ScoreTable) => fold(oneLine(table.title), () => gridNodes(table));
  const groups = others.filter(({ kind }) => kind === "groups");
  return div(
    "card",
    ...gridNodes(overall),
    overall.verdicts.length > 0 &&
      el("ul", { class: "verdicts" }, ...overall.verdicts.map((verdict) => el("li", {}, oneLine(verdict)))),
    muted(...legendSentences(legend).map((entry) => `${oneLine(entry)} `)),
    ...others.filter(({ kind }) => kind === "differences").map(folded),
    ...(groups.length > 4 ? [fold(counted(groups.length, "group"), () => groups.map(folded))] : groups.map(folded)),
    notes.length > 0 && el("ol", { class: "notes" }, ...notes.map((note) => el("li", {}, oneLine(note)))),
  );
}

const card = (title: string, ...content: Child[]) => div("card", el("h3", {}, title), ...content);

function warningsCard(): HTMLElement {
  const items = result.warnings.map(({ code, message, system, metric, samples = [] }) => {
    const more = samples.length > IDS_SHOWN ? ` and ${samples.length - IDS_SHOWN} more` : "";
    const where = [system, metric, samples.length > 0 && `samples ${samples.slice(0, IDS_SHOWN).join(", ")}${more}`];
    const place = el("span", { class: "muted" }, oneLine(where.filter(Boolean).join(" · ")));
    return el("li", {}, el("code", {}, code), ` ${oneLine(message)} `, place);
  });
  return card("Warnings", items.length > 0 ? el("ul", { class: "warnings" }, ...items) : muted("None."));
}

function coverageCard(): HTMLElement {
  const rows = metrics.map(({ label, scores }) => {
    const cells = scores.map((score, system) => {
      const skips = score && el("span", { class: "aside" }, oneLine(skipsText(score)));
      const verdict =
        score?.incomplete && el("span", { class: "aside" }, ` No verdict: it ${oneLine(score.incomplete)}.`);
      return el("td", {}, `${score?.scored ?? 0} of ${result.systems[system]!.samples} `, skips, verdict);
    });
    return bodyRow(label, cells);
  });
  const head = headRow(["Samples scored", ...result.systems.map(({ name }) => nameTag(name))]);
  return card("Coverage", scroller("Coverage", el("table", {}, head, el("tbody", {}, ...rows))));
}

function signaturesCard(): HTMLElement {
  const entries = signaturesOf(result).flatMap(({ label, signature }) => [
    el("dt", {}, oneLine(label)),
    el("dd", {}, el("code", {}, oneLine(signature))),
  ]);
  const advice = muted("Two scores can be compared only if their signatures are equal.");
  return card("Signatures", advice, el("dl", {}, ...entries));
}

export const methodSection = () =>
  section("method", "Warnings, coverage and signatures", warningsCard(), coverageCard(), signaturesCard());
