/** What every format shows, worked out once: which cell is best, which differs from the baseline, and the notes. */
import type { MetricInfo, Result, Score, Scores } from "@openstbench/core";
import { counted, groupedBy, reasonOf } from "@openstbench/core/internal";
import { decimalsOf, fixed, NO_VALUE, own, pText, signed } from "./numbers.ts";
import {
  type Cell,
  comparisonOf,
  groupName,
  isSignificant,
  type MetricRow,
  metricsInOrder,
  rankedValue,
  type ScoreTable,
  SIGNIFICANCE_LEVEL,
  skipsText,
  type Tables,
} from "./score-table.ts";

/** A table before its notes are numbered. */
type TableWithNoteTexts = Pick<ScoreTable, "kind" | "title" | "names"> & {
  readonly rows: readonly MetricRow<string>[];
};

type Entrant = { readonly name: string; readonly samples: number; readonly scores: Scores };

const BLANK: Cell<string> = { value: NO_VALUE, aside: "", best: false, significant: false, notes: [] };

const sentence = (text: string) => (/[.!?。]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);

function notesOn(score: Score, samples: number, decimals: number): string[] {
  const notes: string[] = [];
  if (score.value === null) {
    notes.push(`${score.failed ? "Could not run" : "No value"}: ${reasonOf(score.reason ?? "no reason was given")}`);
  }
  const skips = skipsText(score);
  if (skips !== "" || (score.value !== null && score.scored < samples)) {
    const accountedFor = Object.values(score.skipped).reduce((sum, count) => sum + count, score.scored);
    const total = Math.max(samples, accountedFor);
    const overAll = typeof score.valueOverAll === "number" ? fixed(score.valueOverAll, decimals) : undefined;
    notes.push(
      `${score.scored} of ${counted(total, "sample")} scored${skips && ` (skipped: ${skips})`}` +
        (overAll ? `; ${overAll} with missing outputs counted as empty` : ""),
    );
  }
  if (score.meanOverLanguages) notes.push(`Unweighted mean of the scores for ${score.meanOverLanguages.join(", ")}`);
  if (score.noInterval) notes.push(`No interval: ${score.noInterval}`);
  return notes.map(sentence);
}

/** Where missing outputs cannot be counted, a score needs this share of the fullest one's samples to be the best. */
const LEAST_COVERAGE = 0.95;

/** The scores to mark as best: none if there is nothing to choose between. */
function bestOf(scores: readonly (Score | undefined)[], { better }: MetricInfo): Score[] {
  const valued = scores.filter((score): score is Score => typeof score?.value === "number");
  const fullest = Math.max(...valued.map(({ scored }) => scored));
  const contenders = valued.filter(
    ({ valueOverAll, scored }) => typeof valueOverAll === "number" || scored >= LEAST_COVERAGE * fullest,
  );
  const values = contenders.map((score) => rankedValue(score)!);
  if (new Set(values).size < 2) return [];
  const best = better === "higher" ? Math.max(...values) : Math.min(...values);
  return contenders.filter((score) => rankedValue(score) === best);
}

function samplesText(entrants: readonly Entrant[]): string {
  const counts = entrants.map(({ samples }) => samples);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return `${least === most ? "" : `${least} to `}${counted(most, "sample")}`;
}

function entrantsByGroup(result: Result): Map<string, Entrant[]> {
  const entrants = result.systems.flatMap(({ name, groups }) => groups.map((group) => ({ ...group, name })));
  return groupedBy(entrants, ({ by }) => groupName(by));
}

function legendOf(result: Result, tables: readonly ScoreTable[]): Tables["legend"] {
  const cells = tables.filter(({ kind }) => kind !== "differences").flatMap(({ rows }) => rows.flatMap((r) => r.cells));
  const draws = result.resampling ? ` (${result.resampling.draws} draws, seed ${result.resampling.seed})` : "";
  const tested = result.comparisons.find(({ p }) => p !== null);
  const test = tested?.test === "randomization" ? "approximate randomisation" : "paired bootstrap";
  const countsMissing = result.systems.some(({ scores }) =>
    Object.values(scores).some((score) => "valueOverAll" in score),
  );
  const holm = tested?.pHolm === undefined ? "" : ", Holm-corrected";
  return {
    interval: cells.some(({ aside }) => aside) ? `95 % bootstrap interval${draws}` : undefined,
    best: cells.some(({ best }) => best)
      ? `best${countsMissing ? ", with missing outputs counted as empty" : ""}`
      : undefined,
    significant: tested && `differs from ${tested.baseline} at p < ${SIGNIFICANCE_LEVEL} (${test}${holm})`,
  };
}

function scoreTable(
  result: Result,
  kind: ScoreTable["kind"],
  title: string,
  entrants: readonly Entrant[],
): TableWithNoteTexts {
  const rows = metricsInOrder(result).map(([id, info]) => {
    const decimals = decimalsOf(result, id);
    const scores = entrants.map((entrant) => own(entrant.scores, id));
    // A lone system's groups are different test sets, so none of them is the best.
    const best = result.systems.length > 1 ? bestOf(scores, info) : [];
    const cells = entrants.map(({ name, samples }, index): Cell<string> => {
      const score = scores[index];
      if (score === undefined) return { ...BLANK, notes: ["Not measured."] };
      const comparison = kind === "scores" ? comparisonOf(result, id, name) : undefined;
      return {
        value: fixed(score.value, decimals),
        aside: score.interval ? `[${score.interval.map((end) => fixed(end, decimals)).join(", ")}]` : "",
        best: best.includes(score),
        significant: comparison !== undefined && isSignificant(comparison),
        notes: notesOn(score, samples, decimals),
      };
    });
    return { info, cells };
  });
  return { kind, title, names: entrants.map(({ name }) => name), rows };
}

function differenceCell(result: Result, id: string, { name, samples }: Entrant): Cell<string> {
  const comparison = comparisonOf(result, id, name);
  if (comparison === undefined) return BLANK;
  const notes = [];
  if (comparison.p === null && result.resampling?.draws !== 0) notes.push("Too few samples for a paired test.");
  if (comparison.samples < samples) notes.push(`On the ${counted(comparison.samples, "sample")} scored for both.`);
  return {
    value: signed(comparison.difference, decimalsOf(result, id)),
    aside: comparison.p === null ? "" : pText(comparison.pHolm ?? comparison.p),
    best: false,
    significant: isSignificant(comparison),
    notes,
  };
}

function differenceTables(result: Result): TableWithNoteTexts[] {
  const baseline = result.comparisons[0]?.baseline;
  if (baseline === undefined) return [];
  const others = result.systems.filter(({ name }) => name !== baseline);
  const rows = metricsInOrder(result)
    .filter(([id]) => result.comparisons.some(({ metric }) => metric === id))
    .map(([id, info]) => ({ info, cells: others.map((system) => differenceCell(result, id, system)) }));
  return [{ kind: "differences", title: `Difference from ${baseline}`, names: others.map(({ name }) => name), rows }];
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

function withNumberedNotes(table: TableWithNoteTexts, numberOf: (note: string) => number): ScoreTable {
  const valued = table.rows.flatMap(({ cells }) => cells).filter(({ value }) => value !== NO_VALUE);
  const remarks = valued[0]?.notes.filter((note) => valued.every(({ notes }) => notes.includes(note))) ?? [];
  const numbered = (cell: Cell<string>) => ({
    ...cell,
    notes: cell.notes.filter((note) => !remarks.includes(note)).map(numberOf),
  });
  return { ...table, remarks, rows: table.rows.map(({ info, cells }) => ({ info, cells: cells.map(numbered) })) };
}

export function tabulate(result: Result): Tables {
  if (result.systems.length === 0 || Object.keys(result.metrics).length === 0)
    return { tables: [], notes: [], legend: {} };
  const overall = scoreTable(result, "scores", `Scores on ${samplesText(result.systems)}`, result.systems);
  const numbers = new Map<string, number>();
  const tables = [overall, ...differenceTables(result), ...groupTables(result)].map((table) =>
    withNumberedNotes(table, (note) => numbers.get(note) ?? numbers.set(note, numbers.size + 1).size),
  );
  return { tables, notes: [...numbers.keys()], legend: legendOf(result, tables) };
}
