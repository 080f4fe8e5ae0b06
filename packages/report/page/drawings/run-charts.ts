/** Which of a run's metrics each chart can show, and which it shows first. */
import { own } from "../../src/numbers.ts";
import { hasValue, type PlottedMetric, usualOf } from "../view/plotted.ts";
import type { RunView } from "../view/run-view.ts";
import type { Point } from "./parts.tsx";
import { LEAST_AXES } from "./radar.tsx";
import { isLatency, type TradeOff } from "./trade-off.tsx";

const USUAL_AXES = 9;
const MOST_DOTS = 500;

/** Shown first where a dimension has more metrics than the radar has room for. */
// biome-ignore format: one line per dimension.
const PREFERRED_AXES = [
  "bleu", "comet", "asr-bleu", "chrf++", "chrf",
  "utmos", "wer", "speaker-wavlm", "emotion-similarity", "event-map",
  "long-yaal", "stream-laal", "laal", "start-offset", "atd", "slc-0.2", "rtf",
];

/** Takes from the dimensions in turn. A metric that some systems lack stays, and leaves a gap in their outlines. */
export function runAxes(metrics: readonly PlottedMetric[]): readonly PlottedMetric[] | undefined {
  const preference = ({ id }: PlottedMetric) =>
    PREFERRED_AXES.includes(id) ? PREFERRED_AXES.indexOf(id) : PREFERRED_AXES.length;
  const ordered = metrics.filter(hasValue).sort((a, b) => preference(a) - preference(b));
  const turn = (metric: PlottedMetric) =>
    ordered.filter(({ dimension }) => dimension === metric.dimension).indexOf(metric);
  const taken = ordered.toSorted((a, b) => turn(a) - turn(b)).slice(0, USUAL_AXES);
  return taken.length < LEAST_AXES ? undefined : metrics.filter((metric) => taken.includes(metric));
}

export type TradeOffOffer = {
  readonly qualities: readonly PlottedMetric[];
  readonly timings: readonly PlottedMetric[];
  readonly usual: TradeOff;
};

const USUAL_LATENCIES = ["ear-voice-span", "long-yaal", "stream-laal", "laal", "al", "atd", "start-offset"];

export function runTradeOffs(metrics: readonly PlottedMetric[]): TradeOffOffer | undefined {
  const qualities = metrics.filter((metric) => hasValue(metric) && metric.dimension !== "temporal");
  const timings = metrics.filter((metric) => hasValue(metric) && metric.dimension === "temporal");
  if (qualities.length === 0 || timings.length === 0) return undefined;
  const [preferred] = USUAL_LATENCIES.flatMap((id) => timings.filter((metric) => metric.id === id));
  const across = preferred ?? timings.find(isLatency) ?? timings[0]!;
  return { qualities, timings, usual: { up: usualOf(qualities)!, across } };
}

/** A lone system is one point, so its samples are drawn behind it. */
export function sampleDots({ systems, samples }: RunView, { across, up }: TradeOff): Point[] {
  if (systems.length !== 1) return [];
  const points = samples.flatMap(({ isExtreme, outputs }): Point[] => {
    const scores = outputs[systems[0]!.place]?.scores;
    const [x, y] = [own(scores, across.id), own(scores, up.id)];
    return !isExtreme && typeof x === "number" && typeof y === "number" ? [[x, y]] : [];
  });
  return points.filter((_, index) => index % Math.ceil(points.length / MOST_DOTS) === 0);
}

export function talksOf({ metrics, samples }: RunView) {
  const spans = metrics.filter(
    (metric) => ["ear-voice-span", "ear-voice-span-ca"].includes(metric.id) && hasValue(metric),
  );
  const recordings = spans.length > 0 ? [...new Set(samples.flatMap(({ place }) => place?.recording ?? []))] : [];
  return recordings.length > 0 ? { spans, recordings } : undefined;
}
