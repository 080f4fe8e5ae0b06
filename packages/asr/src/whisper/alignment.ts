import { FRAME_RATE, FRAMES_PER_POSITION } from "./constants.ts";
import type { Model } from "./decoding.ts";
import type { Features } from "./network.ts";
import { logSumExp } from "./sampling.ts";
import { splitIntoWords, type TokenWord } from "./tokenizer.ts";

const MEDIAN_REACH = 3;

/** Times are seconds from the start of the window. */
export type AlignedWord = TokenWord & { start: number; end: number; probability: number };

export type WindowToAlign = {
  readonly features: Features;
  readonly frames: number;
  readonly startSequence: readonly number[];
  readonly language: string;
};

function softmax(scores: Float32Array): Float64Array {
  const total = logSumExp(scores);
  return new Float64Array(scores).map((score) => Math.exp(score - total));
}

/** Gives each column mean 0 and population deviation 1, in place. */
function standardiseColumns(rows: readonly Float64Array[]): void {
  for (let column = 0; column < rows[0]!.length; column++) {
    const mean = rows.reduce((sum, row) => sum + row[column]!, 0) / rows.length;
    const deviation = Math.sqrt(rows.reduce((sum, row) => sum + (row[column]! - mean) ** 2, 0) / rows.length);
    for (const row of rows) row[column] = deviation === 0 ? 0 : (row[column]! - mean) / deviation;
  }
}

/** The median of each value and its three neighbours on either side, reflected at the ends. */
function medianFilter(values: Float64Array): Float64Array {
  const last = values.length - 1;
  if (last < MEDIAN_REACH) return values;
  const around = new Float64Array(2 * MEDIAN_REACH + 1);
  return values.map((_, centre) => {
    for (let i = 0; i < around.length; i++) {
      const value = values[last - Math.abs(last - Math.abs(centre + i - MEDIAN_REACH))]!;
      let place = i;
      for (; place > 0 && around[place - 1]! > value; place--) around[place] = around[place - 1]!;
      around[place] = value;
    }
    return around[MEDIAN_REACH]!;
  });
}

/** The cost of pairing each token with each position: minus the heads' mean attention, sharpened and smoothed. */
function costsOf(scores: readonly (readonly Float32Array[])[], positions: number): Float64Array[] {
  const costs = scores[0]!.map(() => new Float64Array(positions));
  for (const head of scores) {
    const weights = head.map((row) => softmax(row.subarray(0, positions)));
    standardiseColumns(weights);
    for (const [token, row] of weights.map(medianFilter).entries()) {
      for (let position = 0; position < positions; position++)
        costs[token]![position]! -= row[position]! / scores.length;
    }
  }
  return costs;
}

/** Dynamic time warping: the column at which the cheapest path from corner to corner enters each row. */
function entryColumns(costs: readonly Float64Array[]): number[] {
  const columns = costs[0]!.length;
  // Row 0 and column 0 are a border. Totals are float32, as in the reference, since ties decide the path.
  const totals = [undefined, ...costs].map(() => new Float32Array(columns + 1).fill(Infinity));
  totals[0]![0] = 0;
  const stepInto = (row: number, column: number) => {
    const diagonal = totals[row - 1]![column - 1]!;
    const above = totals[row - 1]![column]!;
    const left = totals[row]![column - 1]!;
    if (diagonal < above && diagonal < left) return { up: 1, back: 1 };
    return above < diagonal && above < left ? { up: 1, back: 0 } : { up: 0, back: 1 };
  };
  for (let row = 1; row <= costs.length; row++) {
    for (let column = 1; column <= columns; column++) {
      const { up, back } = stepInto(row, column);
      totals[row]![column] = costs[row - 1]![column - 1]! + totals[row - up]![column - back]!;
    }
  }
  const entries = costs.map(() => 0);
  for (let row = costs.length, column = columns; row > 0 && column > 0; ) {
    entries[row - 1] = column - 1;
    const { up, back } = stepInto(row, column);
    row -= up;
    column -= back;
  }
  return entries;
}

/** Places the words of `text`, a window's tokens without timestamps, by where the decoder looks while reading them. */
export async function alignWords(
  { network, tokenizer }: Model,
  { features, frames, startSequence, language }: WindowToAlign,
  text: readonly number[],
): Promise<AlignedWord[]> {
  if (text.length === 0) return [];
  const { noTimestamps, end } = tokenizer.ids;
  const { logits, scores } = await network.attend(features, [...startSequence, noTimestamps, ...text, end]);
  const positions = Math.floor(frames / FRAMES_PER_POSITION);
  // Row k now belongs to the step that predicts token k.
  const entries = entryColumns(costsOf(scores, positions).slice(startSequence.length, -1));
  const timeOf = (token: number) => entries[token]! / (FRAME_RATE / FRAMES_PER_POSITION);
  const probabilities = text.map((token, index) => {
    const row = logits[startSequence.length + index]!.subarray(0, end);
    return Math.exp(row[token]! - logSumExp(row));
  });

  let next = 0;
  return splitIntoWords(tokenizer, [...text, end], language)
    .slice(0, -1)
    .map((word) => {
      const first = next;
      next += word.tokens.length;
      const probability = probabilities.slice(first, next).reduce((sum, value) => sum + value, 0) / word.tokens.length;
      return { ...word, start: timeOf(first), end: timeOf(next), probability };
    });
}
