/** Which of a suite's measures its charts show. Each function takes those that have a value, in the table's order. */

import { ASPECTS } from "../../src/suite/aspects.ts";
import type { PlottedMetric } from "../view/plotted.ts";
import { LEAST_AXES } from "./radar.tsx";
import type { TradeOff } from "./trade-off.tsx";

/** The first measure of each aspect; or all, where that makes too few axes; or none, where there are still too few. */
export function suiteAxes(metrics: readonly PlottedMetric[]): readonly PlottedMetric[] | undefined {
  const firsts = metrics.filter((metric) => metrics.find(({ aspect }) => aspect === metric.aspect) === metric);
  return [firsts, metrics].find(({ length }) => length >= LEAST_AXES);
}

/** Each latency against the quality that says most of it: translation, on the same set, of the most systems. */
export function suiteTradeOffs(metrics: readonly PlottedMetric[]): TradeOff[] {
  const isLag = ({ aspect }: PlottedMetric) => aspect === ASPECTS.latency.label;
  return metrics.filter(isLag).flatMap((across) => {
    const shared = ({ drawn }: PlottedMetric) => drawn.filter((score, at) => score && across.drawn[at]).length;
    const fit = ({ dimension, set }: PlottedMetric) =>
      2 * Number(dimension === "translation") + Number(set === across.set);
    const [up] = metrics
      .filter((metric) => !isLag(metric) && shared(metric) > 0)
      .sort((a, b) => fit(b) - fit(a) || shared(b) - shared(a));
    return up ? [{ across, up }] : [];
  });
}
