import type { SeriesOption } from "echarts";
import { own } from "../src/numbers.ts";
import { type Drawing, errorBar, figure, GRID, type Point, shapes, systemLegend, valueAxis } from "./chart.ts";
import {
  hasInterval,
  hasValue,
  metricOptions,
  metrics,
  type PageMetric,
  samples,
  systemNames,
  verdictCaveat,
} from "./data.ts";
import { choice } from "./dom.ts";
import { systemColor, systemSymbol, type Theme } from "./theme.ts";

const MOST_DOTS = 500;

const USUAL_LATENCIES = ["ear-voice-span", "long-yaal", "stream-laal", "laal", "al", "atd", "start-offset"];

/** A lone system is one point, so its samples are drawn behind it. */
function sampleDots(across: PageMetric, up: PageMetric, color: string): SeriesOption {
  const points = samples
    .filter(({ keptAsWorst }) => !keptAsWorst)
    .map(({ outputs }) => [own(outputs[0]?.scores, across.id), own(outputs[0]?.scores, up.id)])
    .filter((point): point is number[] => point.every((value) => typeof value === "number"));
  const data = points.filter((_, index) => index % Math.ceil(points.length / MOST_DOTS) === 0);
  return { type: "scatter", silent: true, data, symbolSize: 5, itemStyle: { color, opacity: 0.3 } };
}

function tradeOffDrawing(across: PageMetric, up: PageMetric, theme: Theme, width: number): Drawing {
  const series = systemNames.flatMap((name, system): SeriesOption[] => {
    const [x, y] = [across.drawn[system]?.value, up.drawn[system]?.value];
    if (typeof x !== "number" || typeof y !== "number") return [];
    const color = systemColor(system, theme);
    const [left, right] = across.drawn[system]?.interval ?? [x, x];
    const [low, high] = up.drawn[system]?.interval ?? [y, y];
    const ends: [Point, Point, Point, Point] = [
      [left, y],
      [right, y],
      [x, low],
      [x, high],
    ];
    const bars = shapes(ends, (at) => [
      ...errorBar(at(ends[0]), at(ends[1]), color),
      ...errorBar(at(ends[2]), at(ends[3]), color),
    ]);
    const mark = { symbol: systemSymbol(system), symbolSize: 11, itemStyle: { color, opacity: 1 }, z: 3 };
    return [bars, { type: "scatter", silent: true, name, data: [[x, y]], ...mark }];
  });
  if (systemNames.length === 1) series.push(sampleDots(across, up, systemColor(0, theme)));
  // Keeps a system's mark off the frame. Sample dots need no room, and would get an axis past the metric's range.
  const room = systemNames.length > 1 ? "3%" : "0%";
  const legend = systemLegend(theme, width);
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

export function tradeOffFigure(): HTMLElement | undefined {
  const qualities = metrics.filter((metric) => hasValue(metric) && metric.dimension !== "temporal");
  const timings = metrics.filter((metric) => hasValue(metric) && metric.dimension === "temporal");
  if (qualities.length === 0 || timings.length === 0) return undefined;
  const isLatency = ({ better }: PageMetric) => better === "lower";
  const up = choice("Quality", metricOptions(qualities));
  const across = choice(timings.some(isLatency) ? "Latency" : "Timing", metricOptions(timings));
  const usual = USUAL_LATENCIES.flatMap((id) => timings.filter((metric) => metric.id === id))[0];
  across.select.selectedIndex = timings.indexOf(usual ?? timings.find(isLatency) ?? timings[0]!);
  return figure({
    title: timings.some(isLatency) ? "Quality against latency" : "Quality against timing",
    controls: [up.element, across.element],
    draw: (theme, width) => tradeOffDrawing(across.value, up.value, theme, width),
    caption: () =>
      `The ${up.value.better === "higher" ? "upper" : "lower"} ${isLatency(across.value) ? "left" : "right"} is best.` +
      (hasInterval(up.value) || hasInterval(across.value) ? " Bars are 95 % intervals." : "") +
      verdictCaveat([up.value, across.value]) +
      (systemNames.length === 1 ? ` Dots are samples, at most ${MOST_DOTS} of them.` : ""),
  });
}
