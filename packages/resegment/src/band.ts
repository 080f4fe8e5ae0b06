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
