/** The entry for Node: a suite's charts as files, from the drawings that its page shows. */
import { format } from "echarts/core";
import { FIGURE_MARK, type FigureStem, figureName } from "../src/figure-files.ts";
import type { DrawFigures } from "../src/page-types.ts";
import { hasValue } from "../src/plotted.ts";
import { ASPECT_NAMES, ASPECTS } from "../src/suite/aspects.ts";
import { unicodeEscape } from "../src/terminal-text.ts";
import { INTERVALS } from "./drawings/by-system.ts";
import { shownSystems } from "./drawings/ink.ts";
import type { Draw, Plots } from "./drawings/parts.ts";
import { radarCaption, radarDrawing } from "./drawings/radar.ts";
import { usualScaling } from "./drawings/radar-scale.ts";
import { svgOf } from "./drawings/render.ts";
import { offRadarRemark, suiteAxes, suiteTradeOffs } from "./drawings/suite-charts.ts";
import { tradeOffCaption, tradeOffDrawing } from "./drawings/trade-off.ts";
import { leaveRoomForAnyFont } from "./text-room.ts";

leaveRoomForAnyFont();

type Figure = { readonly draw: Draw; readonly caption: string };

/** The caption is not drawn, since a paper sets its own, but goes along as the file's description. */
function fileOf({ draw, caption }: Figure): string {
  const head = (openingTag: string) => `${openingTag}\n${FIGURE_MARK}\n<desc>${format.encodeHTML(caption)}</desc>`;
  // XML has no way to hold these two characters.
  return `${svgOf(draw)
    .replace(/<svg [^>]*>/, head)
    .replace(/[\ufffe\uffff]/g, unicodeEscape)}\n`;
}

/** The radar or, with too few axes for one, each measure by itself. */
function profiles({ systems, metrics }: Plots): [FigureStem, Figure[]][] {
  const axes = suiteAxes(metrics);
  if (axes) {
    const radar = { systems, axes, scaling: usualScaling(systems.length) };
    const caption = radarCaption(radar) + offRadarRemark(metrics, axes);
    return [["radar", [{ draw: (theme, width) => radarDrawing(radar, theme, width), caption }]]];
  }
  return ASPECT_NAMES.map((name) => [
    name,
    metrics
      .filter(({ aspect }) => aspect === ASPECTS[name].label)
      .map((metric) => ({
        draw: (theme, width) => INTERVALS.draw(systems, metric, theme, width),
        caption: INTERVALS.caption(systems, metric),
      })),
  ]);
}

export const drawFigures: DrawFigures = (suite) => {
  const [systems, metrics] = [shownSystems(suite.names), suite.metrics.filter(hasValue)];
  const tradeOffs = suiteTradeOffs(metrics).map(
    (axes): Figure => ({
      draw: (theme, width) => tradeOffDrawing(systems, axes, theme, width),
      caption: tradeOffCaption(systems, axes),
    }),
  );
  const kinds = [...profiles({ systems, metrics }), ["quality-latency", tradeOffs] as const];
  return new Map(
    kinds.flatMap(([stem, some]) => some.map((figure, place) => [figureName(stem, place), fileOf(figure)])),
  );
};
