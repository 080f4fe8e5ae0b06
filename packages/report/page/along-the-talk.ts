import type { SeriesOption } from "echarts";
import { own } from "../src/numbers.ts";
import { oneLine } from "../src/terminal-text.ts";
import { type Drawing, figure, GRID, line, type Point, shapes, systemLegend, valueAxis } from "./chart.ts";
import { hasValue, metricOptions, metrics, type PageMetric, samples, systemNames } from "./data.ts";
import { choice } from "./dom.ts";
import { systemColor, systemSymbol, type Theme } from "./theme.ts";

const SPANS = ["ear-voice-span", "ear-voice-span-ca"];

/** Beyond this the axis is in minutes. */
const MOST_IN_SECONDS_MS = 300_000;

function alongDrawing(recording: string, metric: PageMetric, theme: Theme, width: number): Drawing {
  const sentences = samples
    .flatMap(({ place, outputs }) => (place?.recording === recording ? [{ offsetMs: place.offsetMs, outputs }] : []))
    .sort((a, b) => a.offsetMs - b.offsetMs);
  const [unit, unitMs] = sentences.at(-1)!.offsetMs > MOST_IN_SECONDS_MS ? ["Minutes", 60_000] : ["Seconds", 1000];
  const series = systemNames.flatMap((name, system): SeriesOption[] => {
    const color = systemColor(system, theme);
    const points = sentences.map(({ offsetMs, outputs }): Point | undefined => {
      const spanMs = own(outputs[system]?.scores, metric.id);
      return typeof spanMs === "number" ? [offsetMs / unitMs, spanMs / 1000] : undefined;
    });
    const known = points.filter((point) => point !== undefined);
    const joins = shapes(known.slice(0, 1), (at) =>
      points.flatMap((point, i) => (point && points[i - 1] ? [line(at(points[i - 1]!), at(point), color)] : [])),
    );
    const mark = {
      symbol: systemSymbol(system),
      symbolSize: known.length > 100 ? 4 : 8,
      itemStyle: { color, opacity: 1 },
    };
    return [joins, { type: "scatter", silent: true, name, data: known.map((point) => [...point]), ...mark }];
  });
  const legend = systemLegend(theme, width);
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
export function alongTheTalkFigure(): HTMLElement | undefined {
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
    draw: (theme, width) => alongDrawing(recording.value, metric.value, theme, width),
    caption: () =>
      "A mark is a sentence. A line that climbs is a growing backlog, and a break in it is a missing sentence.",
  });
}
