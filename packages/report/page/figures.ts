/** The entry for Node: charts as files, from the drawings that the page shows. */
import { renderToString } from "preact-render-to-string";
import type { ChartOptions } from "../src/chart-options.ts";
import { figureMark } from "../src/figure-files.ts";
import type { FigureDrawers } from "../src/page-types.ts";
import { groupOf } from "../src/scopes.ts";
import { alongTheTalkFigure } from "./drawings/along-the-talk.tsx";
import { distributionFigure, intervalsFigure } from "./drawings/by-system.tsx";
import type { Figure } from "./drawings/parts.tsx";
import { radarFigure } from "./drawings/radar.tsx";
import { usualScaling } from "./drawings/radar-scale.ts";
import { runAxes, runTradeOffs, sampleDots, talksOf } from "./drawings/run-charts.ts";
import { suiteAxes, suiteTradeOffs } from "./drawings/suite-charts.ts";
import { svgFile } from "./drawings/svg.tsx";
import { type TradeOff, tradeOffFigure } from "./drawings/trade-off.tsx";
import { hasSampleScores, hasValue, type Plots, type PlottedMetric } from "./view/plotted.ts";
import { type RunView, runView } from "./view/run-view.ts";
import { suiteView } from "./view/suite-view.ts";
import { shownSystems } from "./view/systems.ts";

/** A figure, after the words that name its file. */
type Named = readonly [words: readonly string[], figure: Figure];

const LONGEST_WORD = 60;

/** Ids, languages and recordings are a user's text, so only what is safe in any file name is kept of them. */
const fileWord = (text: string) =>
  text
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}+]+/u)
    .filter(Boolean)
    .join("-")
    .replace(new RegExp(`(?<=^.{${LONGEST_WORD}}).+`, "u"), "")
    .replace(/-$/, "");

/** Further files of one name end in `-2`, `-3`. */
function filesOf(figures: readonly Named[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const [words, figure] of figures) {
    const stem = words.map(fileWord).filter(Boolean).join("-");
    let name = `${stem}.svg`;
    for (let count = 2; files.has(name); count++) name = `${stem}-${count}.svg`;
    const svg = svgFile(figure, renderToString);
    files.set(name, svg.replace("<desc>", `\n${figureMark(name)}\n<desc>`));
  }
  return files;
}

function radarOf({ systems, metrics }: Plots, axes: readonly PlottedMetric[] | undefined): Named[] {
  const scaling = usualScaling(systems.length);
  return axes ? [[["radar"], radarFigure({ systems, axes, scaling }, metrics.filter(hasValue))]] : [];
}

function figuresOfRun(view: RunView, options: ChartOptions): Named[] {
  const { systems, metrics } = view;
  const [offer, talks] = [runTradeOffs(metrics), talksOf(view)];
  // Each quality against the usual latency, and the usual quality against each other latency.
  const tradeOffs: TradeOff[] = offer
    ? [
        ...offer.qualities.map((up) => ({ ...offer.usual, up })),
        ...offer.timings.filter((it) => it !== offer.usual.across).map((across) => ({ ...offer.usual, across })),
      ]
    : [];
  return [
    ...radarOf(view, runAxes(metrics)),
    ...tradeOffs.map(
      (axes): Named => [
        [axes.up.id, "against", axes.across.id],
        tradeOffFigure(systems, axes, options, sampleDots(view, axes)),
      ],
    ),
    ...metrics.filter(hasValue).map((it): Named => [["intervals", it.id], intervalsFigure(systems, it)]),
    ...metrics.filter(hasSampleScores).map((it): Named => [["distribution", it.id], distributionFigure(systems, it)]),
    ...(talks?.spans ?? []).flatMap((span) =>
      talks!.recordings.map((name): Named => [[span.id, "along", name], alongTheTalkFigure(view, name, span)]),
    ),
  ];
}

export const runFigures: FigureDrawers["runFigures"] = (data, options) => {
  const systems = shownSystems(data.frame.names);
  const scopes = data.scopes.filter((scope) => groupOf(scope) === undefined);
  return filesOf(
    scopes.flatMap((scope) => {
      const ending = scope.language === undefined ? [] : ["in", scope.language || "none"];
      const figures = figuresOfRun(runView(data, scope, systems), options);
      return figures.map(([words, figure]): Named => [[...words, ...ending], figure]);
    }),
  );
};

export const suiteFigures: FigureDrawers["suiteFigures"] = (data, options) => {
  const view = suiteView(data, shownSystems(data.names));
  const { systems } = view;
  const metrics = view.metrics.filter(hasValue);
  return filesOf([
    ...radarOf(view, suiteAxes(metrics)),
    ...suiteTradeOffs(metrics).map((axes): Named => [["quality-latency"], tradeOffFigure(systems, axes, options)]),
    ...metrics.map((metric): Named => [[metric.aspect!], intervalsFigure(systems, metric)]),
  ]);
};
