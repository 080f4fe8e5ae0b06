import { CSV_COLUMNS, csvFields, csvText } from "../csv.ts";
import { type FormatResultOptions, formatWith } from "../format-result.ts";
import { own } from "../numbers.ts";
import { comparisonOf } from "../score-table.ts";
import { ASPECT_NAMES } from "./aspects.ts";
import { type Measure, measuresOf } from "./measures.ts";
import { type SuiteRuns, systemsOf } from "./suite.ts";
import { absenceOf, tabulateSuite } from "./tabulate-suite.ts";

/** A row per measure and system, gaps included. */
function suiteCsv(measures: readonly Measure[], names: readonly string[]): string {
  const rows = measures.flatMap(({ aspect, set, metric, result }) =>
    names.map((name) => {
      const system = result.systems.find((it) => it.name === name);
      const score = own(system?.scores, metric);
      if (system === undefined || score === undefined)
        return { aspect, set, system: name, metric, reason: absenceOf(result, name) };
      const comparison = comparisonOf(result.comparisons, metric, name);
      return {
        aspect,
        set,
        ...csvFields(result, { system: name, samples: system.samples, metric, score, comparison }),
      };
    }),
  );
  return csvText(["aspect", "set", ...CSV_COLUMNS.filter((column) => column !== "group")], rows);
}

function suiteJson(suite: SuiteRuns, measures: readonly Measure[]) {
  const sourcesOf = (name: string) =>
    measures.filter(({ aspect }) => aspect === name).map(({ set, metric }) => ({ set, metric }));
  return {
    sets: Object.fromEntries([...suite.runs].map(([set, { result }]) => [set, result])),
    aspects: Object.fromEntries(ASPECT_NAMES.map((name) => [name, sourcesOf(name)])),
    unscored: suite.unscored,
    // An object puts names that look like numbers first.
    order: { sets: [...suite.runs.keys()], systems: systemsOf(suite) },
  };
}

/** The table of systems by aspects, as text that ends in a line feed. `json` holds each set's whole result. */
export function formatSuite(suite: SuiteRuns, options: FormatResultOptions = {}): string {
  const measures = measuresOf(suite);
  return formatWith("formatSuite", options, {
    tables: () => tabulateSuite(suite, measures),
    json: () => suiteJson(suite, measures),
    csv: () => suiteCsv(measures, systemsOf(suite)),
  });
}
