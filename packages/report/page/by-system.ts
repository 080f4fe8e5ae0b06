/** Charts of one metric, with a row per system. */
import type { SeriesOption } from "echarts";
import { fixed, quantile } from "../src/numbers.ts";
import { type Drawing, errorBar, figure, GRID, line, type Point, type Shape, shapes, valueAxis } from "./chart.ts";
import {
  coverageCaveat,
  hasInterval,
  hasSampleScores,
  metricOptions,
  metrics,
  type PageMetric,
  systemNames,
  verdictCaveat,
} from "./data.ts";
import { choice } from "./dom.ts";
import { INKS, systemColor, systemSymbol, type Theme } from "./theme.ts";

const MOST_DOTS = 150;
const BOX_HEIGHT = 22;

type Row = (metric: PageMetric, system: number, theme: Theme) => SeriesOption[];

function rowsDrawing(metric: PageMetric, row: Row, theme: Theme, width: number): Drawing {
  const yAxis = {
    type: "category",
    data: systemNames,
    inverse: true,
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: INKS[theme].text, interval: 0, width: width * 0.3, overflow: "truncate" },
  } as const;
  return {
    height: 70 + Math.max(90, systemNames.length * (systemNames.length > 4 ? 40 : 56)),
    option: {
      grid: GRID,
      xAxis: valueAxis(metric.title, theme),
      yAxis,
      series: systemNames.flatMap((_, system) => row(metric, system, theme)),
    },
  };
}

const intervalRow: Row = ({ drawn, decimals }, system, theme) => {
  const value = drawn[system]?.value;
  if (typeof value !== "number") return [];
  const [low, high] = drawn[system]?.interval ?? [value, value];
  const from: Point = [low, system];
  const to: Point = [high, system];
  const color = systemColor(system, theme);
  return [
    shapes([from, to], (at) => errorBar(at(from), at(to), color)),
    {
      type: "scatter",
      silent: true,
      data: [[value, system]],
      symbol: systemSymbol(system),
      symbolSize: 10,
      itemStyle: { color, opacity: 1 },
      label: { show: true, position: "top", color: INKS[theme].text, formatter: () => fixed(value, decimals) },
      z: 3,
    },
  ];
};

const distributionRow: Row = ({ sampleScores }, system, theme) => {
  const sorted = sampleScores[system]!;
  if (sorted.length === 0) return [];
  const color = systemColor(system, theme);
  const count = Math.min(sorted.length, MOST_DOTS);
  const evenRank = (dot: number) => Math.round((dot * (sorted.length - 1)) / (count - 1 || 1));
  const dots = Array.from({ length: count }, (_, dot) => sorted[evenRank(dot)]!);
  const least: Point = [sorted[0]!, system];
  const most: Point = [sorted.at(-1)!, system];
  const boxPlot = shapes([least, most], (at) => {
    const y = at(least)[1];
    const x = (share: number) => at([quantile(sorted, share), system])[0];
    const top = y - BOX_HEIGHT / 2;
    // Steps of the golden ratio spread the dots evenly, and alike on every drawing.
    const jitter = (index: number) => (((0.5 + index * 0.618034) % 1) - 0.5) * (BOX_HEIGHT - 5);
    const dot = (value: number, index: number): Shape => ({
      type: "circle",
      shape: { cx: at([value, system])[0], cy: y + jitter(index), r: 2.2 },
      style: { fill: color, opacity: count < 30 ? 0.7 : 0.3 },
    });
    return [
      ...dots.map(dot),
      {
        type: "rect",
        shape: { x: x(0.25), y: top, width: x(0.75) - x(0.25), height: BOX_HEIGHT },
        style: { fill: "none", stroke: color, lineWidth: 1.5 },
      },
      line([x(0.05), y], [x(0.25), y], color),
      line([x(0.75), y], [x(0.95), y], color),
      line([x(0.5), top], [x(0.5), top + BOX_HEIGHT], INKS[theme].text, 2),
    ];
  });
  return [boxPlot];
};

function rowsFigure(
  title: string,
  offered: readonly PageMetric[],
  row: Row,
  caption: (metric: PageMetric) => string,
): HTMLElement | undefined {
  if (offered.length === 0) return undefined;
  const metric = choice("Metric", metricOptions(offered));
  return figure({
    title,
    controls: [metric.element],
    draw: (theme, width) => rowsDrawing(metric.value, row, theme, width),
    caption: () => caption(metric.value),
  });
}

export const intervalFigure = () =>
  systemNames.length > 1 &&
  rowsFigure(
    "Intervals",
    metrics.filter(hasInterval),
    intervalRow,
    (metric) =>
      `Scores with their 95 % intervals. Two systems can differ although their intervals overlap: the paired test says.${verdictCaveat([metric])}`,
  );

export const distributionFigure = () =>
  rowsFigure(
    "Distribution over samples",
    metrics.filter(hasSampleScores),
    distributionRow,
    (metric) =>
      "Boxes hold the middle half of the samples, with the median; lines reach the 5th and 95th percentiles. " +
      `Dots are samples, at most ${MOST_DOTS} at even ranks.${coverageCaveat([metric])}`,
  );
