// What a list of words is like after a move, without making that list.
import { reusableMemory } from "@openstbench/core/internal";
import { advance, cellOf, joinedDistance, newTable, type Table, type Words } from "./columns.ts";

/** The words from `start` to `middle` change places with those from `middle` to `end`. */
export type Move = { readonly start: number; readonly middle: number; readonly end: number };

export function wordAfter({ start, middle, end }: Move, words: Words, at: number): number {
  if (at < start || at >= end) return words[at]!;
  const from = at + middle - start;
  return words[from < end ? from : from - (end - start)]!;
}

const forwardMemory = reusableMemory();
const backwardMemory = reusableMemory();

/**
 * The words and the reference, read from one end. A run that moves towards the start is one that moves onwards in the
 * other reading. With n words, columns 0 to n are those of the first so many words, column n + k is that of the words
 * which a run of k has passed so far, and the last is spare.
 */
export class Reading {
  private readonly table: Table;
  private words: Words = [];
  /** By a run's length: its start, how far its column has come, and the least distance of the words without it. */
  private readonly runs: ({ readonly start: number; end: number; readonly without: number } | undefined)[] = [];

  constructor(
    reference: Words,
    vocabulary: number,
    wordCount: number,
    private readonly isBackward: boolean,
  ) {
    const [inOrder, memory] = isBackward ? [reference.toReversed(), backwardMemory] : [reference, forwardMemory];
    this.table = newTable(inOrder, vocabulary, 2 * wordCount + 2, memory);
  }

  /** Takes up these words, and gives their distance. */
  read(words: Words): number {
    this.words = this.isBackward ? words.toReversed() : words;
    this.runs.length = 0;
    for (let at = 0; at < words.length; at++) advance(this.table, at, this.words, at, at + 1, at + 1);
    return cellOf(this.table, words.length, this.table.rows);
  }

  /**
   * The distance once the run of `length` at `start` has moved on so as to end at `end`, or anything over `most` if it
   * is over that. The moves of one run share their work if `end` rises from call to call, as it must.
   */
  distanceAfter(start: number, length: number, end: number, opposite: Reading, most: number): number {
    const { table, words } = this;
    const middle = start + length;
    let run = this.runs[length];
    if (run?.start !== start) {
      const without = joinedDistance(table, start, opposite.table, words.length - middle, most + 1 + length);
      run = this.runs[length] = { start, end: middle, without };
    }
    // Putting the run back anywhere saves one edit for each of its words at most.
    if (run.without - length > most) return most + 1;

    const passed = words.length + length;
    advance(table, run.end === middle ? start : passed, words, run.end, end, passed);
    run.end = end;
    const spare = 2 * words.length + 1;
    advance(table, passed, words, start, middle, spare);
    return joinedDistance(table, spare, opposite.table, words.length - end, most);
  }
}
