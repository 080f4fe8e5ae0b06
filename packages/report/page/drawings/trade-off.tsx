import type { ChartOptions } from "../../src/chart-options.ts";
import { hasInterval, type PlottedMetric } from "../view/plotted.ts";
import type { ShownSystem } from "../view/systems.ts";
import { plane, rangeOver } from "./axes.tsx";
import { verdictCaveat } from "./caveats.ts";
import { type Curve, curvesOf } from "./curves.ts";
import { INK, systemColor, systemDash } from "./ink.ts";
import {
  dots,
  errorBar,
  type Figure,
  label,
  mark,
  type Point,
  pathThrough,
  px,
  stroked,
  withLegend,
} from "./parts.tsx";
import { LINE_HEIGHT, textWidth } from "./text-room.ts";

export type TradeOff = { readonly across: PlottedMetric; readonly up: PlottedMetric };

export const isLatency = ({ better }: PlottedMetric) => better === "lower";

export const takesLimits = (across: PlottedMetric) => isLatency(across) && across.unit === "ms";

/** Those of a curve's members that have both scores, from left to right, with the ends of their bars. */
function stationsOf({ members }: Curve, { across, up }: TradeOff) {
  const stations = members.flatMap(({ at, setting }) => {
    const [x, y] = [across.drawn[at], up.drawn[at]];
    if (!x || !y) return [];
    const ends = [
      ...(x.interval ?? [x.value, x.value]).map((end): Point => [end, y.value]),
      ...(y.interval ?? [y.value, y.value]).map((end): Point => [x.value, end]),
    ];
    return [{ setting, point: [x.value, y.value] as Point, ends }];
  });
  return stations.sort((a, b) => a.point[0] - b.point[0]);
}

type Rectangle = readonly [left: number, top: number, right: number, bottom: number];

const overlap = (a: Rectangle, b: Rectangle) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** Puts each text at the first corner of its point that is free of marks and of the texts before it. */
function cornerLabeller(marks: readonly Point[], leftEdge: number, rightEdge: number) {
  const taken = marks.map(([x, y]): Rectangle => [x - 4, y - 4, x + 4, y + 4]);
  return (text: string, [x, y]: Point) => {
    const width = textWidth(text);
    const [above, below, before, after] = [y - LINE_HEIGHT - 2, y + 3, x - width - 5, x + 5];
    // A curve mostly climbs, and so runs through the last two.
    const wishes: Point[] = [
      [before, above],
      [after, below],
      [after, above],
      [before, below],
    ];
    const corners = wishes.map(([wanted, top]): Rectangle => {
      const left = Math.max(leftEdge + 2, Math.min(wanted, rightEdge - width));
      return [left, top + 2, left + width, top + LINE_HEIGHT - 2];
    });
    const corner = corners.find((it) => !taken.some((other) => overlap(it, other))) ?? corners[0]!;
    taken.push(corner);
    return label(text, [corner[0], corner[1] - 2]);
  };
}

/** `samples` are those of a lone system, drawn behind it. */
export function tradeOffFigure(
  systems: readonly ShownSystem[],
  axes: TradeOff,
  { curves: rule = "at-sign", latencyLimitsMs = [] }: ChartOptions,
  samples: readonly Point[] = [],
): Figure {
  const { across, up } = axes;
  const curves = curvesOf(systems, rule)
    .map((curve) => ({ ...curve, stations: stationsOf(curve, axes) }))
    .filter(({ stations }) => stations.length > 0);
  const stations = curves.flatMap((curve) => curve.stations);
  const limits = takesLimits(across) ? latencyLimitsMs.toSorted((a, b) => a - b) : [];
  const extent = [...stations.flatMap(({ point, ends }) => [point, ...ends]), ...samples];

  const draw: Figure["draw"] = (width) => {
    const xRange = rangeOver([...extent.map(([x]) => x), ...limits], 0.03);
    const yRange = rangeOver(
      extent.map(([, y]) => y),
      0.03,
    );
    const { at, box, content, height } = plane(
      { title: across.title, range: xRange },
      { title: up.title, range: yRange },
      width,
    );
    let freeFrom = 0;
    const limitLines = limits.map((limitMs) => {
      const [x, half] = [at([limitMs, 0])[0], textWidth(`${limitMs} ms`) / 2];
      const centre = Math.min(x, width - half);
      // The axis still tells where a line is that has no room for its own label.
      const isLabelled = centre - half >= freeFrom;
      if (isLabelled) freeFrom = centre + half + 4;
      return (
        <g class="limit">
          {stroked(`M${px(x)} ${box.top - 2}V${box.bottom}`, INK.text, { width: 1, dash: "4 3" })}
          {isLabelled && label(`${limitMs} ms`, [centre, box.top - LINE_HEIGHT - 3], { anchor: "middle" })}
        </g>
      );
    });
    const lines = curves.map((curve) => {
      const [color, isJoined] = [systemColor(curve), curve.stations.length > 1];
      const bars = curve.stations
        .map(({ ends }) => ends.map(at))
        .map(([a, b, c, d]) => errorBar(a!, b!) + errorBar(c!, d!));
      const path = pathThrough(curve.stations.map(({ point }) => at(point)));
      return [
        stroked(bars.join(""), color, isJoined ? { width: 1, opacity: 0.6 } : {}),
        isJoined && <g class="curve">{stroked(path, color, { width: 2, dash: systemDash(curve) })}</g>,
      ];
    });
    const labelAt = cornerLabeller(
      stations.map(({ point }) => at(point)),
      box.left,
      width,
    );
    const drawn = [
      content,
      limitLines,
      dots(samples.map(at), systemColor(systems[0]!), 0.3),
      lines,
      curves.map((curve) => curve.stations.map(({ point }) => mark(curve, at(point), 1.1))),
      stations.map(({ setting, point }) => setting && labelAt(setting, at(point))),
    ];
    return withLegend({ content: drawn, height }, curves, width);
  };

  const sentences = [
    `The ${up.better === "higher" ? "upper" : "lower"} ${isLatency(across) ? "left" : "right"} is best.`,
    curves.some(({ stations }) => stations.length > 1) && "A curve joins the settings of one system.",
    (hasInterval(up) || hasInterval(across)) && "Bars are 95 % intervals.",
    limits.length > 0 && "Dashed lines are limits of latency.",
    samples.length > 0 && `Dots are ${samples.length} of the samples.`,
  ];
  return { draw, caption: sentences.filter(Boolean).join(" ") + verdictCaveat(systems, [up, across]) };
}
