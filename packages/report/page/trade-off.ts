import { own } from "../src/numbers.ts";
import { hasValue, type PlottedMetric } from "../src/plotted.ts";
import { figure } from "./chart.ts";
import { choice } from "./dom.ts";
import type { ShownSystem } from "./drawings/ink.ts";
import type { Point } from "./drawings/parts.ts";
import { isLatency, type TradeOff, tradeOffCaption, tradeOffDrawing } from "./drawings/trade-off.ts";
import { metricOptions } from "./labels.ts";
import type { RunView } from "./run-view.ts";

const MOST_DOTS = 500;

const USUAL_LATENCIES = ["ear-voice-span", "long-yaal", "stream-laal", "laal", "al", "atd", "start-offset"];

type Offer = {
  readonly qualities: readonly PlottedMetric[];
  readonly timings: readonly PlottedMetric[];
  readonly usual: TradeOff;
  /** Samples to draw behind the systems. */
  readonly dotsOf?: (axes: TradeOff) => Point[];
};

export function tradeOffFigure(systems: readonly ShownSystem[], { qualities, timings, usual, dotsOf }: Offer) {
  const up = choice("Quality", metricOptions(qualities));
  const across = choice(timings.some(isLatency) ? "Latency" : "Timing", metricOptions(timings));
  up.select.selectedIndex = qualities.indexOf(usual.up);
  across.select.selectedIndex = timings.indexOf(usual.across);
  const axes = () => ({ up: up.value, across: across.value });
  return figure({
    title: timings.some(isLatency) ? "Quality against latency" : "Quality against timing",
    controls: [up.element, across.element],
    draw: (theme, width) => tradeOffDrawing(systems, { ...axes(), dots: dotsOf?.(axes()) }, theme, width),
    caption: () =>
      tradeOffCaption(systems, axes()) + (dotsOf ? ` Dots are samples, at most ${MOST_DOTS} of them.` : ""),
  });
}

function sampleDots({ samples }: RunView, { across, up }: TradeOff): Point[] {
  const points = samples.flatMap(({ keptAsWorst, outputs }): Point[] => {
    const [x, y] = [own(outputs[0]?.scores, across.id), own(outputs[0]?.scores, up.id)];
    return !keptAsWorst && typeof x === "number" && typeof y === "number" ? [[x, y]] : [];
  });
  return points.filter((_, index) => index % Math.ceil(points.length / MOST_DOTS) === 0);
}

export function runTradeOffFigure(run: RunView): HTMLElement | undefined {
  const qualities = run.metrics.filter((metric) => hasValue(metric) && metric.dimension !== "temporal");
  const timings = run.metrics.filter((metric) => hasValue(metric) && metric.dimension === "temporal");
  if (qualities.length === 0 || timings.length === 0) return undefined;
  const [preferred] = USUAL_LATENCIES.flatMap((id) => timings.filter((metric) => metric.id === id));
  const usual = { up: qualities[0]!, across: preferred ?? timings.find(isLatency) ?? timings[0]! };
  // A lone system is one point, so its samples are drawn behind it.
  const dotsOf = run.systems.length === 1 ? (axes: TradeOff) => sampleDots(run, axes) : undefined;
  return tradeOffFigure(run.systems, { qualities, timings, usual, dotsOf });
}
