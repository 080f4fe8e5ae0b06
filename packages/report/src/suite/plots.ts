import { groupedBy } from "@openstbench/core/internal";
import type { SuitePlots } from "../page-types.ts";
import { plottedMetric } from "../plotted.ts";
import { distributionOf } from "../standings.ts";
import type { Measure } from "./measures.ts";
import { type SuiteRuns, systemsOf } from "./suite.ts";

/** The radar needs only the 5th and 95th percentiles. */
const QUANTILE_STEPS = 20;

export function suitePlots(suite: SuiteRuns, measures: readonly Measure[]): SuitePlots {
  const names = systemsOf(suite);
  const metrics = measures.map(({ set, metric: id, info, result }) => {
    const records = groupedBy(suite.runs.get(set)!.samples, ({ system }) => system);
    const sampleScores = names.map((name) => distributionOf(records.get(name) ?? [], id, QUANTILE_STEPS));
    return plottedMetric(result, names, { id, info, sampleScores });
  });
  return { names, metrics };
}
