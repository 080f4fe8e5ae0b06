import { GOLDEN_RATIO, reusableMemory, tableBits } from "./hash-tables.ts";
import type { NumberedTexts } from "./tokens.ts";

/**
 * The n-grams of the first text, which serves as its own trie: a node is `order` times the place where its n-gram
 * first occurs, plus its depth, so the usual step is a look at the next token there. Only the other branches need a
 * hash table, and each place adds at most one. `memory` holds its slots (place + 1, parent node), then three counts
 * per node: its repeats, its matches so far, and its occurrences in the text being matched.
 */
type Trie = {
  readonly values: Int32Array;
  readonly length: number;
  readonly order: number;
  readonly bits: number;
  readonly memory: Int32Array;
};

/** The slot of the branch from `node` by `token`, or the empty one where it belongs. */
function branchSlot({ values, bits, memory }: Trie, node: number, depth: number, token: number): number {
  let slot = (Math.imul((token + Math.imul(node, 0x2f0b4c47)) | 0, GOLDEN_RATIO) >>> (32 - bits)) << 1;
  while (memory[slot] !== 0 && (memory[slot + 1] !== node || values[memory[slot]! - 1 + depth] !== token)) {
    slot = (slot + 2) & ((2 << bits) - 1);
  }
  return slot;
}

function fillTrie(trie: Trie): void {
  const { values, length, order, bits, memory } = trie;
  for (let start = 0; start < length; start++) {
    for (let depth = 0, place = length, node = -1; depth < order && start + depth < length; depth++) {
      const token = values[start + depth]!;
      if (values[place + depth] !== token) {
        const slot = branchSlot(trie, node, depth, token);
        place = memory[slot]! - 1;
        if (place < 0) {
          memory[slot] = start + 1;
          memory[slot + 1] = node;
          break;
        }
      }
      node = place * order + depth;
      memory[(2 << bits) + node]!++;
    }
  }
}

/** Adds to `matches` what the text from `from` to `to` matches beyond what earlier texts did. */
function addMatches(trie: Trie, from: number, to: number, matches: number[]): void {
  const { values, length, order, bits, memory } = trie;
  const repeatsAt = 2 << bits;
  const matchedAt = repeatsAt + length * order;
  const seenAt = matchedAt + length * order;
  if (from > length + 1) memory.fill(0, seenAt, seenAt + length * order);
  for (let start = from; start < to; start++) {
    for (let depth = 0, place = length, node = -1; depth < order && start + depth < to; depth++) {
      const token = values[start + depth]!;
      if (values[place + depth] !== token) place = memory[branchSlot(trie, node, depth, token)]! - 1;
      if (place < 0) break;
      node = place * order + depth;
      const seenBefore = memory[seenAt + node]!++;
      if (seenBefore > memory[repeatsAt + node]! || seenBefore < memory[matchedAt + node]!) continue;
      memory[matchedAt + node]!++;
      matches[depth]!++;
    }
  }
}

const trieMemory = reusableMemory();

/** For n from 1 to `order`, the first text's n-grams that the others have, each at most as often as any one has it. */
export function matchNgrams({ values, lengths }: NumberedTexts, order: number): number[] {
  const length = lengths[0]!;
  const bits = tableBits(length);
  const size = (2 << bits) + 3 * length * order;
  const trie = { values, length, order, bits, memory: trieMemory(size).fill(0, 0, size) };
  fillTrie(trie);
  const matches: number[] = [];
  for (let n = 0; n < order; n++) matches.push(0);
  for (let which = 1, from = length + 1; which < lengths.length; from += lengths[which++]! + 1) {
    addMatches(trie, from, from + lengths[which]!, matches);
  }
  return matches;
}
