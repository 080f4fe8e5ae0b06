/** The words around a radar, and the room that they leave it. */
import type { PlottedMetric } from "../view/plotted.ts";
import { BOLD_WIDENING, textWidth, wrapped } from "./text-room.ts";

export type LabelLine = { readonly text: string; readonly kind: "aspect" | "metric" | "range" };

export type RadarLabels = {
  readonly radius: number;
  readonly centreX: number;
  /** By axis. */
  readonly labels: readonly (readonly LabelLine[])[];
  /** On a narrow screen, what the short labels leave unsaid. It stands under the radar. */
  readonly key: readonly LabelLine[];
};

/** From the rim to a label. */
export const LABEL_GAP = 11;

const [LEAST_RADIUS, MOST_RADIUS] = [50, 170];
const LABEL_WIDTH = 132;
/** Below this, labels of four lines would run into each other. */
const LEAST_WIDTH_FOR_FULL_LABELS = 490;

const linesOf = (text: string, kind: LabelLine["kind"], width: number) =>
  wrapped(text, width).map((line): LabelLine => ({ text: line, kind }));

/** Numbered where several axes are of one aspect. */
function shortName(axis: PlottedMetric, axes: readonly PlottedMetric[]): string {
  const namesakes = axes.filter(({ aspect }) => aspect === axis.aspect);
  return `${axis.aspect}${namesakes.length > 1 ? ` ${namesakes.indexOf(axis) + 1}` : ""}`;
}

/** `ranges` says, by axis, the values at the centre and the rim. */
export function radarLabels(axes: readonly PlottedMetric[], ranges: readonly string[], width: number): RadarLabels {
  const isShort = width < LEAST_WIDTH_FOR_FULL_LABELS && axes.every(({ aspect }) => aspect !== undefined);
  const labels = axes.map((axis, at): LabelLine[] => {
    if (isShort) return [{ text: shortName(axis, axes), kind: "aspect" }];
    const aspect = axis.aspect === undefined ? [] : [{ text: axis.aspect, kind: "aspect" } as const];
    return [
      ...aspect,
      ...linesOf(axis.title, "metric", Math.min(LABEL_WIDTH, width / 4)),
      { text: ranges[at]!, kind: "range" },
    ];
  });
  const key = axes.flatMap((axis, at) =>
    isShort ? linesOf(`${shortName(axis, axes)}: ${axis.title}, ${ranges[at]}`, "range", width - 8) : [],
  );
  const widestOf = (some: readonly LabelLine[][]) =>
    Math.max(...some.flat().map(({ text, kind }) => textWidth(text) * (kind === "aspect" ? BOLD_WIDENING : 1)));
  // Axes go clockwise from the top, so the first half has its labels on the right.
  const right = widestOf(labels.filter((_, at) => at > 0 && 2 * at < axes.length));
  const left = widestOf(labels.filter((_, at) => 2 * at > axes.length));
  const radius = Math.max(LEAST_RADIUS, Math.min(MOST_RADIUS, (width - left - right) / 2 - LABEL_GAP - 4));
  return { radius, centreX: (width + left - right) / 2, labels, key };
}
