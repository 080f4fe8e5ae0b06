// The n-grams of the first text, which serves as its own trie: a node is `order` times the place where its n-gram
// first occurs, plus its depth, so the usual step is a look at the next token there. Only the other branches need a
// hash table, and each place adds at most one. `trie` holds its slots (place + 1, parent node), then three counts
// per node: its repeats, its matches so far, and its occurrences in the text being matched.
import { scattered, tableBits } from "./hashing.ts";
import { type Int, type Ints, imul } from "./machine.ts";

/** How many integers the trie of a text of `length` tokens takes. */
export function trieSize(length: Int, order: Int): Int {
  return (2 << tableBits(length)) + 3 * length * order;
}

/** The slot of the branch from `node` by `token`, or the empty one where it belongs. */
function branchSlot(values: Ints, trie: Ints, bits: Int, node: Int, depth: Int, token: Int): Int {
  let slot = (scattered((token + imul(node, 0x2f0b4c47)) | 0) >>> (32 - bits)) << 1;
  while (trie[slot] !== 0 && (trie[slot + 1] !== node || values[trie[slot]! - 1 + depth] !== token)) {
    slot = (slot + 2) & ((2 << bits) - 1);
  }
  return slot;
}

function fillTrie(values: Ints, length: Int, order: Int, trie: Ints): void {
  const bits = tableBits(length);
  const repeatsAt = 2 << bits;
  trie.fill(0, 0, trieSize(length, order));
  for (let start = 0; start < length; start++) {
    for (let depth = 0, place = length, node = -1; depth < order && start + depth < length; depth++) {
      const token = values[start + depth]!;
      if (values[place + depth] !== token) {
        const slot = branchSlot(values, trie, bits, node, depth, token);
        place = trie[slot]! - 1;
        if (place < 0) {
          trie[slot] = start + 1;
          trie[slot + 1] = node;
          break;
        }
      }
      node = place * order + depth;
      trie[repeatsAt + node] = trie[repeatsAt + node]! + 1;
    }
  }
}

/** Adds to `matches` what the text from `from` to `to` matches beyond what earlier texts did. */
function addMatches(values: Ints, length: Int, order: Int, trie: Ints, from: Int, to: Int, matches: Ints): void {
  const bits = tableBits(length);
  const repeatsAt = 2 << bits;
  const matchedAt = repeatsAt + length * order;
  const seenAt = matchedAt + length * order;
  if (from > length + 1) trie.fill(0, seenAt, seenAt + length * order);
  for (let start = from; start < to; start++) {
    for (let depth = 0, place = length, node = -1; depth < order && start + depth < to; depth++) {
      const token = values[start + depth]!;
      if (values[place + depth] !== token) place = trie[branchSlot(values, trie, bits, node, depth, token)]! - 1;
      if (place < 0) break;
      node = place * order + depth;
      const seenBefore = trie[seenAt + node]!;
      trie[seenAt + node] = seenBefore + 1;
      if (seenBefore > trie[repeatsAt + node]! || seenBefore < trie[matchedAt + node]!) continue;
      trie[matchedAt + node] = seenBefore + 1;
      matches[depth] = matches[depth]! + 1;
    }
  }
}

/**
 * Writes, for n from 1 to `order`, how many of the first text's n-grams the others have, each at most as often as any
 * one has it. The `texts` lie one after another in `values`, and each is followed by -1.
 */
export function countMatches(values: Ints, lengths: Ints, texts: Int, order: Int, trie: Ints, matches: Ints): void {
  const length = lengths[0]!;
  matches.fill(0, 0, order);
  fillTrie(values, length, order, trie);
  for (let which = 1, from = length + 1; which < texts; from += lengths[which++]! + 1) {
    addMatches(values, length, order, trie, from, from + lengths[which]!, matches);
  }
}
