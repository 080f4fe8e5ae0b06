/** What drawings are made of. Nothing in this folder touches the DOM, so the page and the figure files share it. */
import type { CustomSeriesOption, EChartsOption } from "echarts";
import { format } from "echarts/core";
import type { PlottedMetric } from "../../src/plotted.ts";
import { FONT, INKS, type ShownSystem, systemMark, type Theme } from "./ink.ts";

/** `width` may exceed the one offered, and the chart then scrolls. */
export type Drawing = { readonly option: EChartsOption; readonly height: number; readonly width?: number };

export type Draw = (theme: Theme, width: number) => Drawing;

/** What the charts of a run or a suite are drawn from. */
export type Plots = { readonly systems: readonly ShownSystem[]; readonly metrics: readonly PlottedMetric[] };

/** The library keeps widths in a plain object by their text, where `constructor` or `__proto__` would break it. */
export const chartText = (text: string) => (text in Object.prototype ? `${text} ` : text);

export function valueAxis(name: string, theme: Theme) {
  const { text: ink, muted, rule } = INKS[theme];
  return {
    type: "value",
    name,
    scale: true,
    nameLocation: "middle",
    nameGap: 28,
    nameTextStyle: { color: ink, fontSize: 13 },
    axisLine: { show: true, onZero: false, lineStyle: { color: muted } },
    axisTick: { show: true },
    axisLabel: { color: muted, hideOverlap: true, formatter: (value: number) => String(Number(value.toPrecision(7))) },
    splitLine: { lineStyle: { color: rule } },
  } as const;
}

/** Margins beyond the axes' labels, for which the library makes room itself. */
export const GRID = {
  left: 4,
  right: 20,
  top: 12,
  bottom: 4,
  outerBoundsMode: "same",
  outerBoundsContain: "all",
} as const;

export const textWidth = (text: string): number => format.getTextRect(chartText(text), `12px ${FONT}`).width;

/** The library has one gap for both directions, and names need more beside them than lines do. */
const spaced = (name: string) => `${name}  `;

/** A legend of the systems under a chart, and the height that it takes. */
export function systemLegend(systems: readonly ShownSystem[], theme: Theme, width: number) {
  const nameWidth = width - 40;
  let [lines, used] = [1, 0];
  for (const { label } of systems) {
    const item = Math.min(nameWidth, textWidth(spaced(label))) + 29;
    [lines, used] = used > 0 && used + item > width - 10 ? [lines + 1, item] : [lines, used + item];
  }
  const textStyle = { color: INKS[theme].text, width: nameWidth, overflow: "truncate" } as const;
  const data = systems.map((system) => {
    const { symbol, itemStyle } = systemMark(system, theme);
    return { name: chartText(system.label), icon: symbol, itemStyle };
  });
  const sizes = { bottom: 0, itemWidth: 11, itemHeight: 11, itemGap: 9 };
  return { option: { data, ...sizes, selectedMode: false, formatter: spaced, textStyle }, height: 22 * lines + 8 };
}

export type Point = readonly [x: number, y: number];

/** A system's marks, under the name by which the legend finds them. */
export function systemMarks(system: ShownSystem, points: readonly Point[], symbolSize: number, theme: Theme) {
  return {
    type: "scatter" as const,
    silent: true,
    name: chartText(system.label),
    data: points.map((point) => [...point]),
    ...systemMark(system, theme),
    symbolSize,
    z: 3,
  };
}

type Returned = NonNullable<ReturnType<NonNullable<CustomSeriesOption["renderItem"]>>>;

export type Shape = Extract<Returned, { type: "group" }>["children"][number];

/** Free drawing on a chart's axes, which stretch to hold `extent`. `at` turns values into pixels. */
export function shapes(extent: readonly Point[], draw: (at: (point: Point) => Point) => Shape[]): CustomSeriesOption {
  return {
    type: "custom",
    silent: true,
    data: extent.map((point) => [...point]),
    renderItem: ({ dataIndex }, api) => ({
      type: "group",
      children: dataIndex === 0 ? draw((point) => api.coord([...point]) as unknown as Point) : [],
    }),
  };
}

export function line([x1, y1]: Point, [x2, y2]: Point, stroke: string, lineWidth = 1.5): Shape {
  return { type: "line", shape: { x1, y1, x2, y2 }, style: { stroke, lineWidth } };
}

type TextStyle = Extract<Shape, { type: "text" }>["style"];

export function text(content: string, [x, y]: Point, fill: string, style: TextStyle = {}): Shape {
  return { type: "text", x, y, style: { text: chartText(content), fill, fontSize: 12, fontFamily: FONT, ...style } };
}

/** A level or upright line with a cap at each end. */
export function errorBar(from: Point, to: Point, color: string): Shape[] {
  const [dx, dy] = from[1] === to[1] ? [0, 4] : [4, 0];
  const cap = ([x, y]: Point) => line([x - dx, y - dy], [x + dx, y + dy], color);
  return from[0] === to[0] && from[1] === to[1] ? [] : [line(from, to, color), cap(from), cap(to)];
}
