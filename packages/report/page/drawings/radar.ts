/** Drawn in pixels, since the library's own radar puts a missing score at the centre, where it reads as the worst. */
import type { PlottedMetric } from "../../src/plotted.ts";
import { countingCaveat, naming } from "./caveats.ts";
import { INKS, type ShownSystem, systemColor, systemDash, type Theme } from "./ink.ts";
import { type Drawing, type Point, type Shape, shapes, systemLegend, systemMarks, text } from "./parts.ts";
import { LABEL_GAP, type LabelLine, radarLabels } from "./radar-labels.ts";
import { axisEnds, SCALING_TEXT, type Scaling } from "./radar-scale.ts";

export type Radar = {
  readonly systems: readonly ShownSystem[];
  readonly axes: readonly PlottedMetric[];
  readonly scaling: Scaling;
  /** The others are faded. */
  readonly highlighted?: ShownSystem;
};

export const LEAST_AXES = 3;

const RINGS = [0.2, 0.4, 0.6, 0.8, 1];
const LINE_HEIGHT = 15;
const MARGIN = 8;
const MOST_FILLED = 4;
const FADED = 0.18;

type Stroke = Extract<Shape, { type: "polyline" }>["style"];

const path = (type: "polygon" | "polyline", points: readonly Point[], style: Stroke): Shape => ({
  type,
  shape: { points: points.map((point) => [...point]) },
  style: { fill: "none", ...style },
});

/** Only neighbouring axes are joined: a line across a gap would cross that axis as if it had a score. */
function outline(corners: readonly (Point | undefined)[], style: Stroke): Shape[] {
  if (corners.every((corner) => corner !== undefined)) return [path("polygon", corners, style)];
  return corners.flatMap((from, axis) => {
    const to = corners[(axis + 1) % corners.length];
    return from && to ? [path("polyline", [from, to], { ...style, fill: "none" })] : [];
  });
}

function lineShapes(lines: readonly LabelLine[], [x, top]: Point, align: "left" | "center" | "right", theme: Theme) {
  return lines.map((line, at) => {
    const ink = INKS[theme][line.kind === "range" ? "muted" : "text"];
    return text(line.text, [x, top + at * LINE_HEIGHT], ink, {
      align,
      fontWeight: line.kind === "aspect" ? "bold" : "normal",
    });
  });
}

export function radarDrawing({ systems, axes, scaling, highlighted }: Radar, theme: Theme, width: number): Drawing {
  const ends = axes.map((metric) => axisEnds(metric, scaling));
  const { radius, centreX, labels, key } = radarLabels(
    axes,
    ends.map((pair) => pair.join(" → ")),
    width,
  );
  // Clockwise from the top.
  const directions = axes
    .map((_, axis) => (2 * Math.PI * axis) / axes.length)
    .map((turn): Point => [Math.sin(turn), -Math.cos(turn)]);
  // From the centre. A label slides from above its axis's end, past beside it, to below it.
  const spans = directions.map(([, dy], axis) => {
    const height = labels[axis]!.length * LINE_HEIGHT;
    const top = dy * (radius + LABEL_GAP) + ((dy - 1) * height) / 2;
    return { top, bottom: top + height };
  });
  const centre: Point = [centreX, MARGIN - Math.min(...spans.map(({ top }) => top))];
  const at = (axis: number, share: number): Point => [
    centre[0] + directions[axis]![0] * share * radius,
    centre[1] + directions[axis]![1] * share * radius,
  ];
  const keyTop = centre[1] + Math.max(...spans.map(({ bottom }) => bottom)) + MARGIN;
  const legend = systemLegend(systems, theme, width);
  const height = Math.ceil(keyTop + key.length * LINE_HEIGHT + legend.height);

  const web = [
    ...RINGS.map((share) =>
      path(
        "polygon",
        axes.map((_, axis) => at(axis, share)),
        { stroke: INKS[theme].rule },
      ),
    ),
    ...axes.map((_, axis) => path("polyline", [centre, at(axis, 1)], { stroke: INKS[theme].muted, opacity: 0.45 })),
    ...directions.flatMap(([dx], axis) => {
      const corner: Point = [at(axis, 1 + LABEL_GAP / radius)[0], centre[1] + spans[axis]!.top];
      return lineShapes(labels[axis]!, corner, Math.abs(dx) < 0.01 ? "center" : dx > 0 ? "left" : "right", theme);
    }),
    ...lineShapes(key, [4, keyTop], "left", theme),
  ];
  const profiles = systems.flatMap((system, place) => {
    const corners = ends.map(([worst, best], axis) => {
      const score = axes[axis]!.drawn[place];
      return score ? at(axis, (score.value - worst) / (best - worst)) : undefined;
    });
    const stroke = systemColor(system, theme);
    const opacity = highlighted === undefined || highlighted === system ? 1 : FADED;
    const fill = systems.length <= MOST_FILLED || highlighted === system ? stroke : "none";
    const style = { stroke, lineWidth: 2, lineDash: systemDash(system), opacity, fill, fillOpacity: 0.08 };
    const marks = systemMarks(
      system,
      corners.filter((corner) => corner !== undefined),
      8,
      theme,
    );
    return [shapes([centre], () => outline(corners, style)), { ...marks, itemStyle: { ...marks.itemStyle, opacity } }];
  });
  return {
    height,
    option: {
      legend: legend.option,
      grid: { left: 0, right: 0, top: 0, bottom: 0, outerBoundsMode: "none" },
      xAxis: { type: "value", show: false, min: 0, max: width },
      yAxis: { type: "value", show: false, min: 0, max: height, inverse: true },
      series: [shapes([centre], () => web), ...profiles],
    },
  };
}

export function radarCaption({ systems, axes, scaling }: Radar): string {
  const gapped = systems.filter((_, at) => axes.some(({ drawn }) => !drawn[at]));
  return (
    "Outward is better: axes marked ↓ are turned round. Each is linear between the values shown (centre → rim), " +
    `and ${SCALING_TEXT[scaling]}.${countingCaveat(axes)}` +
    naming("A score that is missing, or leaves out too many samples, is a gap in the outline of", gapped)
  );
}
