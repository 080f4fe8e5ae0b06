/** What lies behind the scores: warnings, coverage and signatures. */
import { signaturesOf, skipsText, type Tables } from "../src/score-table.ts";
import { oneLine } from "../src/terminal-text.ts";
import { type Child, div, el, muted, scroller, section } from "./dom.ts";
import { nameTag } from "./labels.ts";
import type { RunView } from "./run-view.ts";
import { bodyRow, headRow } from "./tables.ts";

const IDS_SHOWN = 10;

const card = (title: string, ...content: Child[]) => div("card", el("h3", {}, title), ...content);

function warningsCard({ result }: RunView): HTMLElement {
  const items = result.warnings.map(({ code, message, system, metric, samples = [] }) => {
    const more = samples.length > IDS_SHOWN ? ` and ${samples.length - IDS_SHOWN} more` : "";
    const where = [system, metric, samples.length > 0 && `samples ${samples.slice(0, IDS_SHOWN).join(", ")}${more}`];
    const place = el("span", { class: "muted" }, oneLine(where.filter(Boolean).join(" · ")));
    return el("li", {}, el("code", {}, code), ` ${oneLine(message)} `, place);
  });
  return card("Warnings", items.length > 0 ? el("ul", { class: "warnings" }, ...items) : muted("None."));
}

function coverageCard({ result, systems, metrics }: RunView): HTMLElement {
  const rows = metrics.map(({ label, scores }) => {
    const cells = scores.map((score, system) => {
      const skips = score && el("span", { class: "aside" }, oneLine(skipsText(score)));
      const verdict =
        score?.incomplete && el("span", { class: "aside" }, ` No verdict: it ${oneLine(score.incomplete)}.`);
      return el("td", {}, `${score?.scored ?? 0} of ${result.systems[system]!.samples} `, skips, verdict);
    });
    return bodyRow(label, cells);
  });
  const head = headRow(["Samples scored", ...systems.map(({ name }) => nameTag(systems, name))]);
  return card("Coverage", scroller("Coverage", el("table", {}, head, el("tbody", {}, ...rows))));
}

function signaturesCard(signatures: Tables["signatures"]): HTMLElement {
  const entries = signatures.flatMap(({ label, signature }) => [
    el("dt", {}, oneLine(label)),
    el("dd", {}, el("code", {}, oneLine(signature))),
  ]);
  const advice = muted("Two scores can be compared only if their signatures are equal.");
  return card("Signatures", advice, el("dl", {}, ...entries));
}

export const methodSection = (run: RunView) =>
  section(
    "method",
    run.titled("Warnings, coverage and signatures"),
    warningsCard(run),
    coverageCard(run),
    signaturesCard(signaturesOf(run.result)),
  );
