import { GOLDEN_RATIO, reusableMemory, tableBits } from "./hash-tables.ts";
import { isWhitespace } from "./whitespace.ts";

/** A BLEU tokenizer that is not built in. `signature` names it in scores; whitespace inside a token divides it. */
export type Tokenizer = { readonly name: string; readonly signature: string; tokenize(text: string): string[] };

/** A tokenizer that can be named in a signature before its dictionary is read. */
export type LazyTokenizer = Omit<Tokenizer, "tokenize"> & { load(): Promise<Tokenizer> };

/**
 * Several texts as integers from 0 up, which are equal exactly where the tokens are. They lie one after another in
 * `values`, and each is followed by -1.
 */
export type NumberedTexts = { readonly values: Int32Array; readonly lengths: readonly number[] };

/** Finds the tokens among `units` from `from` up to `to`. Writes each one's start and end, and gives their number. */
export type Cutter = (units: Int32Array, from: number, to: number, bounds: Int32Array) => number;

/** Records a token after `count` others, and gives the new count. */
export function addToken(bounds: Int32Array, count: number, start: number, end: number): number {
  bounds[2 * count] = start;
  bounds[2 * count + 1] = end;
  return count + 1;
}

export const cutAtWhitespace: Cutter = (units, from, to, bounds) => {
  let count = 0;
  for (let at = from; at < to; at++) {
    const start = at;
    while (at < to && !isWhitespace(units[at]!)) at++;
    if (at > start) count = addToken(bounds, count, start, at);
  }
  return count;
};

const unitMemory = reusableMemory();
const boundMemory = reusableMemory();
const valueMemory = reusableMemory();
const tableMemory = reusableMemory();

/** Where the token from `start` to `end` first occurred. A slot of `table` is that place + 1, then the length. */
function firstPlace(units: Int32Array, start: number, end: number, table: Int32Array, bits: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ units[at]!, GOLDEN_RATIO);
  for (let slot = (hash >>> (32 - bits)) << 1; ; slot = (slot + 2) & ((2 << bits) - 1)) {
    const place = table[slot]! - 1;
    if (place < 0) {
      table[slot] = start + 1;
      table[slot + 1] = end - start;
      return start;
    }
    if (table[slot + 1] !== end - start) continue;
    let same = 0;
    while (start + same < end && units[place + same] === units[start + same]) same++;
    if (start + same === end) return place;
  }
}

/** Numbers the tokens of `texts` without making a string of any. The result is good until the next call. */
export function numberTokens(texts: readonly string[], cut: Cutter): NumberedTexts {
  let size = 0;
  for (let which = 0; which < texts.length; which++) size += texts[which]!.length + 1;
  // There are more slots than characters, so the table cannot fill up.
  const bits = tableBits(size >> 1);
  const table = tableMemory(2 << bits).fill(0, 0, 2 << bits);
  const units = unitMemory(size);
  const bounds = boundMemory(2 * size);
  const values = valueMemory(size);
  const lengths: number[] = [];
  for (let which = 0, from = 0, written = 0; which < texts.length; which++) {
    const text = texts[which]!;
    const to = copyUnits(text, units, from);
    const count = cut(units, from, to, bounds);
    for (let i = 0; i < count; i++)
      values[written++] = firstPlace(units, bounds[2 * i]!, bounds[2 * i + 1]!, table, bits);
    values[written++] = -1;
    lengths.push(count);
    from = to;
  }
  return { values, lengths };
}

function copyUnits(text: string, units: Int32Array, from: number): number {
  const { length } = text;
  for (let at = 0; at < length; at++) units[from + at] = text.charCodeAt(at);
  return from + length;
}
