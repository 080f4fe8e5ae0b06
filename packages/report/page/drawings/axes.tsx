import { extent, nice, ticks } from "d3-array";
import { INK } from "./ink.ts";
import { label, labelLines, type Point, pathThrough, px, stroked } from "./parts.tsx";
import { LINE_HEIGHT, largest, textWidth, wrapped } from "./text-room.ts";

export type Range = readonly [low: number, high: number];

/** Where scales end: shares, opinion scores and percentages. A metric that goes on loses nothing by stopping there. */
const NATURAL_ENDS = [1, 5, 100];

/** A perfect BLEU is a rounding error over 100. */
export const tidy = (value: number) => Number(value.toPrecision(10));

/** Keeps an axis from running on to values that no score of this kind can have, such as -5 or a BLEU of 110. */
export function withinNaturalEnds([low, high]: Range, [least, most]: Range): Range {
  return [
    Math.max(low, least >= 0 ? 0 : -Infinity),
    Math.min(high, NATURAL_ENDS.find((end) => tidy(most) <= end) ?? Infinity),
  ];
}

/** Round ends around the values, with a share of their span as room to each side. */
export function rangeOver(values: readonly number[], room = 0): Range {
  const [least = 0, most = 1] = extent(values);
  const margin = tidy(most) > tidy(least) ? room * (most - least) : Math.abs(most) / 10 || 1;
  const [low, high] = nice(tidy(least - margin), tidy(most + margin), 8);
  return withinNaturalEnds([low, high], [least, most]);
}

export type Axis = { readonly title: string; readonly range: Range; readonly isWhole?: boolean };

const ticksOf = ({ range, isWhole }: Axis, length: number, spacing: number) =>
  ticks(...range, Math.max(2, Math.round(length / spacing))).filter((tick) => !isWhole || Number.isInteger(tick));

const along =
  ([low, high]: Range, from: number, to: number) =>
  (value: number) =>
    from + ((value - low) / (high - low)) * (to - from);

type Box = { readonly left: number; readonly right: number; readonly top: number; readonly bottom: number };

/** The axis under `box`, with its grid. `x` turns a value into pixels, and `height` is the drawing's down to its title. */
export function levelAxis(axis: Axis, { left, right, top, bottom }: Box, width: number) {
  const x = along(axis.range, left, right);
  const values = ticksOf(axis, right - left, 85);
  const upright = (from: number, to: number) =>
    values.map((value) => `M${px(x(value))} ${px(from)}V${px(to)}`).join("");
  const title = wrapped(axis.title, width - 8);
  const within = (centre: number, text: string) =>
    Math.max(textWidth(text) / 2, Math.min(centre, width - textWidth(text) / 2));
  const content = (
    <g class="axis">
      {stroked(upright(top, bottom), INK.rule, { width: 1 })}
      {stroked(`M${px(left)} ${px(bottom)}H${px(right)}${upright(bottom, bottom + 4)}`, INK.muted, { width: 1 })}
      {values.map((it) => label(`${it}`, [within(x(it), `${it}`), bottom + 5], { anchor: "middle", fill: INK.muted }))}
      {labelLines(title, [within((left + right) / 2, title[0]!), bottom + 23], { anchor: "middle" })}
    </g>
  );
  return { x, content, height: bottom + 25 + title.length * LINE_HEIGHT };
}

const PLANE_TOP = 20;

/** Two axes. `at` turns values into pixels. */
export function plane(across: Axis, up: Axis, width: number) {
  const planeHeight = Math.min(300, Math.max(220, 0.6 * width));
  const [top, bottom] = [PLANE_TOP, PLANE_TOP + planeHeight];
  const values = ticksOf(up, planeHeight, 50);
  const title = wrapped(up.title, planeHeight);
  const left = title.length * LINE_HEIGHT + largest(values.map((value) => textWidth(`${value}`))) + 14;
  const box = { left, right: width - 14, top, bottom };
  const [level, y] = [levelAxis(across, box, width), along(up.range, bottom, top)];
  const lying = (from: number, to: number) => values.map((value) => `M${px(from)} ${px(y(value))}H${px(to)}`).join("");
  const side = pathThrough([
    [left, top],
    [left, bottom],
  ]);
  const content = [
    <g class="axis">
      {stroked(lying(left, box.right), INK.rule, { width: 1 })}
      {values.map((it) => label(`${it}`, [left - 7, y(it) - LINE_HEIGHT / 2], { anchor: "end", fill: INK.muted }))}
      <g transform={`translate(1 ${px((top + bottom) / 2)}) rotate(-90)`}>
        {labelLines(title, [0, 0], { anchor: "middle" })}
      </g>
    </g>,
    level.content,
    stroked(side + lying(left - 4, left), INK.muted, { width: 1 }),
  ];
  return { at: (point: Point): Point => [level.x(point[0]), y(point[1])], box, content, height: level.height };
}
