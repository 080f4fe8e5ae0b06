import { cutAsMteval, cutWords } from "./cutters.ts";
import type { Int, Ints } from "./machine.ts";
import { countMatches, trieSize } from "./ngrams.ts";
import { numberByCodePoint, numberByPlace, tokenTableBits } from "./numbering.ts";

/** What a text's tokens are. */
export enum Cut {
  Characters,
  CharactersAndSpaces,
  AtWhitespace,
  OffOneMark,
  As13a,
  AsZh,
}

function findTokens(cut: Cut, units: Ints, from: Int, to: Int, bounds: Ints): Int {
  if (cut === Cut.As13a || cut === Cut.AsZh) return cutAsMteval(units, from, to, bounds, cut === Cut.AsZh);
  return cutWords(units, from, to, bounds, cut === Cut.OffOneMark);
}

/** How many integers `matchUnits` needs. `size` is the texts' lengths added up, and one more for each. */
export function matchingSize(texts: Int, size: Int, firstLength: Int, order: Int): Int {
  return texts + order + 4 * size + (2 << tokenTableBits(size)) + trieSize(firstLength, order);
}

/**
 * Cuts texts into tokens, and matches the first one's n-grams in the others. `memory` starts with each text's length,
 * then room for the matches of each order, then the texts' UTF-16 units. The lengths are left in tokens.
 */
export function matchUnits(memory: Ints, texts: Int, size: Int, cut: Cut, order: Int): void {
  const lengths = memory;
  const matches = lengths.subarray(texts);
  const units = matches.subarray(order);
  const values = units.subarray(size);
  const bounds = values.subarray(size);
  const table = bounds.subarray(2 * size);
  const bits = tokenTableBits(size);
  const isByCharacter = cut === Cut.Characters || cut === Cut.CharactersAndSpaces;
  if (!isByCharacter) table.fill(0, 0, 2 << bits);
  for (let which = 0, from = 0, written = 0; which < texts; which++) {
    const to = from + lengths[which]!;
    const count = isByCharacter
      ? numberByCodePoint(units, from, to, cut === Cut.CharactersAndSpaces, values, written)
      : findTokens(cut, units, from, to, bounds);
    if (!isByCharacter) numberByPlace(units, bounds, count, table, bits, values, written);
    values[written + count] = -1;
    written += count + 1;
    lengths[which] = count;
    from = to;
  }
  countMatches(values, lengths, texts, order, table.subarray(2 << bits), matches);
}
