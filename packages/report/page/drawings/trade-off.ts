import type { SeriesOption } from "echarts";
import { hasInterval, type PlottedMetric } from "../../src/plotted.ts";
import { verdictCaveat } from "./caveats.ts";
import { type ShownSystem, systemColor, type Theme } from "./ink.ts";
import { type Drawing, errorBar, GRID, type Point, shapes, systemLegend, systemMarks, valueAxis } from "./parts.ts";

export type TradeOff = { readonly across: PlottedMetric; readonly up: PlottedMetric };

export const isLatency = ({ better }: PlottedMetric) => better === "lower";

/** `dots` are the first system's samples. */
export function tradeOffDrawing(
  systems: readonly ShownSystem[],
  { across, up, dots }: TradeOff & { readonly dots?: readonly Point[] },
  theme: Theme,
  width: number,
): Drawing {
  const placed = systems.flatMap((system, at) => {
    const [x, y] = [across.drawn[at], up.drawn[at]];
    return x && y ? [{ system, x, y }] : [];
  });
  const series = placed.flatMap(({ system, x, y }): SeriesOption[] => {
    const color = systemColor(system, theme);
    const [left, right] = x.interval ?? [x.value, x.value];
    const [low, high] = y.interval ?? [y.value, y.value];
    const ends: [Point, Point, Point, Point] = [
      [left, y.value],
      [right, y.value],
      [x.value, low],
      [x.value, high],
    ];
    const bars = shapes(ends, (at) => [
      ...errorBar(at(ends[0]), at(ends[1]), color),
      ...errorBar(at(ends[2]), at(ends[3]), color),
    ]);
    return [bars, systemMarks(system, [[x.value, y.value]], 11, theme)];
  });
  if (dots) {
    const itemStyle = { color: systemColor(systems[0]!, theme), opacity: 0.3 };
    series.push({ type: "scatter", silent: true, data: dots.map((dot) => [...dot]), symbolSize: 5, itemStyle });
  }
  // Keeps a system's mark off the frame. Sample dots need no room, and would get an axis past the metric's range.
  const room = dots ? "0%" : "3%";
  const legend = systemLegend(
    placed.map(({ system }) => system),
    theme,
    width,
  );
  return {
    height: 340 + legend.height,
    option: {
      legend: legend.option,
      grid: { ...GRID, bottom: legend.height + 4 },
      xAxis: { ...valueAxis(across.title, theme), boundaryGap: [room, room] },
      yAxis: { ...valueAxis(up.title, theme), boundaryGap: [room, room], nameRotate: 90, nameGap: 38 },
      series,
    },
  };
}

export const tradeOffCaption = (systems: readonly ShownSystem[], { across, up }: TradeOff) =>
  `The ${up.better === "higher" ? "upper" : "lower"} ${isLatency(across) ? "left" : "right"} is best.` +
  (hasInterval(up) || hasInterval(across) ? " Bars are 95 % intervals." : "") +
  verdictCaveat(systems, [up, across]);
