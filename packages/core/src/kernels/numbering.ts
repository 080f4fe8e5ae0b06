// Gives tokens numbers that are equal exactly where the tokens are, without making a string of any.
import { isWhitespace } from "./characters.ts";
import { scattered, tableBits } from "./hashing.ts";
import type { Int, Ints } from "./machine.ts";

/** For the table of texts that take `size` integers. It has more slots than they have characters, so it cannot fill up. */
export function tokenTableBits(size: Int): Int {
  return tableBits(size >> 1);
}

/** Where the token from `start` to `end` first occurred. A slot of `table` is that place + 1, then the length. */
function firstPlace(units: Ints, start: Int, end: Int, table: Ints, bits: Int): Int {
  let hash = 0;
  for (let at = start; at < end; at++) hash = scattered(hash ^ units[at]!);
  let slot = (hash >>> (32 - bits)) << 1;
  for (; table[slot] !== 0; slot = (slot + 2) & ((2 << bits) - 1)) {
    if (table[slot + 1] !== end - start) continue;
    const place = table[slot]! - 1;
    let same = 0;
    while (start + same < end && units[place + same] === units[start + same]) same++;
    if (start + same === end) return place;
  }
  table[slot] = start + 1;
  table[slot + 1] = end - start;
  return start;
}

/** Writes the numbers of `count` tokens into `values`, from `start` on. A token's number is where it first occurred. */
export function numberByPlace(
  units: Ints,
  bounds: Ints,
  count: Int,
  table: Ints,
  bits: Int,
  values: Ints,
  start: Int,
): void {
  for (let i = 0; i < count; i++)
    values[start + i] = firstPlace(units, bounds[2 * i]!, bounds[2 * i + 1]!, table, bits);
}

/** Writes the code points among `units` into `values`, from `start` on, and gives their number. */
export function numberByCodePoint(units: Ints, from: Int, to: Int, keepSpaces: boolean, values: Ints, start: Int): Int {
  let end = start;
  for (let at = from; at < to; at++) {
    let code = units[at]!;
    const isSurrogatePair = code >> 10 === 0x36 && at + 1 < to && units[at + 1]! >> 10 === 0x37;
    if (isSurrogatePair) code = 0x10000 + ((code & 0x3ff) << 10) + (units[++at]! & 0x3ff);
    if (keepSpaces || !isWhitespace(code)) values[end++] = code;
  }
  return end - start;
}
