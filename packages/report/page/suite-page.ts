import { counted } from "@openstbench/core/internal";
import type { PageData, SuitePageData } from "../src/page-types.ts";
import { hasValue } from "../src/plotted.ts";
import { oneLine } from "../src/terminal-text.ts";
import { intervalFigure } from "./by-system.ts";
import { button, dataIn, div, el, muted, present, section } from "./dom.ts";
import { shownSystems } from "./drawings/ink.ts";
import { offRadarRemark, suiteAxes, suiteTradeOffs } from "./drawings/suite-charts.ts";
import { radarFigure } from "./radar.ts";
import { type PageParts, runPage } from "./run-page.ts";
import { runView } from "./run-view.ts";
import { scoresCard } from "./tables.ts";
import { tradeOffFigure } from "./trade-off.ts";

/** One set's own page at a time. Each is made when it is first chosen, and keeps its menus and search after that. */
function setsSection({ sets, names }: SuitePageData): HTMLElement {
  const made = new Map<number, HTMLElement>();
  const shown = div("set");

  function pageOf(place: number): HTMLElement {
    const run = runView(dataIn<PageData>(`set-${place}`)!, { set: sets[place]!.name, allNames: names });
    const { summary, links, sections } = runPage(run);
    const ways = el("nav", { "aria-label": run.titled("Sections") }, ...links);
    return el("div", {}, div("heading", muted(summary), ways), ...sections);
  }

  function show(place: number): void {
    if (!made.has(place)) made.set(place, pageOf(place));
    shown.replaceChildren(made.get(place)!);
    for (const [at, tab] of tabs.entries()) tab.ariaPressed = String(at === place);
  }

  const tabs = sets.map(({ name, warningCount }, place) => {
    const tab = button("", () => show(place));
    tab.append(el("bdi", {}, oneLine(name)));
    if (warningCount > 0) tab.append(" ", el("small", { class: "alert" }, counted(warningCount, "warning")));
    return tab;
  });
  if (sets.length > 0) show(0);
  return section("sets", "Each set", el("div", { class: "tabs", role: "group", "aria-label": "Set" }, ...tabs), shown);
}

export function suitePage(data: SuitePageData): PageParts {
  const plots = { systems: shownSystems(data.names), metrics: data.metrics.filter(hasValue) };
  const axes = suiteAxes(plots.metrics);
  const [tradeOff] = suiteTradeOffs(plots.metrics);
  const qualities = plots.metrics.filter(({ aspect }) => aspect !== tradeOff?.across.aspect);
  const latencies = plots.metrics.filter(({ aspect }) => aspect === tradeOff?.across.aspect);
  const figures = present([
    axes && radarFigure(plots, axes, (shown) => offRadarRemark(plots.metrics, shown)),
    tradeOff && tradeOffFigure(plots.systems, { qualities, timings: latencies, usual: tradeOff }),
    // Where there is no radar this stands in for it, with intervals or without.
    axes ? plots.systems.length > 1 && intervalFigure(plots) : intervalFigure(plots, hasValue),
  ]);
  return {
    summary: [counted(data.names.length, "system"), counted(data.sets.length, "set")].join(" · "),
    links: [
      el("a", { href: "#aspects" }, "Aspects"),
      figures.length > 0 && el("a", { href: "#overview" }, "Charts"),
      el("a", { href: "#sets" }, "Each set"),
    ],
    sections: [
      section("aspects", "Aspects", scoresCard(data.tables, plots.systems)),
      figures.length > 0 && section("overview", "Charts over all sets", div("figures", ...figures)),
      setsSection(data),
    ],
  };
}
