import type { PlottedMetric } from "../view/plotted.ts";
import type { ShownSystem } from "../view/systems.ts";
import { countingCaveat, naming } from "./caveats.ts";
import { INK, systemColor, systemDash } from "./ink.ts";
import { type Drawing, type Figure, label, mark, type Point, pathThrough, stroked, withLegend } from "./parts.tsx";
import { LABEL_GAP, type LabelLine, radarLabels } from "./radar-labels.ts";
import { axisEnds, SCALING_TEXT, type Scaling } from "./radar-scale.ts";
import { LINE_HEIGHT } from "./text-room.ts";

export type Radar = {
  readonly systems: readonly ShownSystem[];
  readonly axes: readonly PlottedMetric[];
  readonly scaling: Scaling;
  /** The others are faded. */
  readonly highlighted?: ShownSystem;
};

export const LEAST_AXES = 3;

const RINGS = [0.2, 0.4, 0.6, 0.8, 1];
const MARGIN = 8;
const MOST_FILLED = 4;
const FADED = 0.18;

/** Only neighbouring axes are joined: a line across a gap would cross that axis as if it had a score. */
const outline = (corners: readonly (Point | undefined)[]) =>
  corners
    .map((from, axis) => {
      const to = corners[(axis + 1) % corners.length];
      return from && to ? pathThrough([from, to]) : "";
    })
    .join("");

const linesAt = (lines: readonly LabelLine[], [x, top]: Point, anchor?: "middle" | "end") =>
  lines.map(({ text, kind }, at) =>
    label(text, [x, top + at * LINE_HEIGHT], {
      anchor,
      fill: kind === "range" ? INK.muted : INK.text,
      isBold: kind === "aspect",
    }),
  );

function radarDrawing({ systems, axes, scaling, highlighted }: Radar, width: number): Drawing {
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

  const web = (
    <g class="axis">
      {stroked(RINGS.map((share) => outline(axes.map((_, axis) => at(axis, share)))).join(""), INK.rule, { width: 1 })}
      {stroked(axes.map((_, axis) => pathThrough([centre, at(axis, 1)])).join(""), INK.muted, {
        width: 1,
        opacity: 0.45,
      })}
      {directions.map(([dx], axis) => {
        const corner: Point = [at(axis, 1 + LABEL_GAP / radius)[0], centre[1] + spans[axis]!.top];
        return linesAt(labels[axis]!, corner, Math.abs(dx) < 0.01 ? "middle" : dx > 0 ? undefined : "end");
      })}
      {linesAt(key, [4, keyTop])}
    </g>
  );
  const profiles = systems.map((system, place) => {
    // A missing score is a gap. At the centre it would read as the worst.
    const corners = ends.map(([worst, best], axis) => {
      const score = axes[axis]!.drawn[place];
      return score && at(axis, (score.value - worst) / (best - worst));
    });
    const known = corners.filter((corner) => corner !== undefined);
    const isFilled = known.length === axes.length && (systems.length <= MOST_FILLED || highlighted === system);
    return (
      <g class="profile" opacity={highlighted === undefined || highlighted === system ? undefined : FADED}>
        {isFilled && <path d={pathThrough(known)} fill={systemColor(system)} fill-opacity="0.08" />}
        {stroked(outline(corners), systemColor(system), {
          width: systems.length > MOST_FILLED ? 1.5 : 2,
          dash: systemDash(system),
        })}
        {known.map((corner) => mark(system, corner, 0.85))}
      </g>
    );
  });
  return withLegend({ content: [web, profiles], height: Math.ceil(keyTop + key.length * LINE_HEIGHT) }, systems, width);
}

/** `offered` are the metrics that could be axes. */
export function radarFigure(radar: Radar, offered: readonly PlottedMetric[]): Figure {
  const { systems, axes, scaling } = radar;
  const gapped = systems.filter((_, at) => axes.some(({ drawn }) => !drawn[at]));
  const undrawn = offered.filter((metric) => !axes.includes(metric));
  const caption =
    "Outward is better: axes marked ↓ are turned round. Each is linear between the values shown (centre → rim), " +
    `and ${SCALING_TEXT[scaling]}.${countingCaveat(axes)}` +
    naming("A score that is missing, or leaves out too many samples, is a gap in the outline of", gapped) +
    naming("In the table, but not drawn:", undrawn);
  return { draw: (width) => radarDrawing(radar, width), caption };
}
