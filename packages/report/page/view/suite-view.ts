import { narrowed } from "../../src/narrowed.ts";
import type { SuiteData } from "../../src/page-types.ts";
import type { Tables } from "../../src/score-table.ts";
import { tabulateSuite } from "../../src/suite/tabulate-suite.ts";
import { type Plots, plottedMetric } from "./plotted.ts";
import type { ShownSystem } from "./systems.ts";

/** The metrics are the rows of the table, in its order. */
export type SuiteView = Plots & { readonly tables: Tables };

export function suiteView(data: SuiteData, systems: readonly ShownSystem[]): SuiteView {
  const { sets, aspects, unscored } = data;
  const names = systems.map(({ name }) => name);
  const runs = new Map(
    sets.map(({ name, frame, whole }) => [name, { result: narrowed(frame, whole, names), samples: [] }]),
  );
  const measures = data.measures.map((measure) => ({ ...measure, result: runs.get(measure.set)!.result }));
  const metrics = measures.map(({ set, metric: id, info, result, distributions }) => {
    const { frame, whole } = sets.find(({ name }) => name === set)!;
    return plottedMetric(result, systems, {
      id,
      info,
      isHeadline: true,
      sampleScores: systems.map(({ look }) => distributions[look]!),
      frame,
      scope: whole,
    });
  });
  return { systems, metrics, tables: tabulateSuite({ runs, systems: names, aspects, unscored }, measures) };
}
