/** The one mechanism behind every chart: size, theme, redrawing and saving. */
import type { CustomSeriesOption, EChartsOption } from "echarts";
import { CustomChart, RadarChart, ScatterChart } from "echarts/charts";
import { GridComponent, LegendPlainComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { systemNames } from "./data.ts";
import { button, type Child, div, el } from "./dom.ts";
import { currentTheme, FONT, INKS, systemSymbol, type Theme } from "./theme.ts";

use([CustomChart, RadarChart, ScatterChart, GridComponent, LegendPlainComponent, SVGRenderer]);

/** `width` may exceed the one offered, and the chart then scrolls. */
export type Drawing = { readonly option: EChartsOption; readonly height: number; readonly width?: number };

export type Draw = (theme: Theme, width: number) => Drawing;

export type Chart = { readonly element: HTMLElement; redraw(): void; save(): void; dispose(): void };

const SAVED_WIDTH = 560;

function themed({ option }: Drawing, theme: Theme): EChartsOption {
  return { animation: false, textStyle: { fontFamily: FONT, color: INKS[theme].text }, ...option };
}

/** Always on white and at one size, whatever the screen: the file is for a paper. */
function saveSvg(name: string, draw: Draw): void {
  const drawing = draw("light", SAVED_WIDTH);
  const size = { width: drawing.width ?? SAVED_WIDTH, height: drawing.height };
  const instance = init(null, null, { renderer: "svg", ssr: true, ...size });
  instance.setOption({ ...themed(drawing, "light"), backgroundColor: INKS.light.paper });
  const href = URL.createObjectURL(new Blob([instance.renderToSVGString()], { type: "image/svg+xml" }));
  instance.dispose();
  el("a", { href, download: `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chart(name: string, draw: Draw): Chart {
  const canvas = el("div", { role: "img", "aria-label": name });
  const element = el("div", { class: "chart", dir: "ltr" }, canvas);
  const instance = init(canvas, null, { renderer: "svg", width: 1, height: 1 });
  let drawnWidth = 0;
  function redraw(): void {
    drawnWidth = element.clientWidth;
    if (drawnWidth === 0) return;
    const drawing = draw(currentTheme(), drawnWidth);
    instance.clear();
    instance.resize({ width: drawing.width ?? drawnWidth, height: drawing.height });
    instance.setOption(themed(drawing, currentTheme()));
  }
  // Redrawing waits for the next frame: it changes the height, which a ResizeObserver may not do in its callback.
  let frame = 0;
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    if (element.clientWidth !== drawnWidth) frame = requestAnimationFrame(redraw);
  });
  observer.observe(element);
  addEventListener("themechange", redraw);
  function dispose(): void {
    cancelAnimationFrame(frame);
    observer.disconnect();
    removeEventListener("themechange", redraw);
    instance.dispose();
  }
  return { element, redraw, save: () => saveSvg(name, draw), dispose };
}

type Figure = { title: string; controls: readonly Child[]; draw: Draw; caption: () => string };

/** A chart with its menus and its caption, redrawn when a menu changes. */
export function figure({ title, controls, draw, caption }: Figure): HTMLElement {
  const { element, redraw, save } = chart(title, draw);
  const text = el("figcaption", {}, caption());
  const saving = button("Save SVG", save);
  saving.ariaLabel = `Save SVG: ${title}`;
  const head = div("heading", el("h3", {}, title), saving);
  const menus = div("controls", ...controls);
  menus.addEventListener("change", () => {
    text.textContent = caption();
    redraw();
  });
  return el("figure", { class: "card" }, head, menus, element, text);
}

export function valueAxis(name: string, theme: Theme) {
  const { text, muted, rule } = INKS[theme];
  return {
    type: "value",
    name,
    scale: true,
    nameLocation: "middle",
    nameGap: 28,
    nameTextStyle: { color: text, fontSize: 13 },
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

let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(text: string): number {
  ruler ??= Object.assign(document.createElement("canvas").getContext("2d")!, { font: `12px ${FONT}` });
  return ruler.measureText(text).width;
}

/** A legend of the systems under a chart, and the height that it takes. */
export function systemLegend(theme: Theme, width: number) {
  const nameWidth = width - 60;
  let [lines, used] = [1, 0];
  for (const name of systemNames) {
    const item = Math.min(nameWidth, textWidth(name)) + 35;
    [lines, used] = used + item > width - 10 ? [lines + 1, item] : [lines, used + item];
  }
  const textStyle = { color: INKS[theme].text, width: nameWidth, overflow: "truncate" } as const;
  const data = systemNames.map((name, system) => ({ name, icon: systemSymbol(system) }));
  const option = { data, bottom: 0, itemWidth: 12, itemHeight: 12, itemGap: 14, selectedMode: false, textStyle };
  return { option, height: 26 * lines + 4 };
}

export type Point = readonly [x: number, y: number];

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

/** A level or upright line with a cap at each end. */
export function errorBar(from: Point, to: Point, color: string): Shape[] {
  const [dx, dy] = from[1] === to[1] ? [0, 4] : [4, 0];
  const cap = ([x, y]: Point) => line([x - dx, y - dy], [x + dx, y + dy], color);
  return from[0] === to[0] && from[1] === to[1] ? [] : [line(from, to, color), cap(from), cap(to)];
}
