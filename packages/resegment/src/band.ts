/**
 * The part of a table that is filled: in row i, the columns after `from[i]` up to `to[i]`, and column 0 where `from[i]`
 * is 0. Neither falls from one row to the next.
 */
export type Band = { readonly from: Int32Array; readonly to: Int32Array };

export function wholeBand(lastRow: number, lastColumn: number): Band {
  return { from: new Int32Array(lastRow + 1), to: new Int32Array(lastRow + 1).fill(lastColumn) };
}

export const cellsIn = ({ from, to }: Band): number => to.reduce((sum, last, i) => sum + last - from[i]!, 0);

export const covers = (outer: Band, inner: Band): boolean =>
  inner.from.every((from, i) => outer.from[i]! <= from && inner.to[i]! <= outer.to[i]!);

/** `band`, widened to hold `other` with `margin` columns to spare on each side. */
export function widened(band: Band, other: Band, margin: number): Band {
  const lastColumn = band.to.at(-1)!;
  return {
    from: band.from.map((from, i) => Math.max(0, Math.min(from, other.from[i]! - margin))),
    to: band.to.map((to, i) => Math.min(lastColumn, Math.max(to, other.to[i]! + margin))),
  };
}

/** Holds what strays from `path` as far as one band allows, and from there as far as the other does. */
export function compounded(first: Band, second: Band, path: readonly { i: number; j: number }[]): Band {
  const columns = first.to.at(-1)! + 1;
  // Where the path enters and leaves each column. It runs backwards, and stops short of row or column 0.
  const [topRows, bottomRows] = [new Int32Array(columns), new Int32Array(columns)];
  for (const { i, j } of path) {
    topRows[j] = i;
    bottomRows[j] ||= i;
  }
  const edge = (side: keyof Band, rows: Int32Array, outermost: (...columns: number[]) => number) => {
    const [one, other] = [first[side], second[side]];
    return one.map((j, i) => outermost(j, other[i]!, other[rows[j]!]!, one[rows[other[i]!]!]!));
  };
  return { from: edge("from", topRows, Math.min), to: edge("to", bottomRows, Math.max) };
}
