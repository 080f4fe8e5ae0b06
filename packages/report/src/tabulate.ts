/** What every format shows, worked out once: the tables, who wins, the notes and the legend. */
import type { Comparison, Result } from "@openstbench/core";
import {
  BY_SAMPLE,
  counted,
  groupedBy,
  hasVerdicts,
  isSignificant,
  SIGNIFICANCE_LEVEL,
} from "@openstbench/core/internal";
import { BLANK, differenceCell, scoreCell } from "./cells.ts";
import { decimalsOf, NO_VALUE, own } from "./numbers.ts";
import {
  type Cell,
  comparisonOf,
  groupName,
  type MetricRow,
  metricsInOrder,
  type ScoreTable,
  signaturesOf,
  type Tables,
} from "./score-table.ts";
import { bestOf, type Entrant, isRanked, rankText, verdictSentence, withVerdicts } from "./verdicts.ts";

/** A table before its notes are numbered. */
type TableWithNoteTexts = Pick<ScoreTable, "kind" | "title" | "names" | "verdicts"> & {
  readonly rows: readonly MetricRow<string>[];
};

/** With its tests against the baseline. */
type TestedEntrant = Entrant & { readonly comparisons?: readonly Comparison[] };

function samplesText(entrants: readonly Entrant[]): string {
  const counts = entrants.map(({ samples }) => samples);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return `${least === most ? "" : `${least} to `}${counted(most, "sample")}`;
}

function entrantsByGroup(result: Result): Map<string, TestedEntrant[]> {
  const entrants = result.systems.flatMap(({ name, groups }) => groups.map((group) => ({ ...group, name })));
  return groupedBy(entrants, ({ by }) => groupName(by));
}

function drawsText({ resampling, systems }: Result): string {
  if (resampling === undefined) return "";
  const { draws, seed, by = BY_SAMPLE } = resampling;
  const columns = systems[0]?.groups.flatMap((group) => Object.keys(group.by)) ?? [];
  const within = columns.some((it) => it.toLowerCase() === by.toLowerCase()) ? ", and by sample within one" : "";
  return ` (${draws} draws${by === BY_SAMPLE ? "" : ` by ${by}${within}`}, seed ${seed})`;
}

export function legendOf(result: Result, cells: readonly Cell<unknown>[]): Tables["legend"] {
  const tested = result.comparisons.find(({ p }) => p !== null);
  const test = tested?.test === "randomization" ? "approximate randomisation" : "paired bootstrap";
  const scores = result.systems.flatMap((system) => Object.values(system.scores));
  const counting = scores.some((score) => "valueOverAll" in score) ? ", with missing outputs counted as empty" : "";
  const holm = tested?.pHolm === undefined ? "" : ", Holm-corrected";
  const best = isRanked(result)
    ? `best, or not to be told from the best${counting}`
    : `best${counting}, by value alone`;
  const ifAny = (has: (cell: Cell<unknown>) => unknown, text: string) => (cells.some(has) ? text : undefined);
  return {
    interval: ifAny(({ asides }) => asides[0]?.startsWith("["), `95 % bootstrap interval${drawsText(result)}`),
    best: ifAny((cell) => cell.best, best),
    rank: ifAny(
      ({ ranked }) => ranked,
      "cluster, and range of ranks; each system of a cluster beats all of the later ones",
    ),
    significant: tested && `differs from ${tested.baseline} at p < ${SIGNIFICANCE_LEVEL} (${test}${holm})`,
    smallest:
      tested?.smallestDetectable === undefined ? undefined : "the smallest difference that this set could have shown",
  };
}

/** One metric's cell for each entrant. */
export function scoreCells(
  result: Result,
  id: string,
  entrants: readonly TestedEntrant[],
  decimals = decimalsOf(result, id),
): Cell<string>[] {
  const scores = entrants.map((entrant) => own(entrant.scores, id));
  // A lone system's groups are different test sets, so none of them is the best.
  const best = result.systems.length > 1 ? bestOf(result, scores, result.metrics[id]!) : [];
  const showsRanks = scores.filter((score) => score?.rank).length > 1;
  return entrants.map(({ name, samples, comparisons }, index) => {
    const score = scores[index];
    const comparison = comparisonOf(comparisons, id, name);
    const cell = scoreCell(result, score, samples, decimals);
    const rank = showsRanks ? score?.rank : undefined;
    return {
      ...cell,
      asides: rank ? [...cell.asides, rankText(rank)] : cell.asides,
      ranked: rank !== undefined,
      best: score !== undefined && best.includes(score),
      significant: comparison !== undefined && isSignificant(comparison),
    };
  });
}

function scoreTable(
  result: Result,
  kind: ScoreTable["kind"],
  title: string,
  entrants: readonly TestedEntrant[],
): TableWithNoteTexts {
  const rows = metricsInOrder(result).map(([id, info]) => ({ info, cells: scoreCells(result, id, entrants) }));
  const judged = kind === "scores" && result.systems.length > 1 && isRanked(result) ? metricsInOrder(result) : [];
  const verdicts = judged.flatMap(([id, info]) => verdictSentence(id, info, entrants) ?? []);
  return { kind, title, names: entrants.map(({ name }) => name), rows, verdicts };
}

function differenceTables(result: Result): TableWithNoteTexts[] {
  const baseline = result.systems.find(({ name }) => name === result.comparisons[0]?.baseline);
  if (baseline === undefined) return [];
  const others = result.systems.filter((system) => system !== baseline);
  const untested = result.resampling?.draws === 0 ? "no resamples were asked for" : "too few samples";
  const cellOf = (id: string, system: Entrant): Cell<string> => {
    const stored = comparisonOf(result.comparisons, id, system.name);
    if (stored === undefined) return BLANK;
    const comparison = stored.p === null && !hasVerdicts(result) ? { noTest: untested, ...stored } : stored;
    const isUneven = [baseline, system].some(({ scores }) => {
      const { incomplete, noRank, valueOverAll } = own(scores, id) ?? {};
      return incomplete || (noRank && noRank !== stored.noTest && valueOverAll !== undefined);
    });
    return differenceCell(comparison, system.samples, decimalsOf(result, id), isUneven);
  };
  const rows = metricsInOrder(result)
    .filter(([id]) => result.comparisons.some(({ metric }) => metric === id))
    .map(([id, info]) => ({ info, cells: others.map((system) => cellOf(id, system)) }));
  const names = others.map(({ name }) => name);
  return [{ kind: "differences", title: `Difference from ${baseline.name}`, names, rows, verdicts: [] }];
}

function groupTables(result: Result): TableWithNoteTexts[] {
  const groups = [...entrantsByGroup(result)];
  if (result.systems.length > 1 || groups.length === 0) {
    return groups.map(([name, entrants]) =>
      scoreTable(result, "groups", `${name}: ${samplesText(entrants)}`, entrants),
    );
  }
  const entrants = groups.map(([name, [only]]) => ({ ...only!, name: `${name} (n=${only!.samples})` }));
  return [scoreTable(result, "groups", "By group", entrants)];
}

function withRemarks(table: TableWithNoteTexts, numberOf: (note: string) => number): ScoreTable {
  const valued = table.rows.flatMap(({ cells }) => cells).filter(({ value }) => value !== NO_VALUE);
  const remarks = valued[0]?.notes.filter((note) => valued.every(({ notes }) => notes.includes(note))) ?? [];
  const numbered = (cell: Cell<string>) => ({
    ...cell,
    notes: cell.notes.filter((note) => !remarks.includes(note)).map(numberOf),
  });
  return { ...table, remarks, rows: table.rows.map(({ info, cells }) => ({ info, cells: cells.map(numbered) })) };
}

/** Notes are numbered through all the tables, so that each is said once. */
export function withNumberedNotes(given: readonly TableWithNoteTexts[]): Pick<Tables, "tables" | "notes"> {
  const numbers = new Map<string, number>();
  const numberOf = (note: string) => numbers.get(note) ?? numbers.set(note, numbers.size + 1).size;
  const tables = given.map((table) => withRemarks(table, numberOf));
  return { tables, notes: [...numbers.keys()] };
}

export function tabulate(given: Result): Tables {
  if (given.systems.length === 0 || Object.keys(given.metrics).length === 0)
    return { tables: [], notes: [], legend: {}, signatures: [] };
  const result = withVerdicts(given);
  const systems = result.systems.map((system) => ({ ...system, comparisons: result.comparisons }));
  const overall = scoreTable(result, "scores", `Scores on ${samplesText(systems)}`, systems);
  const { tables, notes } = withNumberedNotes([overall, ...differenceTables(result), ...groupTables(result)]);
  const cells = tables.flatMap(({ rows }) => rows.flatMap((row) => row.cells));
  return { tables, notes, legend: legendOf(result, cells), signatures: signaturesOf(result) };
}
