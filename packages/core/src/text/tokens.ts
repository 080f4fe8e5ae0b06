import { cutWords } from "../kernels/cutters.ts";
import { tokenTableBits } from "../kernels/numbering.ts";
import { arraysIn, workspaceFor } from "../workspace.ts";
import { reusableMemory } from "./reusable-memory.ts";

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

export const cutAtWhitespace: Cutter = (units, from, to, bounds) => cutWords(units, from, to, bounds, false);

/** The result lies outside the workspace, where matching would overwrite it. */
const valueMemory = reusableMemory();

/** Numbers the tokens of `texts` without making a string of any. The result is good until the next call. */
export function numberTokens(texts: readonly string[], cut: Cutter): NumberedTexts {
  let size = 0;
  for (let which = 0; which < texts.length; which++) size += texts[which]!.length + 1;
  const bits = tokenTableBits(size);
  const workspace = workspaceFor("counting", (2 << bits) + 4 * size);
  const take = arraysIn(workspace);
  const table = take(Int32Array, 2 << bits).fill(0);
  const units = take(Int32Array, size);
  const bounds = take(Int32Array, 2 * size);
  const numbers = take(Int32Array, size);
  const lengths: number[] = [];
  for (let which = 0, from = 0, written = 0; which < texts.length; which++) {
    const text = texts[which]!;
    const to = copyUnits(text, units, from);
    const count = cut(units, from, to, bounds);
    workspace.kernels.numberByPlace(
      workspace.at(units),
      workspace.at(bounds),
      count,
      workspace.at(table),
      bits,
      workspace.at(numbers),
      written,
    );
    written += count;
    numbers[written++] = -1;
    lengths.push(count);
    from = to;
  }
  const values = valueMemory(size);
  values.set(numbers);
  return { values, lengths };
}

/** Writes the UTF-16 units of `text` from `from` on, and gives where they end. */
export function copyUnits(text: string, units: Int32Array, from: number): number {
  const { length } = text;
  for (let at = 0; at < length; at++) units[from + at] = text.charCodeAt(at);
  return from + length;
}
