import type { PlottedMetric } from "../src/plotted.ts";
import { figure } from "./chart.ts";
import { choice, el } from "./dom.ts";
import type { ShownSystem } from "./drawings/ink.ts";
import type { Plots } from "./drawings/parts.ts";
import { LEAST_AXES, radarCaption, radarDrawing } from "./drawings/radar.ts";
import { type Scaling, usualScaling } from "./drawings/radar-scale.ts";

const USUAL_AXES = 9;

/** With more, one shape is hard to follow through the others. */
const MOST_WITHOUT_HIGHLIGHT = 4;

/** Shown first where a dimension has more metrics than the radar has room for. */
// biome-ignore format: one line per dimension.
const PREFERRED = [
  "bleu", "comet", "asr-bleu", "chrf++", "chrf",
  "utmos", "wer", "speaker-wavlm", "emotion-similarity", "event-map",
  "long-yaal", "stream-laal", "laal", "start-offset", "atd", "slc-0.2", "rtf",
];

/** Takes from the dimensions in turn. */
function usualAxes(candidates: readonly PlottedMetric[]): PlottedMetric[] {
  const preference = ({ id }: PlottedMetric) => (PREFERRED.includes(id) ? PREFERRED.indexOf(id) : PREFERRED.length);
  const ordered = candidates.toSorted((a, b) => preference(a) - preference(b));
  const turn = (metric: PlottedMetric) =>
    ordered.filter(({ dimension }) => dimension === metric.dimension).indexOf(metric);
  return ordered.toSorted((a, b) => turn(a) - turn(b)).slice(0, USUAL_AXES);
}

/** A radar with a choice among `plots.metrics`, of which `usual` are shown first. `remark` ends the caption. */
export function radarFigure(
  { systems, metrics }: Plots,
  usual: readonly PlottedMetric[],
  remark: (axes: readonly PlottedMetric[]) => string,
): HTMLElement {
  const boxes = metrics.map((metric) => el("input", { type: "checkbox", checked: usual.includes(metric) }));
  const chosen = () => metrics.filter((_, index) => boxes[index]!.checked);
  const keepEnough = () => {
    for (const box of boxes) box.disabled = box.checked && chosen().length <= LEAST_AXES;
  };
  const list = el("div", {}, ...boxes.map((box, index) => el("label", {}, box, metrics[index]!.label)));
  list.addEventListener("change", keepEnough);
  keepEnough();

  const scalings = [
    ["Systems' range", "systems"],
    ["Samples' range", "samples"],
  ] as const;
  const scaling = choice<Scaling>("Scale", usualScaling(systems.length) === "systems" ? scalings : scalings.slice(1));
  const named = systems.length > MOST_WITHOUT_HIGHLIGHT ? systems.map((system) => [system.label, system] as const) : [];
  const highlight = choice<ShownSystem | undefined>("Highlight", [["None", undefined], ...named]);
  const radar = () => ({ systems, axes: chosen(), scaling: scaling.value, highlighted: highlight.value });
  return figure({
    title: "Profile",
    controls: [scaling.element, highlight.element, el("details", { class: "axes" }, el("summary", {}, "Axes"), list)],
    draw: (theme, width) => radarDrawing(radar(), theme, width),
    caption: () => radarCaption(radar()) + remark(chosen()),
  });
}

/** The radar of one run, over the metrics that every system has. */
export function runRadarFigure({ systems, metrics }: Plots): HTMLElement | undefined {
  const candidates = metrics.filter(({ drawn }) => drawn.every(Boolean));
  if (candidates.length < LEAST_AXES) return undefined;
  const isScored = ({ scores }: PlottedMetric) => scores.some((score) => typeof score?.value === "number");
  const leftOut = metrics
    .filter((metric) => isScored(metric) && !candidates.includes(metric))
    .map(({ label }) => label);
  const remark = leftOut.length > 0 ? ` Left out, since a system has no full score: ${leftOut.join(", ")}.` : "";
  return radarFigure({ systems, metrics: candidates }, usualAxes(candidates), () => remark);
}
