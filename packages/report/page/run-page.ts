import { counted } from "@openstbench/core/internal";
import { tabulate } from "../src/tabulate.ts";
import { alongTheTalkFigure } from "./along-the-talk.ts";
import { distributionFigure, intervalFigure } from "./by-system.ts";
import { type Child, div, el, present, section } from "./dom.ts";
import { methodSection } from "./method.ts";
import { runRadarFigure } from "./radar.ts";
import type { RunView } from "./run-view.ts";
import { sampleBrowser } from "./sample-browser.ts";
import { scoresCard } from "./tables.ts";
import { runTradeOffFigure } from "./trade-off.ts";

/** What a page shows: a line on its size, the links to its sections, and those. */
export type PageParts = { readonly summary: string; readonly links: Child[]; readonly sections: Child[] };

export function runPage(run: RunView): PageParts {
  const { result, systems, metrics, sampleCount } = run;
  const radar = runRadarFigure(run);
  // The table of one or two systems leaves room beside it.
  const radarIsBeside = systems.length <= 2;
  const figures = present([
    !radarIsBeside && radar,
    alongTheTalkFigure(run),
    runTradeOffFigure(run),
    systems.length > 1 && intervalFigure(run),
    distributionFigure(run),
  ]);
  const browser = sampleBrowser(run);
  const summary = [
    counted(systems.length, "system"),
    counted(Math.max(sampleCount, ...result.systems.map((system) => system.samples)), "sample"),
    counted(metrics.length, "metric"),
    result.shard && `only part ${result.shard.index} of ${result.shard.count} of the run`,
  ];
  const warnings = result.warnings.length;
  const methodLabel = warnings > 0 ? counted(warnings, "warning") : "Signatures";
  const scores = scoresCard(tabulate(result), systems);
  return {
    summary: summary.filter(Boolean).join(" · "),
    links: [
      el("a", { href: "#scores" }, "Scores"),
      figures.length > 0 && el("a", { href: "#charts" }, "Charts"),
      browser && el("a", { href: "#samples" }, "Samples"),
      el("a", { href: "#method", class: warnings > 0 && "alert" }, methodLabel),
    ],
    sections: [
      section("scores", run.titled("Scores"), div("figures", scores, radarIsBeside && radar)),
      figures.length > 0 && section("charts", run.titled("Charts"), div("figures", ...figures)),
      browser,
      methodSection(run),
    ],
  };
}
