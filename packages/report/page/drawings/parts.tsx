/** What drawings are made of. Nothing in this folder touches the DOM, so the page and the figure files share it. */
import type { ComponentChildren } from "preact";
import type { ShownSystem } from "../view/systems.ts";
import { INK, systemMark } from "./ink.ts";
import { LINE_HEIGHT, textWidth, wrapped } from "./text-room.ts";

/** `width` may exceed the one offered, and the chart then scrolls. */
export type Drawing = { readonly content: ComponentChildren; readonly height: number; readonly width?: number };

/** A chart, ready to be drawn at any width. */
export type Figure = { readonly draw: (width: number) => Drawing; readonly caption: string };

export type Point = readonly [x: number, y: number];

/** Finer than any print, and short in a file. */
export const px = (length: number) => Math.round(length * 100) / 100;

export const pathThrough = (points: readonly Point[]) =>
  points.map(([x, y], at) => `${at === 0 ? "M" : "L"}${px(x)} ${px(y)}`).join("");

type Setting = { readonly anchor?: "middle" | "end"; readonly fill?: string; readonly isBold?: boolean };

/** `top` is that of the line. The baseline is reckoned, since some converters to PDF know no other. */
export const label = (text: string, [x, top]: Point, { anchor, fill = INK.text, isBold }: Setting = {}) => (
  <text x={px(x)} y={px(top + 11.5)} fill={fill} text-anchor={anchor} font-weight={isBold ? "bold" : undefined}>
    {text}
  </text>
);

export const labelLines = (lines: readonly string[], [x, top]: Point, setting?: Setting) =>
  lines.map((line, at) => label(line, [x, top + at * LINE_HEIGHT], setting));

type Pen = { readonly width?: number; readonly dash?: string; readonly opacity?: number };

export const stroked = (d: string, stroke: string, { width = 1.5, dash, opacity }: Pen = {}) =>
  d !== "" && (
    <path d={d} fill="none" stroke={stroke} stroke-width={width} stroke-dasharray={dash} stroke-opacity={opacity} />
  );

export const mark = (system: Pick<ShownSystem, "look">, [x, y]: Point, scale = 1) => (
  <path {...systemMark(system)} transform={`translate(${px(x)} ${px(y)})${scale === 1 ? "" : ` scale(${scale})`}`} />
);

/** Many small dots, as one element. */
export const dots = (points: readonly Point[], color: string, opacity: number) =>
  points.length > 0 && (
    <path
      d={points.map(([x, y]) => `M${px(x)} ${px(y)}h0.01`).join("")}
      stroke={color}
      stroke-width="4.5"
      stroke-linecap="round"
      stroke-opacity={opacity}
    />
  );

/** The path of a level or upright line with a cap at each end. */
export function errorBar(from: Point, to: Point): string {
  if (from[0] === to[0] && from[1] === to[1]) return "";
  const [dx, dy] = from[1] === to[1] ? [0, 3.5] : [3.5, 0];
  const cap = ([x, y]: Point) =>
    pathThrough([
      [x - dx, y - dy],
      [x + dx, y + dy],
    ]);
  return pathThrough([from, to]) + cap(from) + cap(to);
}

const [MARK_ROOM, LEGEND_GAP] = [18, 14];

/** The drawing with the systems' marks and whole names under it. */
export function withLegend(
  drawing: Drawing,
  systems: readonly Pick<ShownSystem, "label" | "look">[],
  width: number,
): Drawing {
  let [left, top, bottom] = [4, drawing.height + 6, drawing.height];
  const widest = Math.max(...systems.map((system) => MARK_ROOM + textWidth(system.label) + LEGEND_GAP));
  // Many names are easier to find in columns.
  const columnWidth = systems.length > 4 ? widest : 0;
  const items = systems.map((system) => {
    const lines = wrapped(system.label, width - MARK_ROOM - 8);
    const itemWidth = Math.max(columnWidth, MARK_ROOM + textWidth(system.label) + LEGEND_GAP);
    if (left > 4 && left + itemWidth - LEGEND_GAP > width) [left, top] = [4, bottom];
    const item = [mark(system, [left + 6, top + LINE_HEIGHT / 2]), labelLines(lines, [left + MARK_ROOM, top])];
    [left, bottom] = [left + itemWidth, top + lines.length * LINE_HEIGHT + 2];
    return item;
  });
  return { height: bottom + 2, content: [drawing.content, <g class="legend">{items}</g>] };
}
