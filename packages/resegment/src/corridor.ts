// Where the good paths of a table run. The best score through a cell is the best up to it plus the best from it on,
// and that is worked out for a few of the rows: between two of them a path can only go down and right.
import type { Band } from "./band.ts";
import { type BitRow, BitTable, type Measure, MOST_PER_PAIR, scoresOf } from "./bit-table.ts";

/** The ids of a table's tokens. */
export type Sides = { readonly rows: Int32Array; readonly columns: Int32Array };

type Search = Sides & { readonly measure: Measure; readonly checkpoints: readonly number[] };

/** How far from an even pace most outputs stay, as a share of their length. One that strays further only takes longer. */
const USUAL_DRIFT = 1 / 32;

/** The rows that are looked at, from the first to the last. */
function checkpointsOf(lastRow: number): number[] {
  const spacing = Math.ceil(Math.sqrt(lastRow) / 2);
  return Array.from({ length: Math.ceil(lastRow / spacing) + 1 }, (_, k) => Math.min(k * spacing, lastRow));
}

/** The score of a real path, and so no more than the best. */
function scoreNearDiagonal({ rows, columns, measure, checkpoints }: Search): number {
  const table = new BitTable(columns, measure);
  const columnAt = (row: number, drift: number) => Math.ceil(columns.length * Math.min(1, row / rows.length + drift));
  for (const [k, bottom] of checkpoints.entries()) {
    const top = checkpoints[k - 1] ?? 0;
    table.advance(rows.subarray(top, bottom), columnAt(top, -USUAL_DRIFT), columnAt(bottom, USUAL_DRIFT));
  }
  return scoresOf(table.row)(columns.length);
}

/**
 * The table of the two sides read backwards, at each checkpoint. It is exact on every path that scores `least` or more.
 * Cells that would fall short of that even if all that remains were equal are left out, as in Ukkonen (1985).
 */
function rowsFromTheEnd({ rows, columns, measure, checkpoints }: Search, least: number): BitRow[] {
  const [lastColumn, most] = [columns.length, MOST_PER_PAIR[measure]];
  const table = new BitTable(columns.slice().reverse(), measure);
  const kept: BitRow[] = [];
  let first = 0;
  for (let k = checkpoints.length - 1; k >= 0; k--) {
    const tokens = rows.slice(checkpoints[k], checkpoints[k + 1]).reverse();
    const [soFar, rowsLeft] = [scoresOf(table.row), checkpoints[k]! + tokens.length];
    while (soFar(first) + most * Math.min(rowsLeft, lastColumn - first) < least) first++;
    const pairsNeeded = Math.floor((least - soFar(lastColumn)) / most) - tokens.length;
    table.advance(tokens, first, lastColumn - Math.max(0, pairsNeeded));
    kept.push({ level: table.row.level.slice(), steep: table.row.steep.slice() });
  }
  return kept.reverse();
}

/** Holds every path that scores `least` or more. */
function bandOf({ rows, columns, measure, checkpoints }: Search, fromTheEnd: readonly BitRow[], least: number): Band {
  const lastColumn = columns.length;
  const band = { from: new Int32Array(rows.length + 1), to: new Int32Array(rows.length + 1) };
  const table = new BitTable(columns, measure);
  // Good paths crossed the last checkpoint from `first` on, with at most `mostSoFar`.
  let [first, mostSoFar, reach] = [0, 0, 0];
  for (const [k, bottom] of checkpoints.entries()) {
    const top = checkpoints[k - 1] ?? 0;
    const reversed = scoresOf(fromTheEnd[k]!);
    const after = (column: number) => reversed(lastColumn - column);
    const mostBefore = mostSoFar + (bottom - top) * MOST_PER_PAIR[measure];
    while (reach < lastColumn && mostBefore + after(reach + 1) >= least) reach++;
    table.advance(rows.subarray(top, bottom), first, reach);

    const before = scoresOf(table.row);
    const isGood = (column: number) => before(column) + after(column) >= least;
    const firstRow = k === 0 ? 0 : top + 1;
    band.from.fill(Math.max(0, first - 1), firstRow, bottom + 1);
    while (!isGood(first)) first++;
    let last = reach;
    while (!isGood(last)) last--;
    band.to.fill(last, firstRow, bottom + 1);
    mostSoFar = before(last);
  }
  return band;
}

/** The best score by a measure, and a band that holds every path whose score is at most `slack` below it. */
export function corridorOf({ rows, columns }: Sides, measure: Measure, slack: number) {
  const search = { rows, columns, measure, checkpoints: checkpointsOf(rows.length) };
  const fromTheEnd = rowsFromTheEnd(search, scoreNearDiagonal(search) - slack);
  const bestScore = scoresOf(fromTheEnd[0]!)(columns.length);
  return { bestScore, band: bandOf(search, fromTheEnd, bestScore - slack) };
}
