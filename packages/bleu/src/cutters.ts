// sacreBLEU's tokenizers as single passes over the text. `test/plain.ts` has them as regular expressions.
import { addToken, type Cutter, cutAtWhitespace, isWhitespace, trimWhitespace } from "@openstbench/core/internal";

/** A tokenizer in two steps: rewrite the text, then find the tokens in what results. */
export type Tokenization = { readonly rewrite: (text: string) => string; readonly cut: Cutter };

// The kinds of character. Letters and all the rest are 0.
const DIGIT = 1;
const SPACE = 2;
const SYMBOL = 3;
const DASH = 4;
const PERIOD_OR_COMMA = 5;

/**
 * What the `zh` tokenizer sets apart. sacreBLEU means U+20000 to U+2A6D6 but writes the bounds with four-digit
 * escapes, so it takes U+2001 to U+2A6D and no character above U+FFFF. Published scores depend on that.
 */
const CHINESE_RANGES = [
  [0x2001, 0x2a6d],
  [0x2e80, 0x2fdf],
  [0x2ff0, 0x303f],
  [0x3100, 0x312f],
  [0x31a0, 0x31ef],
  [0x3200, 0x4db5],
  [0x4e00, 0x9fbb],
  [0xf900, 0xfa2d],
  [0xfa30, 0xfa6a],
  [0xfa70, 0xfad9],
  [0xfe10, 0xfe1f],
  [0xfe30, 0xfe4f],
  [0xff00, 0xffef],
] as const;

const LAST_WHITESPACE = 0x3000;

function kindTable(symbolRanges: readonly (readonly [number, number])[]): Uint8Array {
  const kinds = new Uint8Array(0x10000);
  for (const [first, last] of symbolRanges) kinds.fill(SYMBOL, first, last + 1);
  const mark = (characters: string, kind: number) => {
    for (const character of characters) kinds[character.charCodeAt(0)] = kind;
  };
  mark('!"#$%&()*+/:;<=>?@[\\]^_`{|}~', SYMBOL);
  mark("0123456789", DIGIT);
  mark(".,", PERIOD_OR_COMMA);
  mark("-", DASH);
  for (let code = 0; code <= LAST_WHITESPACE; code++) if (isWhitespace(code)) kinds[code] = SPACE;
  return kinds;
}

/**
 * The rules of mteval-v13a. A symbol stands alone, as does a dash after a digit, and a period or comma that follows
 * or precedes anything but a digit. `edge` is the kind that the ends of the text count as.
 */
function cutterByKind(symbolRanges: readonly (readonly [number, number])[], edge: number): Cutter {
  const kinds = kindTable(symbolRanges);
  return (units, from, to, bounds) => {
    let count = 0;
    let start = from;
    // The rule for "follows" consumes both characters, so in "..5" the second period follows nothing and joins the 5.
    let consumedAt = -2;
    for (let at = from; at < to; at++) {
      const kind = kinds[units[at]!]!;
      if (kind <= DIGIT) continue;
      if (kind === DASH && (at === from || kinds[units[at - 1]!] !== DIGIT)) continue;
      if (kind === PERIOD_OR_COMMA) {
        if ((at > from ? kinds[units[at - 1]!] : edge) !== DIGIT && consumedAt !== at - 1) consumedAt = at;
        else if ((at + 1 < to ? kinds[units[at + 1]!] : edge) === DIGIT) continue;
      }
      if (at > start) count = addToken(bounds, count, start, at);
      if (kind !== SPACE) count = addToken(bounds, count, at, at + 1);
      start = at + 1;
    }
    return start < to ? addToken(bounds, count, start, to) : count;
  };
}

const MARKUP = /[<&\n]/;

function removeMarkup(text: string): string {
  if (!MARKUP.test(text)) return text;
  return text
    .replaceAll("<skipped>", "")
    .replaceAll("-\n", "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");
}

/** The rules of mteval-v14's international mode. */
const spaceOutPunctuation = (text: string) =>
  text
    .replace(/(\P{N})(\p{P})/gu, "$1 $2 ")
    .replace(/(\p{P})(\P{N})/gu, " $1 $2")
    .replace(/\p{S}/gu, " $& ");

const isSurrogatePair = (first: number, second: number) => first >> 10 === 0x36 && second >> 10 === 0x37;

const cutCodePoints: Cutter = (units, from, to, bounds) => {
  let count = 0;
  for (let at = from; at < to; ) {
    const end = at + 1 < to && isSurrogatePair(units[at]!, units[at + 1]!) ? at + 2 : at + 1;
    if (!isWhitespace(units[at]!)) count = addToken(bounds, count, at, end);
    at = end;
  }
  return count;
};

const unchanged = (text: string) => text;

/** Makes a value when it is first asked for. */
function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export const TOKENIZATIONS = {
  "13a": once(() => ({ rewrite: removeMarkup, cut: cutterByKind([], SPACE) })),
  // Unlike 13a, zh does not pad the text with spaces, so a final "5." stays whole.
  zh: once(() => ({ rewrite: trimWhitespace, cut: cutterByKind(CHINESE_RANGES, DIGIT) })),
  intl: () => ({ rewrite: spaceOutPunctuation, cut: cutAtWhitespace }),
  char: () => ({ rewrite: unchanged, cut: cutCodePoints }),
  none: () => ({ rewrite: unchanged, cut: cutAtWhitespace }),
} as const satisfies Record<string, () => Tokenization>;
