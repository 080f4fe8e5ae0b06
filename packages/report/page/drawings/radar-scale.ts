import { quantile } from "../../src/numbers.ts";
import type { PlottedMetric } from "../view/plotted.ts";
import { tidy, withinNaturalEnds } from "./axes.tsx";

export type Scaling = "systems" | "samples";

export const SCALING_TEXT: Readonly<Record<Scaling, string>> = {
  systems: "spans the systems' scores and intervals, so small differences look large",
  samples: "spans the middle 90 % of the samples' own scores, and every system's",
};

/** A lone system has no range of its own. */
export const usualScaling = (systemCount: number): Scaling => (systemCount > 1 ? "systems" : "samples");

/** The round values at the centre and at the rim. */
export function axisEnds(metric: PlottedMetric, scaling: Scaling): [centre: number, rim: number] {
  const values = metric.drawn.flatMap((score) => (score ? [score.value, ...(score.interval ?? [])] : []));
  if (scaling === "samples") {
    const scored = metric.sampleScores.filter(({ length }) => length > 0);
    values.push(...scored.flatMap((sorted) => [quantile(sorted, 0.05), quantile(sorted, 0.95)]));
  }
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const isFlat = tidy(most) === tidy(least);
  const span = (isFlat ? 0 : most - least) || Math.abs(most) || 1;
  // Room on the worse side keeps the worst system off the centre, where its shape could not be seen.
  const room = scaling === "systems" || isFlat ? span / 4 : 0;
  const [low, high] = metric.better === "higher" ? [least - room, most] : [least, most + room];
  const step = 10 ** Math.floor(Math.log10(span / 2));
  const roundLow = tidy(Math.floor(tidy(low / step)) * step);
  const roundHigh = tidy(Math.ceil(tidy(high / step)) * step);
  const [from, end] = withinNaturalEnds([roundLow, roundHigh], [least, most]);
  // Where every score is 0, or the most that it can be, no room is left on one side.
  const [start, to] = from < end ? [from, end] : end > 0 ? [tidy(end - step), end] : [0, step];
  return metric.better === "higher" ? [start, to] : [to, start];
}
