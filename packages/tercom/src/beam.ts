const UNREACHABLE = 1 << 29;

export const isReachable = (distance: number) => distance < UNREACHABLE;

/** What an alignment does with a word that is not right. A right one has 0. */
export const SUBSTITUTED = 1;
export const UNPAIRED = 2;

/** Two texts as integers, which are equal where the words are, and the rules for aligning them. */
export type Comparison = {
  readonly hypothesis: readonly number[];
  readonly reference: readonly number[];
  /** How far from the diagonal to look. The distance can exceed the true one, and must, to give Tercom's score. */
  readonly beamWidth: number;
  /** Whether the words at these places may match, or replace each other. By default any two may. */
  readonly mayPair?: (inHypothesis: number, inReference: number) => boolean;
};

/** Which words are wrong under the cheapest alignment, and where each reference word falls in the hypothesis. */
export type Alignment = {
  readonly hypothesisWrong: Uint8Array;
  readonly referenceWrong: Uint8Array;
  /** How many hypothesis words have been passed once each number of reference words, from 0, is accounted for. */
  readonly passed: Int32Array;
};

/**
 * Word edit distance inside a band around the diagonal, for reorderings of one hypothesis. It keeps the cost from the
 * start to each cell and from each cell to the end, so a shift is priced by redoing only the rows that it changes.
 * A reordering, `words`, lists places in the hypothesis.
 */
export class Beam {
  readonly #hypothesis: readonly number[];
  readonly #reference: readonly number[];
  readonly #mayPair: Comparison["mayPair"];
  /** Row i has the columns from `#from[i]` up to `#to[i]`, and column j lies at `#offset[i] + j`. */
  readonly #from: number[] = [0];
  readonly #to: number[] = [0];
  readonly #offset: number[] = [0];
  /** The costs from the start, then those to the end, then two spare rows. */
  readonly #cells: Int32Array;
  readonly #size: number;

  constructor({ hypothesis, reference, beamWidth, mayPair }: Comparison) {
    this.#hypothesis = hypothesis;
    this.#reference = reference;
    this.#mayPair = mayPair;
    const columns = reference.length + 1;
    const slope = reference.length / hypothesis.length;
    const width = slope / 2 > beamWidth ? Math.ceil(slope / 2 + beamWidth) : beamWidth;
    this.#to[0] = columns;
    let size = columns;
    for (let row = 1; row <= hypothesis.length; row++) {
      const diagonal = Math.floor(row * slope);
      const from = Math.max(0, diagonal - width);
      const to = row === hypothesis.length ? columns : Math.min(columns, diagonal + width);
      this.#from.push(from);
      this.#to.push(to);
      this.#offset.push(size - from);
      size += to - from;
    }
    this.#size = size;
    this.#cells = new Int32Array(2 * size + 2 * columns);
    for (let column = 0; column < columns; column++) this.#cells[column] = column;
  }

  /** What pairing a word with the reference's at `place` costs: nothing if they match. */
  pairingCost(word: number, place: number): number {
    if (this.#mayPair !== undefined && !this.#mayPair(word, place)) return UNREACHABLE;
    return this.#hypothesis[word] === this.#reference[place] ? 0 : SUBSTITUTED;
  }

  /** The distance of `words`, whose first `unchanged` are as in the last call. */
  distance(words: readonly number[], unchanged: number): number {
    const offset = this.#offset;
    for (let row = unchanged + 1; row <= words.length; row++) {
      this.#stepForward(row, words[row - 1]!, offset[row - 1]!, offset[row]!);
    }
    return this.#cells[this.#size - 1]!;
  }

  /** Makes `distanceWith` ready for changes to `words`, which `distance` has just seen. */
  prepareChanges(words: readonly number[]): void {
    const lastRow = this.#size + this.#offset[words.length]!;
    const columns = this.#reference.length + 1;
    for (let column = this.#from[words.length]!; column < columns; column++) {
      this.#cells[lastRow + column] = columns - 1 - column;
    }
    for (let row = words.length - 1; row > 0; row--) this.#stepBack(row, words[row]!);
  }

  /** The distance if the words from `start` on were overwritten by `replacement`. */
  distanceWith(start: number, replacement: readonly number[]): number {
    const columns = this.#reference.length + 1;
    let current = this.#offset[start]!;
    for (let i = 0; i < replacement.length; i++) {
      const spare = 2 * this.#size + (i & 1) * columns;
      this.#stepForward(start + i + 1, replacement[i]!, current, spare);
      current = spare;
    }
    const row = start + replacement.length;
    const toEnd = this.#size + this.#offset[row]!;
    let least = UNREACHABLE;
    for (let column = this.#from[row]!; column < this.#to[row]!; column++) {
      least = Math.min(least, this.#cells[current + column]! + this.#cells[toEnd + column]!);
    }
    return least;
  }

  /** Walks back through what `distance` found. On a tie Tercom pairs two words, or else drops a hypothesis word. */
  align(words: readonly number[]): Alignment {
    const reference = this.#reference;
    const hypothesisWrong = new Uint8Array(words.length);
    const referenceWrong = new Uint8Array(reference.length);
    const passed = new Int32Array(reference.length + 1);
    for (let row = words.length, column = reference.length; row > 0 || column > 0; ) {
      const cost = this.#costTo(row, column);
      const wrong = row > 0 && column > 0 ? this.pairingCost(words[row - 1]!, column - 1) : UNREACHABLE;
      if (this.#costTo(row - 1, column - 1) + wrong === cost) {
        passed[column] = row;
        hypothesisWrong[--row] = wrong;
        referenceWrong[--column] = wrong;
      } else if (this.#costTo(row - 1, column) + 1 === cost) {
        hypothesisWrong[--row] = UNPAIRED;
      } else {
        passed[column] = row;
        referenceWrong[--column] = UNPAIRED;
      }
    }
    return { hypothesisWrong, referenceWrong, passed };
  }

  #costTo(row: number, column: number): number {
    const inBand = row >= 0 && column >= this.#from[row]! && column < this.#to[row]!;
    return inBand ? this.#cells[this.#offset[row]! + column]! : UNREACHABLE;
  }

  /** Fills `row` at offset `target` from the row above it at offset `source`. */
  #stepForward(row: number, word: number, source: number, target: number): void {
    const cells = this.#cells;
    const reference = this.#reference;
    const mayPair = this.#mayPair;
    const text = this.#hypothesis[word]!;
    const from = this.#from[row]!;
    const to = this.#to[row]!;
    const aboveTo = this.#to[row - 1]!;
    let diagonal = from > this.#from[row - 1]! && from <= aboveTo ? cells[source + from - 1]! : UNREACHABLE;
    let cost = UNREACHABLE;
    // No word of the reference comes before the first column.
    if (from === 0) {
      diagonal = cells[source]!;
      cost = diagonal + 1;
      cells[target] = cost;
    }
    for (let column = from || 1; column < to; column++) {
      const above = column < aboveTo ? cells[source + column]! : UNREACHABLE;
      // This is `pairingCost`, written out since nearly all the time goes here.
      let paired = reference[column - 1] === text ? diagonal : diagonal + 1;
      if (mayPair !== undefined && !mayPair(word, column - 1)) paired = UNREACHABLE;
      cost = Math.min(paired, Math.min(above, cost) + 1);
      cells[target + column] = cost;
      diagonal = above;
    }
  }

  /** Fills the costs to the end of `row` from those of the row below it. */
  #stepBack(row: number, word: number): void {
    const cells = this.#cells;
    const reference = this.#reference;
    const mayPair = this.#mayPair;
    const text = this.#hypothesis[word]!;
    const from = this.#from[row]!;
    const to = this.#to[row]!;
    const belowFrom = this.#from[row + 1]!;
    const source = this.#size + this.#offset[row + 1]!;
    const target = this.#size + this.#offset[row]!;
    let diagonal = to >= belowFrom && to < this.#to[row + 1]! ? cells[source + to]! : UNREACHABLE;
    let cost = UNREACHABLE;
    // No word of the reference comes after the last column.
    if (to > reference.length) {
      diagonal = cells[source + reference.length]!;
      cost = diagonal + 1;
      cells[target + reference.length] = cost;
    }
    for (let column = Math.min(to, reference.length) - 1; column >= from; column--) {
      const below = column >= belowFrom ? cells[source + column]! : UNREACHABLE;
      let paired = reference[column] === text ? diagonal : diagonal + 1;
      if (mayPair !== undefined && !mayPair(word, column)) paired = UNREACHABLE;
      cost = Math.min(paired, Math.min(below, cost) + 1);
      cells[target + column] = cost;
      diagonal = below;
    }
  }
}
