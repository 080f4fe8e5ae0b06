/** Each kind of chart with its menus. `prefix` keeps the choices for a suite's own charts apart from those for a set's. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type ChartOptions, type CurveRule, typedLimitsMs } from "../src/chart-options.ts";
import { oneLine } from "../src/terminal-text.ts";
import { useAddress } from "./address.tsx";
import { FigureCard } from "./chart.tsx";
import { Fold, Labelled, type Option, useChoice, useMetric } from "./controls.tsx";
import { alongTheTalkFigure } from "./drawings/along-the-talk.tsx";
import { distributionFigure, intervalsFigure } from "./drawings/by-system.tsx";
import { joinsAny } from "./drawings/curves.ts";
import type { Point } from "./drawings/parts.tsx";
import { LEAST_AXES, radarFigure } from "./drawings/radar.tsx";
import { type Scaling, usualScaling } from "./drawings/radar-scale.ts";
import type { TradeOffOffer } from "./drawings/run-charts.ts";
import { isLatency, type TradeOff, takesLimits, tradeOffFigure } from "./drawings/trade-off.tsx";
import { hasSampleScores, hasValue, type Plots, type PlottedMetric } from "./view/plotted.ts";
import type { RunView } from "./view/run-view.ts";
import type { ShownSystem } from "./view/systems.ts";

/** What the page was made with. */
export const UsualChartOptions = createContext<ChartOptions>({});

type Charted = { plots: Plots; prefix?: string };

/** With more, one shape is hard to follow through the others. */
const MOST_WITHOUT_HIGHLIGHT = 4;

const SCALINGS: readonly Option<Scaling>[] = [
  ["systems", "Systems' range", "systems"],
  ["samples", "Samples' range", "samples"],
];

export function RadarCard({ plots, prefix = "", usual }: Charted & { usual: readonly PlottedMetric[] }) {
  const { systems } = plots;
  const { all, go } = useAddress();
  const offered = plots.metrics.filter(hasValue);
  const named = offered.filter(({ key }) => all(`${prefix}axis`).includes(key));
  const axes = named.length >= LEAST_AXES ? named : usual;
  const scaling = useChoice(
    `${prefix}scale`,
    "Scale",
    SCALINGS.slice(usualScaling(systems.length) === "systems" ? 0 : 1),
  );
  const highlight = useChoice<ShownSystem | undefined>(`${prefix}highlight`, "Highlight", [
    ["", "None", undefined],
    ...(systems.length > MOST_WITHOUT_HIGHLIGHT ? systems.map((it) => [it.name, it.short, it] as const) : []),
  ]);
  const toggle = (metric: PlottedMetric) =>
    go({ [`${prefix}axis`]: offered.filter((it) => axes.includes(it) !== (it === metric)).map(({ key }) => key) });
  const boxes = () =>
    offered.map((metric) => (
      <label>
        <input
          type="checkbox"
          checked={axes.includes(metric)}
          disabled={axes.includes(metric) && axes.length <= LEAST_AXES}
          onChange={() => toggle(metric)}
        />
        {metric.label}
      </label>
    ));
  const figure = radarFigure({ systems, axes, scaling: scaling.value, highlighted: highlight.value }, offered);
  return (
    <FigureCard title="Profile" figure={figure}>
      {scaling.menu}
      {highlight.menu}
      <Fold name={`${prefix}axes`} class="boxes" summary="Axes" content={boxes} />
    </FigureCard>
  );
}

const CURVE_TEXTS: readonly (readonly [CurveRule, string])[] = [
  ["none", "Nothing"],
  ["at-sign", "Names like name@setting"],
  ["numbers", "Names that differ in a number"],
];

type TradeOffProps = Charted & { offer: TradeOffOffer; dotsOf?(axes: TradeOff): Point[] };

export function TradeOffCard({ plots: { systems }, prefix = "", offer, dotsOf }: TradeOffProps) {
  const { get, go } = useAddress();
  const usual = useContext(UsualChartOptions);
  const isOfLatency = offer.timings.some(isLatency);
  const up = useMetric(`${prefix}quality`, "Quality", offer.qualities, offer.usual.up);
  const across = useMetric(`${prefix}latency`, isOfLatency ? "Latency" : "Timing", offer.timings, offer.usual.across);
  const rules = CURVE_TEXTS.filter(([rule]) => rule === "none" || joinsAny(systems, rule));
  const curves = useChoice(
    "curves",
    "Join",
    rules.map(([rule, text]) => [rule, text, rule] as const),
    { usual: usual.curves ?? "at-sign" },
  );
  const typed = get("limits") ?? usual.latencyLimitsMs?.join(", ") ?? "";
  const latencyLimitsMs = typedLimitsMs(typed);
  const axes = { up: up.value, across: across.value };
  const limitsField = (id: string) => (
    <input
      id={id}
      type="text"
      size={10}
      placeholder="2000, 4000"
      value={typed}
      aria-invalid={latencyLimitsMs === undefined}
      onInput={(event) => go({ limits: event.currentTarget.value }, { replaces: true })}
    />
  );
  return (
    <FigureCard
      title={`Quality against ${isOfLatency ? "latency" : "timing"}`}
      figure={tradeOffFigure(systems, axes, { curves: curves.value, latencyLimitsMs }, dotsOf?.(axes))}
      hint={latencyLimitsMs ? undefined : "Give limits in whole milliseconds, 100 or more, as in 2000, 4000."}
    >
      {up.menu}
      {across.menu}
      {curves.menu}
      {takesLimits(across.value) && <Labelled label="Limits (ms)" control={limitsField} />}
    </FigureCard>
  );
}

export function IntervalsCard({ plots: { systems, metrics }, prefix = "" }: Charted) {
  const metric = useMetric(`${prefix}intervals`, "Metric", metrics.filter(hasValue));
  return (
    <FigureCard title="Intervals" figure={intervalsFigure(systems, metric.value)}>
      {metric.menu}
    </FigureCard>
  );
}

export function DistributionCard({ plots: { systems, metrics } }: Charted) {
  const metric = useMetric("distribution", "Metric", metrics.filter(hasSampleScores));
  return (
    <FigureCard title="Distribution over samples" figure={distributionFigure(systems, metric.value)}>
      {metric.menu}
    </FigureCard>
  );
}

type TalkProps = { view: RunView; spans: readonly PlottedMetric[]; recordings: readonly string[] };

export function AlongTheTalkCard({ view, spans, recordings }: TalkProps) {
  const recording = useChoice(
    "recording",
    "Recording",
    recordings.map((name) => [name, oneLine(name), name] as const),
  );
  const span = useMetric("span", "Span", spans);
  return (
    <FigureCard title="Ear-voice span along the talk" figure={alongTheTalkFigure(view, recording.value, span.value)}>
      {recording.menu}
      {span.menu}
    </FigureCard>
  );
}
