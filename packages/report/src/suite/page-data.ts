import { groupedBy } from "@openstbench/core/internal";
import type { SuiteData } from "../page-types.ts";
import { frameOf, wholeScope } from "../scopes.ts";
import { distributionOf } from "../standings.ts";
import { withVerdicts } from "../verdicts.ts";
import { measuresOf } from "./measures.ts";
import { type SuiteRuns, systemsOf } from "./suite.ts";

/** The radar needs only the 5th and 95th percentiles. */
const QUANTILE_STEPS = 20;

export function suiteData(suite: SuiteRuns, measures = measuresOf(suite)): SuiteData {
  const { runs, aspects, unscored } = suite;
  const names = systemsOf(suite);
  return {
    names,
    aspects,
    unscored,
    sets: [...runs].map(([name, { result }]) => ({
      name,
      frame: frameOf(result),
      whole: wholeScope(withVerdicts(result)),
    })),
    measures: measures.map(({ result: _, ...measure }) => {
      const records = groupedBy(runs.get(measure.set)!.samples, ({ system }) => system);
      const distributions = names.map((name) =>
        distributionOf(records.get(name) ?? [], measure.metric, QUANTILE_STEPS),
      );
      return { ...measure, distributions };
    }),
  };
}
