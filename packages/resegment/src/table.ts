import { InputError } from "@openstbench/core";

/** About 100,000 tokens a side, or ten hours of speech in one recording. */
const MAX_CELLS = 1e10;

export type Move = "diagonal" | "up" | "left";

/** A dynamic-programming table whose row 0 and column 0 stand for no tokens. Columns are the hypothesis's. */
export type Table<Row extends Float64Array | Int32Array> = {
  readonly lastRow: number;
  readonly firstRow: Row;
  firstColumn(i: number): number;
  /** Fills row `i` after column `from`, which is set, up to column `to`. */
  fill(i: number, above: Row, row: Row, from: number, to: number): void;
  /** Says where cell (i, j) of the best path came from. Called once a cell, from the end, while i, j > 0. */
  stepBack(i: number, j: number, above: Row, row: Row): Move;
};

/** Fills the whole table, and keeps every `size`-th row, and of each row every `size`-th cell. */
function tileEdges<Row extends Float64Array | Int32Array>(table: Table<Row>, size: number) {
  const { lastRow, firstRow } = table;
  const tilesAcross = Math.ceil(firstRow.length / size);
  const topEdges = [firstRow];
  const leftEdges = new Float64Array((lastRow + 1) * tilesAcross);
  let [above, row] = [firstRow.slice() as Row, firstRow.slice() as Row];
  for (let i = 1; i <= lastRow; i++) {
    row[0] = table.firstColumn(i);
    table.fill(i, above, row, 0, row.length - 1);
    for (let tile = 0; tile < tilesAcross; tile++) leftEdges[i * tilesAcross + tile] = row[tile * size]!;
    if (i % size === 0) topEdges.push(row.slice() as Row);
    [above, row] = [row, above];
  }
  return {
    rowAt: (top: number) => topEdges[top / size]!,
    cellAt: (i: number, left: number) => leftEdges[i * tilesAcross + left / size]!,
  };
}

/**
 * Walks the best path back from the last cell. A two-hour talk has half a billion cells, so only the edges of square
 * tiles are kept, and the tiles that the path crosses are filled again: the same path, in memory that grows as n^1.5.
 */
export function traceBack<Row extends Float64Array | Int32Array>(table: Table<Row>): void {
  const { lastRow, firstRow } = table;
  let [i, j] = [lastRow, firstRow.length - 1];
  if (i * j > MAX_CELLS) {
    const problem = `${j} tokens of output against ${i} of reference are too many to align`;
    throw new InputError({ problem, remedy: "Split the recording into parts of up to 100,000 tokens." });
  }
  if (i === 0 || j === 0) return;
  const size = Math.ceil(Math.sqrt(lastRow));
  const edges = tileEdges(table, size);
  const rows = [firstRow, ...Array.from({ length: size }, () => firstRow.slice() as Row)];
  while (i > 0 && j > 0) {
    const [top, left] = [i - 1 - ((i - 1) % size), j - 1 - ((j - 1) % size)];
    rows[0] = edges.rowAt(top);
    for (let row = top + 1; row <= i; row++) {
      rows[row - top]![left] = edges.cellAt(row, left);
      table.fill(row, rows[row - top - 1]!, rows[row - top]!, left, j);
    }
    while (i > top && j > left) {
      const move = table.stepBack(i, j, rows[i - top - 1]!, rows[i - top]!);
      if (move !== "left") i--;
      if (move !== "up") j--;
    }
  }
}

/** Numbers distinct strings from 0, so that tables compare integers. */
export class Vocabulary {
  readonly ids = new Map<string, number>();

  idOf(token: string): number {
    if (!this.ids.has(token)) this.ids.set(token, this.ids.size);
    return this.ids.get(token)!;
  }
}
