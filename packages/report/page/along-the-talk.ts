import type { SeriesOption } from "echarts";
import { own } from "../src/numbers.ts";
import { hasValue, type PlottedMetric } from "../src/plotted.ts";
import { oneLine } from "../src/terminal-text.ts";
import { figure } from "./chart.ts";
import { choice } from "./dom.ts";
import { systemColor, type Theme } from "./drawings/ink.ts";
import {
  type Drawing,
  GRID,
  line,
  type Point,
  shapes,
  systemLegend,
  systemMarks,
  valueAxis,
} from "./drawings/parts.ts";
import { metricOptions } from "./labels.ts";
import type { RunView } from "./run-view.ts";

const SPANS = ["ear-voice-span", "ear-voice-span-ca"];

/** Beyond this the axis is in minutes. */
const MOST_IN_SECONDS_MS = 300_000;

function alongDrawing(
  { systems, samples }: RunView,
  recording: string,
  metric: PlottedMetric,
  theme: Theme,
  width: number,
): Drawing {
  const sentences = samples
    .flatMap(({ place, outputs }) => (place?.recording === recording ? [{ offsetMs: place.offsetMs, outputs }] : []))
    .sort((a, b) => a.offsetMs - b.offsetMs);
  const [unit, unitMs] = sentences.at(-1)!.offsetMs > MOST_IN_SECONDS_MS ? ["Minutes", 60_000] : ["Seconds", 1000];
  const series = systems.flatMap((system, at): SeriesOption[] => {
    const color = systemColor(system, theme);
    const points = sentences.map(({ offsetMs, outputs }): Point | undefined => {
      const spanMs = own(outputs[at]?.scores, metric.id);
      return typeof spanMs === "number" ? [offsetMs / unitMs, spanMs / 1000] : undefined;
    });
    const known = points.filter((point) => point !== undefined);
    const joins = shapes(known.slice(0, 1), (at) =>
      points.flatMap((point, i) => (point && points[i - 1] ? [line(at(points[i - 1]!), at(point), color)] : [])),
    );
    return [joins, systemMarks(system, known, known.length > 100 ? 4 : 8, theme)];
  });
  const legend = systemLegend(systems, theme, width);
  return {
    height: 340 + legend.height,
    option: {
      legend: legend.option,
      grid: { ...GRID, bottom: legend.height + 4 },
      xAxis: { ...valueAxis(`${unit} into the talk`, theme), scale: false },
      yAxis: { ...valueAxis(`${metric.label} (s)`, theme), scale: false, nameRotate: 90, nameGap: 38 },
      series,
    },
  };
}

/** The ear-voice span of each sentence, by its place in its recording. */
export function alongTheTalkFigure(view: RunView): HTMLElement | undefined {
  const { metrics, samples } = view;
  const spans = metrics.filter((metric) => SPANS.includes(metric.id) && hasValue(metric));
  const recordings = [...new Set(samples.flatMap(({ place }) => place?.recording ?? []))];
  if (spans.length === 0 || recordings.length === 0) return undefined;
  const recording = choice(
    "Recording",
    recordings.map((name) => [oneLine(name), name] as const),
  );
  const metric = choice("Span", metricOptions(spans));
  return figure({
    title: "Ear-voice span along the talk",
    controls: [recording.element, metric.element],
    draw: (theme, width) => alongDrawing(view, recording.value, metric.value, theme, width),
    caption: () =>
      "A mark is a sentence. A line that climbs is a growing backlog, and a break in it is a missing sentence.",
  });
}
