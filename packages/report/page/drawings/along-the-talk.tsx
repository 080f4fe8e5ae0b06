import { own } from "../../src/numbers.ts";
import type { PlottedMetric } from "../view/plotted.ts";
import type { RunView } from "../view/run-view.ts";
import { plane, rangeOver } from "./axes.tsx";
import { systemColor, systemDash } from "./ink.ts";
import { type Figure, mark, type Point, pathThrough, stroked, withLegend } from "./parts.tsx";

/** Beyond this the axis is in minutes. */
const MOST_IN_SECONDS_MS = 300_000;

/** The ear-voice span of each sentence, by its place in its recording. */
export function alongTheTalkFigure(
  { systems, samples, scope }: RunView,
  recording: string,
  metric: PlottedMetric,
): Figure {
  const sentences = samples
    .flatMap(({ place, outputs }) => (place?.recording === recording ? [{ offsetMs: place.offsetMs, outputs }] : []))
    .sort((a, b) => a.offsetMs - b.offsetMs);
  const [unit, unitMs] = sentences.at(-1)!.offsetMs > MOST_IN_SECONDS_MS ? ["Minutes", 60_000] : ["Seconds", 1000];
  const courses = systems.map((system) => {
    const points = sentences.map(({ offsetMs, outputs }): Point | undefined => {
      const spanMs = own(outputs[system.place]?.scores, metric.id);
      return typeof spanMs === "number" ? [offsetMs / unitMs, spanMs / 1000] : undefined;
    });
    return { system, points, known: points.filter((point) => point !== undefined) };
  });
  const rangeOf = (axis: 0 | 1) => rangeOver([0, ...courses.flatMap(({ known }) => known.map((point) => point[axis]))]);
  const draw: Figure["draw"] = (width) => {
    const across = { title: `${unit} into the talk`, range: rangeOf(0) };
    const { at, content, height } = plane(across, { title: `${metric.label} (s)`, range: rangeOf(1) }, width);
    const drawn = courses.map(({ system, points, known }) => {
      const joins = points.map((point, i) =>
        point && points[i - 1] ? pathThrough([at(points[i - 1]!), at(point)]) : "",
      );
      return [
        stroked(joins.join(""), systemColor(system), { dash: systemDash(system) }),
        known.map((point) => mark(system, at(point), known.length > 100 ? 0.4 : 0.8)),
      ];
    });
    return withLegend({ content: [content, drawn], height }, systems, width);
  };
  const thinned = samples.length < scope.sampleCount ? " Only the sentences that this page holds are drawn." : "";
  return {
    draw,
    caption: `A mark is a sentence. A line that climbs is a growing backlog, and a break in it is a missing sentence.${thinned}`,
  };
}
