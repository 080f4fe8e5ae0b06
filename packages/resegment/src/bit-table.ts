// Two tables whose cells differ so little from their neighbours that 32 are filled at once, as bits.
import { countBits, WORD_BITS, wordsFor } from "./bits.ts";
import { MARKER } from "./vocabulary.ts";

/**
 * Both are scores to which gaps add nothing. `common` is the length of the longest common subsequence. `edits` gives 2
 * for an equal pair and 1 for any other, and so is the sum of the two lengths less the edit distance.
 */
export type Measure = "common" | "edits";

export const MOST_PER_PAIR: Readonly<Record<Measure, number>> = { common: 1, edits: 2 };

/** A token that fills this share of the columns keeps its bits. Those of a rarer one are quickly set when needed. */
const FREQUENT_SHARE = 1 / 512;

/** A row, by how each cell compares with the one to its left: the same, higher by 2, or with neither bit by 1. */
export type BitRow = { readonly level: Int32Array; readonly steep: Int32Array };

/** Crochemore et al. (2001). */
function advanceCommon(equal: Int32Array, level: Int32Array, fromWord: number, toWord: number): void {
  let carry = 0;
  for (let word = fromWord; word < toWord; word++) {
    const before = level[word]!;
    const matched = before & equal[word]!;
    const sum = (before + matched + carry) | 0;
    carry = (matched | (before & ~sum)) >>> 31;
    level[word] = sum | (before ^ matched);
  }
}

/** Myers (1999). `levelDown` and `steepDown` compare each cell with the one above it. */
function advanceEdits(equal: Int32Array, level: Int32Array, steep: Int32Array, fromWord: number, toWord: number): void {
  let levelCarry = 1;
  let steepCarry = 0;
  for (let word = fromWord; word < toWord; word++) {
    const wasLevel = level[word]!;
    const wasSteep = steep[word]!;
    const freeAcross = equal[word]! | wasSteep;
    const matched = equal[word]! | steepCarry;
    const freeDown = (((matched & wasLevel) + wasLevel) ^ wasLevel) | matched;
    const levelDown = wasSteep | ~(freeDown | wasLevel);
    const steepDown = wasLevel & freeDown;
    const levelToLeft = (levelDown << 1) | levelCarry;
    level[word] = (steepDown << 1) | steepCarry | ~(freeAcross | levelToLeft);
    steep[word] = levelToLeft & freeAcross;
    levelCarry = levelDown >>> 31;
    steepCarry = steepDown >>> 31;
  }
}

function flipBits(bits: Int32Array, places: readonly number[]): Int32Array {
  for (let i = 0; i < places.length; i++) bits[places[i]! >>> 5]! ^= 1 << places[i]!;
  return bits;
}

/** Gives the way to a row's score in any column. */
export function scoresOf({ level, steep }: BitRow): (column: number) => number {
  const riseIn = (word: number, mask: number) => countBits(~level[word]! & mask) + countBits((steep[word] ?? 0) & mask);
  const before = new Int32Array(level.length + 1);
  for (let word = 0; word < level.length; word++) before[word + 1] = before[word]! + riseIn(word, -1);
  return (column) => before[column >>> 5]! + (column % WORD_BITS === 0 ? 0 : riseIn(column >>> 5, ~(-1 << column)));
}

/** Holds one row, and moves it down the table. */
export class BitTable {
  readonly row: BitRow;
  private readonly measure: Measure;
  private readonly places = new Map<number, number[]>();
  private readonly frequent = new Map<number, Int32Array>();
  private readonly rare: Int32Array;

  constructor(columns: Int32Array, measure: Measure) {
    const words = wordsFor(columns.length);
    this.measure = measure;
    this.row = { level: new Int32Array(words).fill(-1), steep: new Int32Array(measure === "edits" ? words : 0) };
    this.rare = new Int32Array(words);
    columns.forEach((id, place) => {
      if (!this.places.has(id)) this.places.set(id, []);
      this.places.get(id)!.push(place);
    });
    for (const [id, places] of this.places) {
      if (places.length >= columns.length * FREQUENT_SHARE)
        this.frequent.set(id, flipBits(new Int32Array(words), places));
    }
  }

  /**
   * Goes down a row for each token, in at least the columns `from` to `to`. So long as neither falls from call to call,
   * each score there is that of a real path, and no less than that of any path that kept within those columns.
   */
  advance(tokens: Int32Array, from: number, to: number): void {
    const { level, steep } = this.row;
    const [fromWord, toWord] = [Math.max(0, from - 1) >>> 5, wordsFor(to)];
    for (const id of tokens) {
      // Such a row is the same as the one above it.
      if (id === MARKER || (this.measure === "common" && !this.places.has(id))) continue;
      const kept = this.frequent.get(id);
      const places = (kept === undefined && this.places.get(id)) || [];
      const equal = kept ?? flipBits(this.rare, places);
      if (this.measure === "edits") advanceEdits(equal, level, steep, fromWord, toWord);
      else advanceCommon(equal, level, fromWord, toWord);
      flipBits(this.rare, places);
    }
  }
}
