import { type Cut, matchingSize } from "../kernels/matching.ts";
import { trieSize } from "../kernels/ngrams.ts";
import { arraysIn, workspaceFor } from "../workspace.ts";
import { copyUnits, type NumberedTexts } from "./tokens.ts";

/**
 * Gives each text's length in tokens, and then what `matchNgrams` does. Only so much of the result has a meaning, and
 * it is good until the next call.
 */
export function matchTexts(texts: readonly string[], cut: Cut, order: number): Int32Array {
  let size = 0;
  for (let which = 0; which < texts.length; which++) size += texts[which]!.length + 1;
  const { kernels, memory, at } = workspaceFor("counting", matchingSize(texts.length, size, texts[0]!.length, order));
  for (let which = 0, from = texts.length + order; which < texts.length; which++) {
    memory[which] = texts[which]!.length;
    from = copyUnits(texts[which]!, memory, from);
  }
  kernels.matchUnits(at(memory), texts.length, size, cut, order);
  return memory;
}

/** For n from 1 to `order`, the first text's n-grams that the others have, each at most as often as any one has it. */
export function matchNgrams({ values, lengths }: NumberedTexts, order: number): number[] {
  const size = lengths.reduce((sum, length) => sum + length + 1, 0);
  const workspace = workspaceFor("counting", size + lengths.length + order + trieSize(lengths[0]!, order));
  const take = arraysIn(workspace);
  const ownValues = take(Int32Array, size);
  const ownLengths = take(Int32Array, lengths.length);
  const matches = take(Int32Array, order);
  const trie = take(Int32Array, trieSize(lengths[0]!, order));
  ownValues.set(values.subarray(0, size));
  ownLengths.set(lengths);
  workspace.kernels.countMatches(
    workspace.at(ownValues),
    workspace.at(ownLengths),
    lengths.length,
    order,
    workspace.at(trie),
    workspace.at(matches),
  );
  return Array.from(matches);
}
