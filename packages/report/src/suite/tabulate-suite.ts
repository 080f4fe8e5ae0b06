/** A suite's one table. Every number and mark in it is read from a set's own result. */
import type { Result } from "@openstbench/core";
import { counted, groupedBy } from "@openstbench/core/internal";
import { BLANK } from "../cells.ts";
import { type Cell, type MetricRow, signaturesOf, type Tables } from "../score-table.ts";
import { legendOf, scoreCells, withNumberedNotes } from "../tabulate.ts";
import { isRanked, verdictSentence } from "../verdicts.ts";
import { type Measure, omissionsOf } from "./measures.ts";
import { type SuiteRuns, systemsOf } from "./suite.ts";

export const NOT_IN_SET = "Not run on this set.";

const ABSENT: Cell<string> = { ...BLANK, notes: [NOT_IN_SET] };

const systemIn = ({ systems }: Result, name: string) => systems.find((system) => system.name === name);

/** With no marks for the tests against a baseline, since each set may have another. */
function rowOf({ result, metric, info }: Measure, names: readonly string[]): MetricRow<string> {
  const cells = scoreCells(result, metric, result.systems);
  return { info, cells: names.map((name) => cells[result.systems.findIndex((it) => it.name === name)] ?? ABSENT) };
}

function verdictOn({ result, metric, info, set }: Measure, names: readonly string[]): string | undefined {
  if (names.length < 2 || !isRanked(result)) return undefined;
  const entrants = names.map((name) => systemIn(result, name) ?? { name, samples: 0, scores: {} });
  return verdictSentence(metric, { ...info, label: `${info.aspect} (${info.label} on ${set})` }, entrants);
}

const setsOf = (some: readonly { readonly set: string }[]) => [...new Set(some.map(({ set }) => set))].join(", ");

/** Sets may have been resampled differently, and a mark is then explained for each. */
function sharedLegend(measures: readonly Measure[], rows: readonly MetricRow<string>[]): Tables["legend"] {
  const legends = measures.map(({ set, result }, row) => ({ set, ...legendOf(result, rows[row]!.cells) }));
  const explain = (mark: "interval" | "best" | "rank") => {
    const wordings = [...groupedBy(legends, (legend) => legend[mark])].filter(([text]) => text !== undefined);
    return wordings.length > 1
      ? wordings.map(([text, some]) => `on ${setsOf(some)}: ${text}`).join("; ")
      : wordings[0]?.[0];
  };
  return { interval: explain("interval"), best: explain("best"), rank: explain("rank") };
}

function sharedSignatures(measures: readonly Measure[]): Tables["signatures"] {
  const all = measures.flatMap(({ set, metric, info, result }) =>
    signaturesOf({ ...result, metrics: { [metric]: info } }).map((entry) => ({ set, ...entry })),
  );
  return [...groupedBy(all, ({ label, signature }) => `${label}\n${signature}`).values()].map((same) => ({
    label: `${same[0]!.label} on ${setsOf(same)}`,
    signature: same[0]!.signature,
  }));
}

function sizesText({ runs }: SuiteRuns): string {
  const sizeOf = ({ systems }: Result) => counted(Math.max(0, ...systems.map(({ samples }) => samples)), "sample");
  return [...runs].map(([set, { result }]) => `${set} (${sizeOf(result)})`).join(", ");
}

export function tabulateSuite(suite: SuiteRuns, measures: readonly Measure[]): Tables {
  const names = systemsOf(suite);
  const rows = measures.map((measure) => rowOf(measure, names));
  const verdicts = measures.flatMap((measure) => verdictOn(measure, names) ?? []);
  const title = `Aspects of ${counted(names.length, "system")} on ${counted(suite.runs.size, "set")}`;
  const { tables, notes } = withNumberedNotes([{ kind: "aspects", title, names, rows, verdicts }]);
  const remarks = [`Sets: ${sizesText(suite)}.`, ...omissionsOf(suite, measures), ...tables[0]!.remarks];
  return {
    tables: [{ ...tables[0]!, remarks }],
    notes,
    legend: sharedLegend(measures, rows),
    signatures: sharedSignatures(measures),
  };
}
