// Columns of the edit distance's table, 32 rows at a time (Myers, 1999). A library gives only the table's last cell,
// and the search for shifts lives on going on from the middle.
import { reusableMemory } from "@openstbench/core/internal";

/** Words, or characters, as integers from 0 up. */
export type Words = readonly number[];

/** A block of 32 rows is three integers: the rows where the cell below is one more, one less, and its top cell. */
const BLOCK = 3;

/** The table of a list of words against a reference. */
export type Table = {
  readonly rows: number;
  readonly blocks: number;
  /** The columns, side by side. The first is that of no words. */
  readonly cells: Int32Array;
  /** From here on `cells` has, by word and block, the rows of the reference that hold the word. */
  readonly matches: number;
};

/** A table with room for `columns`, laid in what `memory` gives. */
export function newTable(
  reference: Words,
  vocabulary: number,
  columns: number,
  memory: (integers: number) => Int32Array,
): Table {
  const rows = reference.length;
  const blocks = (rows >> 5) + 1;
  const matches = columns * blocks * BLOCK;
  const size = matches + vocabulary * blocks;
  const cells = memory(size).fill(0, matches, size);
  for (let row = 0; row < rows; row++) cells[matches + reference[row]! * blocks + (row >> 5)]! |= 1 << row;
  for (let block = 0; block < blocks; block++) {
    cells[block * BLOCK] = -1;
    cells[block * BLOCK + 1] = 0;
    cells[block * BLOCK + 2] = block * 32;
  }
  return { rows, blocks, matches, cells };
}

const carryMemory = reusableMemory();

/** Makes column `to` what column `from` is after the words from `start` up to `end`. The columns may be the same. */
export function advance(table: Table, from: number, words: Words, start: number, end: number, to: number): void {
  const { blocks, matches, cells } = table;
  // By word, how the top row of the block changes with it: bit 0 for one more, bit 1 for one less.
  const carries = carryMemory(end);
  for (let block = 0; block < blocks; block++) {
    const read = (from * blocks + block) * BLOCK;
    let up = cells[read]!;
    let down = cells[read + 1]!;
    let top = cells[read + 2]!;
    for (let at = start; at < end; at++) {
      const carry = block === 0 ? 1 : carries[at]!;
      const equal = cells[matches + words[at]! * blocks + block]!;
      const free = equal | (carry >> 1);
      const level = (((free & up) + up) ^ up) | free;
      const acrossUp = down | ~(level | up);
      const acrossDown = up & level;
      const loweredUp = (acrossUp << 1) | (carry & 1);
      up = (acrossDown << 1) | (carry >> 1) | ~(equal | down | loweredUp);
      down = loweredUp & (equal | down);
      top += (carry & 1) - (carry >> 1);
      carries[at] = (acrossUp >>> 31) | ((acrossDown >>> 31) << 1);
    }
    const written = (to * blocks + block) * BLOCK;
    cells[written] = up;
    cells[written + 1] = down;
    cells[written + 2] = top;
  }
}

function countOnes(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The distance between the words of `column` and the first `row` words of the reference. */
export function cellOf({ blocks, cells }: Table, column: number, row: number): number {
  const at = (column * blocks + (row >> 5)) * BLOCK;
  const above = ~(-1 << row);
  return cells[at + 2]! + countOnes(cells[at]! & above) - countOnes(cells[at + 1]! & above);
}

/**
 * The distance of a text from the column of its start and that of its end, which is in the table of the reversed lists
 * (Hirschberg, 1975). Anything over `most` is given as `most + 1`.
 */
export function joinedDistance(start: Table, startColumn: number, end: Table, endColumn: number, most: number): number {
  let least = most + 1;
  for (let row = 0; row <= start.rows; ) {
    const distance = cellOf(start, startColumn, row) + cellOf(end, endColumn, start.rows - row);
    if (distance < least) least = distance;
    // Each of the two cells falls by one a row at most, so the rows between cannot be lower.
    row += ((distance - least) >> 1) + 1;
  }
  return least;
}
