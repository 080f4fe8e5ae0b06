/** Drawings of one metric, with a row per system. */
import type { SeriesOption } from "echarts";
import { fixed, quantile } from "../../src/numbers.ts";
import type { PlottedMetric } from "../../src/plotted.ts";
import { coverageCaveat, verdictCaveat } from "./caveats.ts";
import { INKS, type ShownSystem, systemColor, type Theme } from "./ink.ts";
import {
  chartText,
  type Drawing,
  errorBar,
  GRID,
  line,
  type Point,
  type Shape,
  shapes,
  systemMarks,
  valueAxis,
} from "./parts.ts";

const MOST_DOTS = 150;
const BOX_HEIGHT = 22;

type Row = (metric: PlottedMetric, system: ShownSystem, row: number, theme: Theme) => SeriesOption[];

const drawingOf =
  (seriesOf: Row): RowsChart["draw"] =>
  (systems, metric, theme, width) => {
    const yAxis = {
      type: "category",
      data: systems.map(({ label }) => chartText(label)),
      inverse: true,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { color: INKS[theme].text, interval: 0, width: width * 0.3, overflow: "truncate" },
    } as const;
    return {
      height: 70 + Math.max(90, systems.length * (systems.length > 4 ? 40 : 56)),
      option: {
        grid: GRID,
        xAxis: valueAxis(metric.title, theme),
        yAxis,
        series: systems.flatMap((system, row) => seriesOf(metric, system, row, theme)),
      },
    };
  };

const intervalRow: Row = ({ drawn, decimals }, system, row, theme) => {
  const value = drawn[row]?.value;
  if (typeof value !== "number") return [];
  const [low, high] = drawn[row]?.interval ?? [value, value];
  const from: Point = [low, row];
  const to: Point = [high, row];
  const color = systemColor(system, theme);
  return [
    shapes([from, to], (at) => errorBar(at(from), at(to), color)),
    {
      ...systemMarks(system, [[value, row]], 10, theme),
      label: { show: true, position: "top", color: INKS[theme].text, formatter: () => fixed(value, decimals) },
    },
  ];
};

const distributionRow: Row = ({ sampleScores }, system, row, theme) => {
  const sorted = sampleScores[row]!;
  if (sorted.length === 0) return [];
  const color = systemColor(system, theme);
  const count = Math.min(sorted.length, MOST_DOTS);
  const evenRank = (dot: number) => Math.round((dot * (sorted.length - 1)) / (count - 1 || 1));
  const dots = Array.from({ length: count }, (_, dot) => sorted[evenRank(dot)]!);
  const least: Point = [sorted[0]!, row];
  const most: Point = [sorted.at(-1)!, row];
  const boxPlot = shapes([least, most], (at) => {
    const y = at(least)[1];
    const x = (share: number) => at([quantile(sorted, share), row])[0];
    const top = y - BOX_HEIGHT / 2;
    // Steps of the golden ratio spread the dots evenly, and alike on every drawing.
    const jitter = (index: number) => (((0.5 + index * 0.618034) % 1) - 0.5) * (BOX_HEIGHT - 5);
    const dot = (value: number, index: number): Shape => ({
      type: "circle",
      shape: { cx: at([value, row])[0], cy: y + jitter(index), r: 2.2 },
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

/** A kind of chart of one metric. */
export type RowsChart = {
  draw(systems: readonly ShownSystem[], metric: PlottedMetric, theme: Theme, width: number): Drawing;
  caption(systems: readonly ShownSystem[], metric: PlottedMetric): string;
};

export const INTERVALS: RowsChart = {
  draw: drawingOf(intervalRow),
  caption: (systems, metric) =>
    "Scores with their 95 % intervals. Two systems can differ although their intervals overlap: the paired test says." +
    verdictCaveat(systems, [metric]),
};

export const DISTRIBUTIONS: RowsChart = {
  draw: drawingOf(distributionRow),
  caption: (_, metric) =>
    "Boxes hold the middle half of the samples, with the median; lines reach the 5th and 95th percentiles. " +
    `Dots are samples, at most ${MOST_DOTS} at even ranks.${coverageCaveat([metric])}`,
};
