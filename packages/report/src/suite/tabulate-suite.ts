/** A suite's one table. Every number and mark in it is read from a set's own result. */
import type { Result } from "@openstbench/core";
import { counted, groupedBy } from "@openstbench/core/internal";
import { BLANK } from "../cells.ts";
import { NO_VALUE } from "../numbers.ts";
import { type MetricRow, signaturesOf, type Tables } from "../score-table.ts";
import { legendOf, scoreCells, withNumberedNotes } from "../tabulate.ts";
import { isRanked, verdictSentence } from "../verdicts.ts";
import { type Measure, omissionsOf } from "./measures.ts";
import { type SuiteRuns, systemsOf } from "./suite.ts";

/** A system that never gives a field is of another kind, which a reader of the table wants in those words. */
const KINDS = [
  [/the sample has no trace\.?$/, "Does not stream."],
  [/the sample has no target_audio\.?$/, "Gives no speech."],
  [/the sample has no hypothesis\.?$/, "Gives no text."],
  [/this metric is for text output\.?$/, "Streams speech, and this metric is for text."],
] as const;

const plainly = (note: string) => KINDS.find(([reason]) => reason.test(note))?.[1] ?? note;

const warningOn = ({ warnings }: Result, name: string, wanted: string) =>
  warnings.find(({ code, system }) => code === wanted && system === name);

/** Why a set's result lacks a system. */
export const absenceOf = (result: Result, name: string): string =>
  warningOn(result, name, "system-unfinished") ? "Did not finish this set." : "Not run on this set.";

/** With no marks for the tests against a baseline, since each set may have another. */
function rowOf({ result, aspect, metric, info }: Measure, names: readonly string[]): MetricRow<string> {
  const cells = scoreCells(result, metric, result.systems);
  const cellOf = (name: string) => {
    const cell = cells[result.systems.findIndex((system) => system.name === name)] ?? {
      ...BLANK,
      notes: [absenceOf(result, name)],
    };
    // Gaps are common here, and the first note says why there is no value.
    if (cell.value === NO_VALUE) return { ...cell, notes: cell.notes.slice(0, 1).map(plainly) };
    const degenerate = aspect === "latency" && warningOn(result, name, "degenerate-policy");
    return degenerate ? { ...cell, notes: [...cell.notes, degenerate.message] } : cell;
  };
  return { info, cells: names.map(cellOf) };
}

function verdictOn({ result, aspect, set, metric, info }: Measure, all: readonly Measure[], names: readonly string[]) {
  if (names.length < 2 || !isRanked(result)) return undefined;
  const isAlone = all.filter((other) => other.aspect === aspect && other.set === set).length === 1;
  const label = `${info.aspect} on ${set}${isAlone ? "" : `, by ${info.label}`}`;
  const entrants = names.map(
    (name) => result.systems.find((it) => it.name === name) ?? { name, samples: 0, scores: {} },
  );
  return verdictSentence(metric, { ...info, label }, entrants);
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
  const sizeOf = ({ systems }: Result) => Math.max(0, ...systems.map(({ samples }) => samples));
  return [...runs].map(([set, { result }]) => `${sizeOf(result)} in ${set}`).join(", ");
}

export function tabulateSuite(suite: SuiteRuns, measures: readonly Measure[]): Tables {
  const names = systemsOf(suite);
  const rows = measures.map((measure) => rowOf(measure, names));
  const verdicts = measures.flatMap((measure) => verdictOn(measure, measures, names) ?? []);
  const title = `Aspects of ${counted(names.length, "system")} on ${counted(suite.runs.size, "set")}`;
  const { tables, notes } = withNumberedNotes([{ kind: "aspects", title, names, rows, verdicts }]);
  const remarks = [`Samples: ${sizesText(suite)}.`, ...omissionsOf(suite, measures), ...tables[0]!.remarks];
  return {
    tables: [{ ...tables[0]!, remarks }],
    notes,
    legend: sharedLegend(measures, rows),
    signatures: sharedSignatures(measures),
  };
}
