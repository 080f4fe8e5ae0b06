// sacreBLEU's tokenizers as single passes over the text. The `test/plain.ts` of `bleu` and `chrf` have them with strings.
// Each finds the tokens among `units` from `from` up to `to`, writes each one's start and end, and gives their number.
import { isAsciiPunctuation, isChinese, isDigit, isWhitespace } from "./characters.ts";
import type { Int, Ints } from "./machine.ts";

/** Records a token after `count` others, and gives the new count. */
export function addToken(bounds: Ints, count: Int, start: Int, end: Int): Int {
  bounds[2 * count] = start;
  bounds[2 * count + 1] = end;
  return count + 1;
}

/**
 * Cuts at whitespace. With `offOneMark`, as for chrF++, a word also gives up one punctuation mark: its last character,
 * or else its first. So "(hi)" is "(hi" and ")".
 */
export function cutWords(units: Ints, from: Int, to: Int, bounds: Ints, offOneMark: boolean): Int {
  let count = 0;
  for (let end = from; end < to; end++) {
    const start = end;
    while (end < to && !isWhitespace(units[end]!)) end++;
    if (end === start) continue;
    let split = start;
    if (offOneMark && isAsciiPunctuation(units[end - 1]!)) split = end - 1;
    else if (offOneMark && isAsciiPunctuation(units[start]!)) split = start + 1;
    if (split > start) count = addToken(bounds, count, start, split);
    count = addToken(bounds, count, split, end);
  }
  return count;
}

const APOSTROPHE = 0x27;
const COMMA = 0x2c;
const DASH = 0x2d;
const PERIOD = 0x2e;

/**
 * The rules of mteval-v13a. A symbol stands alone, as does a dash after a digit, and a period or comma that follows
 * or precedes anything but a digit. With `isZh`, so does a Chinese character, and the ends of the text count as digits:
 * unlike 13a, zh does not pad the text with spaces, so a final "5." stays whole.
 */
export function cutAsMteval(units: Ints, from: Int, to: Int, bounds: Ints, isZh: boolean): Int {
  let count = 0;
  let start = from;
  // The rule for "follows" consumes both characters, so in "..5" the second period follows nothing and joins the 5.
  let consumedAt = -2;
  for (let at = from; at < to; at++) {
    const code = units[at]!;
    const isSpace = isWhitespace(code);
    if (!(isSpace || isAsciiPunctuation(code) || (isZh && isChinese(code))) || code === APOSTROPHE) continue;
    if (code === DASH && (at === from || !isDigit(units[at - 1]!))) continue;
    if (code === PERIOD || code === COMMA) {
      if (!(at > from ? isDigit(units[at - 1]!) : isZh) && consumedAt !== at - 1) consumedAt = at;
      else if (at + 1 < to ? isDigit(units[at + 1]!) : isZh) continue;
    }
    if (at > start) count = addToken(bounds, count, start, at);
    if (!isSpace) count = addToken(bounds, count, at, at + 1);
    start = at + 1;
  }
  return start < to ? addToken(bounds, count, start, to) : count;
}
