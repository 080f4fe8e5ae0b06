import { quantile } from "../src/numbers.ts";
import { type Drawing, figure, systemLegend, textWidth } from "./chart.ts";
import { metrics, type PageMetric, systemNames, verdictCaveat } from "./data.ts";
import { choice, el } from "./dom.ts";
import { INKS, systemColor, systemSymbol, type Theme } from "./theme.ts";

type Scaling = "systems" | "samples";

const LEAST_AXES = 3;
const USUAL_AXES = 9;

/** Shown first where a dimension has more metrics than the radar has room for. */
// biome-ignore format: one line per dimension.
const PREFERRED = [
  "bleu", "comet", "asr-bleu", "chrf++", "chrf",
  "utmos", "wer", "speaker-wavlm", "emotion-similarity", "event-map",
  "long-yaal", "stream-laal", "laal", "start-offset", "atd", "slc-0.2", "rtf",
];

const SCALING_TEXT: Readonly<Record<Scaling, string>> = {
  systems: "spans the systems' scores and intervals, so small differences look large",
  samples: "spans the middle 90 % of the samples' own scores, and every system's",
};

/** Takes from the dimensions in turn. */
function usualAxes(candidates: readonly PageMetric[]): Set<PageMetric> {
  const preference = ({ id }: PageMetric) => (PREFERRED.includes(id) ? PREFERRED.indexOf(id) : PREFERRED.length);
  const ordered = candidates.toSorted((a, b) => preference(a) - preference(b));
  const turn = (metric: PageMetric) =>
    ordered.filter(({ dimension }) => dimension === metric.dimension).indexOf(metric);
  return new Set(ordered.toSorted((a, b) => turn(a) - turn(b)).slice(0, USUAL_AXES));
}

/** The round values at the centre and at the rim. */
function axisEnds(metric: PageMetric, scaling: Scaling): [centre: number, rim: number] {
  const values = metric.drawn.flatMap((score) => [score!.value!, ...(score!.interval ?? [])]);
  if (scaling === "samples") {
    const scored = metric.sampleScores.filter(({ length }) => length > 0);
    values.push(...scored.flatMap((sorted) => [quantile(sorted, 0.05), quantile(sorted, 0.95)]));
  }
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = most - least || Math.abs(most) || 1;
  // Room on the worse side keeps the worst system off the centre, where its shape could not be seen.
  const room = scaling === "systems" || most === least ? span / 4 : 0;
  const [low, high] = metric.better === "higher" ? [least - room, most] : [least, most + room];
  const step = 10 ** Math.floor(Math.log10(span / 2));
  const tidy = (value: number) => Number(value.toPrecision(10));
  const from = Math.max(tidy(Math.floor(low / step) * step), least >= 0 ? 0 : -Infinity);
  const to = Math.max(tidy(Math.ceil(high / step) * step), tidy(from + step));
  return metric.better === "higher" ? [from, to] : [to, from];
}

function radarDrawing(axes: readonly PageMetric[], scaling: Scaling, theme: Theme, width: number): Drawing {
  const { text, muted, rule } = INKS[theme];
  const ends = axes.map((metric) => axisEnds(metric, scaling));
  const names = axes.map(({ title }, axis) => `${title}\n${ends[axis]!.join(" → ")}`);
  const labelWidth = Math.max(...names.flatMap((name) => name.split("\n")).map(textWidth));
  const radius = Math.max(50, Math.min(135, width / 2 - labelWidth - 15));
  const legend = systemLegend(theme, width);
  const data = systemNames.map((name, system) => ({
    name,
    value: ends.map(([centre, rim], axis) => (axes[axis]!.drawn[system]!.value! - centre) / (rim - centre)),
    symbol: systemSymbol(system),
    symbolSize: 7,
    itemStyle: { color: systemColor(system, theme) },
    lineStyle: { width: 2 },
    areaStyle: { opacity: systemNames.length > 4 ? 0 : 0.08 },
  }));
  const radar = {
    indicator: names.map((name) => ({ name, min: 0, max: 1 })),
    center: [width / 2, radius + 46],
    radius,
    clockwise: true,
    axisNameGap: 13,
    axisName: { color: text, fontSize: 12, lineHeight: 15 },
    axisLine: { lineStyle: { color: muted, opacity: 0.45 } },
    splitLine: { lineStyle: { color: rule } },
    splitArea: { show: false },
  };
  return {
    height: 2 * radius + 92 + legend.height,
    option: { legend: legend.option, radar, series: [{ type: "radar", silent: true, data }] },
  };
}

export function radarFigure(): HTMLElement | undefined {
  // A missing score has no place on an axis: at the centre it would read as the worst.
  const candidates = metrics.filter(({ drawn }) => drawn.every(Boolean));
  if (candidates.length < LEAST_AXES) return undefined;
  const isScored = ({ scores }: PageMetric) => scores.some((score) => typeof score?.value === "number");
  const leftOut = metrics.filter((metric) => isScored(metric) && !candidates.includes(metric));
  const usual = usualAxes(candidates);
  const boxes = candidates.map((metric) => el("input", { type: "checkbox", checked: usual.has(metric) }));
  const chosen = () => candidates.filter((_, index) => boxes[index]!.checked);
  const keepEnough = () => {
    for (const box of boxes) box.disabled = box.checked && chosen().length <= LEAST_AXES;
  };
  const list = el("div", {}, ...boxes.map((box, index) => el("label", {}, box, candidates[index]!.label)));
  list.addEventListener("change", keepEnough);
  keepEnough();

  const scalings = [
    ["Systems' range", "systems"],
    ["Samples' range", "samples"],
  ] as const;
  const scaling = choice<Scaling>("Scale", systemNames.length > 1 ? scalings : scalings.slice(1));
  return figure({
    title: "Profile",
    controls: [scaling.element, el("details", { class: "axes" }, el("summary", {}, "Axes"), list)],
    draw: (theme, width) => radarDrawing(chosen(), scaling.value, theme, width),
    caption: () =>
      "Outward is better: axes marked ↓ are turned round. Each is linear between the values shown (centre → rim), " +
      `and ${SCALING_TEXT[scaling.value]}.` +
      verdictCaveat(chosen()) +
      (leftOut.length > 0
        ? ` Left out, since a system has no full score: ${leftOut.map((m) => m.label).join(", ")}.`
        : ""),
  });
}
