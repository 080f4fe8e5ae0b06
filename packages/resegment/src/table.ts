import { type Band, cellsIn } from "./band.ts";

/** Of the tiles' top edges, and again of their left ones: 64 MB each. */
const MOST_EDGE_CELLS = 8e6;

export type Move = "diagonal" | "up" | "left";

export type Cells = Float64Array | Int32Array;

/** The values of a cell and of the three that it can come from. */
export type Neighbours = {
  readonly here: number;
  readonly up: number;
  readonly left: number;
  readonly diagonal: number;
};

/** A dynamic-programming table whose row 0 and column 0 stand for no tokens. Columns are the hypothesis's. */
export type Table<Row extends Cells> = {
  readonly lastRow: number;
  readonly firstRow: Row;
  /** The value of a cell outside the band: worse than that of any path. */
  readonly unreachable: number;
  firstColumn(i: number): number;
  /** Fills row `i` after column `from`, which is set, up to column `to`. */
  fill(i: number, above: Row, row: Row, from: number, to: number): void;
  /** Says where cell (i, j) of the best path came from. Both are above 0. */
  stepBack(i: number, j: number, values: Neighbours): Move;
};

/** A cell of a path, with the move that led to it. */
export type Step = { readonly i: number; readonly j: number; readonly value: number; readonly move: Move };

/** The edges of the tiles in `size` rows: the row above them from column `from` on, and every `size`-th cell of each. */
type Strip = { readonly from: number; readonly topEdge: Cells; readonly leftEdges: Float64Array };

const placeOfLeftEdge = (strip: Strip, size: number, i: number, j: number) =>
  (j / size - Math.ceil(strip.from / size)) * size + ((i - 1) % size);

function fillStrips(table: Table<Cells>, { from, to }: Band, size: number): Strip[] {
  const { lastRow, firstRow, unreachable } = table;
  const strips: Strip[] = [];
  let [above, row] = [firstRow.slice(), firstRow.slice()];
  for (let top = 0; top < lastRow; top += size) {
    const bottom = Math.min(top + size, lastRow);
    const tilesAcross = Math.ceil((to[bottom]! - from[top]! + 1) / size);
    const topEdge = above.slice(from[top], to[top]! + 1);
    const strip = { from: from[top]!, topEdge, leftEdges: new Float64Array(tilesAcross * size) };
    for (let i = top + 1; i <= bottom; i++) {
      above.fill(unreachable, to[i - 1]! + 1, to[i]! + 1);
      row[from[i]!] = from[i] === 0 ? table.firstColumn(i) : unreachable;
      table.fill(i, above, row, from[i]!, to[i]!);
      for (let j = Math.ceil(from[i]! / size) * size; j <= to[i]!; j += size) {
        strip.leftEdges[placeOfLeftEdge(strip, size, i, j)] = row[j]!;
      }
      [above, row] = [row, above];
    }
    strips.push(strip);
  }
  return strips;
}

/** Gives the way to fill again the tile that holds a cell, as far as that cell. Each call overwrites the last one's. */
function tileFiller(table: Table<Cells>, band: Band, size: number) {
  const { firstRow, unreachable } = table;
  const strips = fillStrips(table, band, size);
  const tile = new Float64Array((size + 1) ** 2);
  let [above, row] = [firstRow.slice(), firstRow.slice()];
  return (bottom: number, right: number) => {
    const [top, left] = [bottom - 1 - ((bottom - 1) % size), right - 1 - ((right - 1) % size)];
    const strip = strips[top / size]!;
    for (let j = left; j <= right; j++) above[j] = strip.topEdge[j - strip.from] ?? unreachable;
    tile.set(above.subarray(left, right + 1));
    for (let i = top + 1; i <= bottom; i++) {
      const [from, to] = [Math.max(left, band.from[i]!), Math.min(right, band.to[i]!)];
      row.fill(unreachable, left, right + 1);
      if (from === left && from <= to) row[left] = strip.leftEdges[placeOfLeftEdge(strip, size, i, left)]!;
      if (from < to) table.fill(i, above, row, from, to);
      tile.set(row.subarray(left, right + 1), (i - top) * (size + 1));
      [above, row] = [row, above];
    }
    return { top, left, at: (i: number, j: number) => tile[(i - top) * (size + 1) + j - left]! };
  };
}

/**
 * The best path within a band, from the last cell back to row or column 0. A table may have billions of cells, so only
 * the edges of square tiles are kept, and the tiles that the path crosses are filled again.
 *
 * A band that holds the whole table's path gives that very path, ties and rounding included: the cells on it keep their
 * values, and the moves that lost there can only have got worse.
 */
export function bestPath(table: Table<Cells>, band: Band): Step[] {
  const path: Step[] = [];
  let [i, j] = [table.lastRow, table.firstRow.length - 1];
  if (i === 0 || j === 0) return path;
  const fillTile = tileFiller(table, band, Math.ceil(Math.max(Math.sqrt(i) / 2, cellsIn(band) / MOST_EDGE_CELLS)));
  while (i > 0 && j > 0) {
    const { top, left, at } = fillTile(i, j);
    while (i > top && j > left) {
      const here = at(i, j);
      const move = table.stepBack(i, j, { here, up: at(i - 1, j), left: at(i, j - 1), diagonal: at(i - 1, j - 1) });
      path.push({ i, j, value: here, move });
      if (move !== "left") i--;
      if (move !== "up") j--;
    }
  }
  return path;
}
