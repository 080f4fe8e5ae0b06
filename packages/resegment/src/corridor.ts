// Where the good paths of a table run. The best score through a cell is the best up to it plus the best from it on,
// and that is worked out for a few of the rows: between two of them a path can only go down and right.
import type { Band } from "./band.ts";
import { type BitRow, BitTable, type Measure, MOST_PER_PAIR, scoresOf } from "./bit-table.ts";

/** The ids of a table's tokens. */
export type Sides = { readonly rows: Int32Array; readonly columns: Int32Array };

export type Corridors = {
  readonly bestScore: number;
  /** A band that holds every path whose score is at most `slack` below the best. */
  within(slack: number): Band;
};

/** The rows that are looked at, from the first to the last. */
function checkpointsOf(lastRow: number): number[] {
  const spacing = Math.ceil(Math.sqrt(lastRow) / 2);
  return Array.from({ length: Math.ceil(lastRow / spacing) + 1 }, (_, k) => Math.min(k * spacing, lastRow));
}

/** The table of the two sides read backwards, at each checkpoint. */
function rowsFromTheEnd({ rows, columns }: Sides, measure: Measure, checkpoints: readonly number[]): BitRow[] {
  const table = new BitTable(columns.slice().reverse(), measure);
  const kept: BitRow[] = [];
  for (let k = checkpoints.length - 1; k >= 0; k--) {
    table.advance(rows.slice(checkpoints[k], checkpoints[k + 1]).reverse(), 0, columns.length);
    kept.push({ level: table.row.level.slice(), steep: table.row.steep.slice() });
  }
  return kept.reverse();
}

export function corridorsOf(sides: Sides, measure: Measure): Corridors {
  const { rows, columns } = sides;
  const lastColumn = columns.length;
  const checkpoints = checkpointsOf(rows.length);
  const fromTheEnd = rowsFromTheEnd(sides, measure, checkpoints);
  const bestScore = scoresOf(fromTheEnd[0]!)(lastColumn);

  function within(slack: number): Band {
    const least = bestScore - slack;
    const band = { from: new Int32Array(rows.length + 1), to: new Int32Array(rows.length + 1) };
    const table = new BitTable(columns, measure);
    // Good paths crossed the last checkpoint from `first` to `last`, with at most `mostSoFar`.
    let [first, last, mostSoFar, reach] = [0, 0, 0, 0];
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
      last = reach;
      while (!isGood(last)) last--;
      band.to.fill(last, firstRow, bottom + 1);
      mostSoFar = before(last);
    }
    return band;
  }
  return { bestScore, within };
}
