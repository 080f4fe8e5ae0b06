// A detour through unrelated text can beat a path only where that scores little more than chance. This finds such places.
import type { Band } from "./band.ts";
import type { Step, Table } from "./table.ts";

const SAMPLES = 15;
const SAMPLE_TOKENS = 256;
/** Longer stretches than the samples score a few percent more by chance, and some passages more than others. */
const CHANCE_MARGIN = 1.15;

/** What a path through unrelated text gains at most for each row or column, from squares that lie away from `path`. */
export function chanceRate(table: Table<Float64Array>, path: readonly Step[]): number {
  const lastColumn = table.firstRow.length - 1;
  const side = Math.min(SAMPLE_TOKENS, table.lastRow, lastColumn);
  let [above, row] = [table.firstRow.slice(), table.firstRow.slice()];
  const scores = Array.from({ length: SAMPLES }, (_, sample) => {
    const at = (share: number) => path[Math.floor((share % 1) * path.length)]!;
    // Each sample is another distance from the path, so that a talk that repeats itself can spoil only a few.
    const [share, distance] = [(sample + 0.5) / SAMPLES, 0.25 + (0.5 * sample) / SAMPLES];
    const top = Math.min(at(share).i, table.lastRow - side);
    const left = Math.min(at(share + distance).j, lastColumn - side);
    above.fill(0, left, left + side + 1);
    row[left] = 0;
    for (let i = top + 1; i <= top + side; i++) {
      table.fill(i, above, row, left, left + side);
      [above, row] = [row, above];
    }
    return above[left + side]!;
  });
  const upperQuartile = scores.sort((a, b) => a - b)[Math.floor(SAMPLES * 0.75)]!;
  return (CHANCE_MARGIN * upperQuartile) / (2 * side);
}

/** A band with every rectangle between two cells of `path` over which it beats chance by less than `lead`. */
export function doubtfulBand(path: readonly Step[], rate: number, lead: number): Band {
  const cells = [...path, { i: 0, j: 0, value: 0 }].reverse();
  const { i: lastRow, j: lastColumn } = path[0]!;
  const overChance = Float64Array.from(cells, ({ i, j, value }) => value - rate * (i + j));
  const leastFrom = overChance.slice();
  for (let k = cells.length - 2; k >= 0; k--) leastFrom[k] = Math.min(leastFrom[k]!, leastFrom[k + 1]!);

  const [from, to] = [new Int32Array(lastRow + 1).fill(lastColumn), new Int32Array(lastRow + 1)];
  let end = 0;
  for (const [start, { i, j }] of cells.entries()) {
    // A rectangle that ends no later than the one before lies within it.
    if (end > start && !(leastFrom[end + 1]! < overChance[start]! + lead)) continue;
    end = Math.min(Math.max(end, start + 1), cells.length - 1);
    while (leastFrom[end + 1]! < overChance[start]! + lead) end++;
    const corner = cells[end]!;
    to[i] = corner.j;
    from[corner.i] = Math.min(from[corner.i]!, Math.max(0, j - 1));
  }
  for (let i = 1; i <= lastRow; i++) to[i] = Math.max(to[i]!, to[i - 1]!);
  for (let i = lastRow - 1; i >= 0; i--) from[i] = Math.min(from[i]!, from[i + 1]!);
  return { from, to };
}
