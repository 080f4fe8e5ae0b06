import { own } from "../src/numbers.ts";
import type { PageData } from "../src/page-types.ts";
import { plottedMetric } from "../src/plotted.ts";
import { metricsInOrder } from "../src/score-table.ts";
import { oneLine } from "../src/terminal-text.ts";
import { withVerdicts } from "../src/verdicts.ts";
import { shownSystems } from "./drawings/ink.ts";
import type { Plots } from "./drawings/parts.ts";

/** One run, as its tables, charts and samples are made from it. */
export type RunView = Plots &
  Omit<PageData, "distributions"> & {
    /** A section's title, which in a suite's page names the set. */
    titled(title: string): string;
  };

/** A run's place in a suite: its set, and the systems of all sets. */
type Place = { readonly set: string; readonly allNames: readonly string[] };

export function runView({ distributions, ...data }: PageData, place?: Place): RunView {
  const result = withVerdicts(data.result);
  const names = result.systems.map(({ name }) => name);
  return {
    ...data,
    result,
    systems: shownSystems(names, place?.allNames),
    metrics: metricsInOrder(result).map(([id, info]) =>
      plottedMetric(result, names, { id, info, sampleScores: own(distributions, id)! }),
    ),
    titled: (title) => (place ? `${title} on ${oneLine(place.set)}` : title),
  };
}
