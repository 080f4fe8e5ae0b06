// Columns of the edit distance's table, 32 rows at a time (Myers, 1999). A library gives only the table's last cell,
// and the search for shifts lives on going on from the middle.

/** A block of 32 rows is three integers: the rows where the cell below is one more, one less, and its top cell. */
const BLOCK = 3;

/** The table of a list of words against a reference. Words are integers from 0 up. */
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
  reference: readonly number[],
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

/** Makes column `to` what column `from` is after one more word. They may be the same. */
export function advance({ blocks, matches, cells }: Table, from: number, word: number, to: number): void {
  let carriedUp = 1;
  let carriedDown = 0;
  for (let block = 0; block < blocks; block++) {
    const read = (from * blocks + block) * BLOCK;
    const written = (to * blocks + block) * BLOCK;
    const up = cells[read]!;
    const down = cells[read + 1]!;
    const equal = cells[matches + word * blocks + block]!;
    const free = equal | carriedDown;
    const level = (((free & up) + up) ^ up) | free;
    const acrossUp = down | ~(level | up);
    const acrossDown = up & level;
    const loweredUp = (acrossUp << 1) | carriedUp;
    cells[written] = (acrossDown << 1) | carriedDown | ~(equal | down | loweredUp);
    cells[written + 1] = loweredUp & (equal | down);
    cells[written + 2] = cells[read + 2]! + carriedUp - carriedDown;
    carriedUp = acrossUp >>> 31;
    carriedDown = acrossDown >>> 31;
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
