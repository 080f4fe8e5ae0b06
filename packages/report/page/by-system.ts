/** Charts of one metric, with a row per system. */
import { hasInterval, hasSampleScores, type PlottedMetric } from "../src/plotted.ts";
import { figure } from "./chart.ts";
import { choice } from "./dom.ts";
import { DISTRIBUTIONS, INTERVALS, type RowsChart } from "./drawings/by-system.ts";
import type { Plots } from "./drawings/parts.ts";
import { metricOptions } from "./labels.ts";

function rowsFigure(
  title: string,
  { systems, metrics }: Plots,
  fits: (metric: PlottedMetric) => boolean,
  kind: RowsChart,
) {
  if (!metrics.some(fits)) return undefined;
  const metric = choice("Metric", metricOptions(metrics.filter(fits)));
  return figure({
    title,
    controls: [metric.element],
    draw: (theme, width) => kind.draw(systems, metric.value, theme, width),
    caption: () => kind.caption(systems, metric.value),
  });
}

export const intervalFigure = (plots: Plots, fits = hasInterval) => rowsFigure("Intervals", plots, fits, INTERVALS);

export const distributionFigure = (plots: Plots) =>
  rowsFigure("Distribution over samples", plots, hasSampleScores, DISTRIBUTIONS);
