// Number words become digits, since digits have many readings: 1984 is a year or a count.
import { BELOW_TWENTY, ordinalOf, ordinalSuffixOf, pluralOf, SCALES, TENS } from "../../number-words.ts";

/** A number, and the place of the first word after it. A suffix, as in `3rd` or `60s`, ends it. */
type Reading = { readonly value: number; readonly suffix: string; readonly end: number };

type Words = readonly string[];

const LARGEST_SCALE = 1e12;

let numerals: Map<string | undefined, Omit<Reading, "end">> | undefined;

function numeralAt(words: Words, at: number, least: number, most: number): Reading | undefined {
  numerals ??= new Map(
    [
      ...BELOW_TWENTY.map((name, value) => ({ name, value })),
      ...TENS.map((name, place) => ({ name, value: 20 + 10 * place })),
      { name: "hundred", value: 100 },
      ...SCALES.map((name, place) => ({ name, value: 1000 ** (place + 1) })),
    ].flatMap(({ name, value }) => [
      [name, { value, suffix: "" }] as const,
      [ordinalOf(name), { value, suffix: ordinalSuffixOf(name) }] as const,
      // Decades and centuries.
      ...(value > 0 && value <= 1000 && value % 10 === 0 ? [[pluralOf(name), { value, suffix: "s" }] as const] : []),
    ]),
  );
  const numeral = numerals.get(words[at]);
  return numeral && numeral.value >= least && numeral.value <= most ? { ...numeral, end: at + 1 } : undefined;
}

const multiplierAt = (words: Words, at: number) => numeralAt(words, at, 100, LARGEST_SCALE);

const plus = (first: Reading, second: Reading | undefined): Reading =>
  second ? { ...second, value: first.value + second.value } : first;

function belowHundred(words: Words, at: number): Reading | undefined {
  const first = numeralAt(words, at, 1, 90);
  return first && first.value >= 20 && !first.suffix ? plus(first, numeralAt(words, at + 1, 1, 9)) : first;
}

const afterAnd = (words: Words, at: number) => (words[at] === "and" ? at + 1 : at);

/** A number whose multipliers are all below `limit`. "nineteen hundred" is one, and so is "a thousand". */
function cardinal(words: Words, at: number, limit: number, isFirst: boolean): Reading | undefined {
  const bare = words[at] === "a" ? at + 1 : at;
  let reading = isFirst && multiplierAt(words, bare) ? { value: 1, suffix: "", end: bare } : belowHundred(words, at);
  for (let last = 1; reading && !reading.suffix; ) {
    const multiplier = multiplierAt(words, reading.end);
    if (!multiplier || multiplier.value <= last) break;
    // The words are the start of the next number, as in "one hundred and two hundred".
    if (multiplier.value >= limit) return limit === 100 && multiplier.value > 100 ? reading : undefined;
    if (reading.value >= multiplier.value && multiplier.value > 1000) break;
    last = multiplier.value;
    reading = { ...multiplier, value: reading.value * last };
    if (!reading.suffix) reading = plus(reading, cardinal(words, afterAnd(words, reading.end), last, false));
  }
  return reading;
}

const isZero = (word: string | undefined) => word === "oh" || word === "o" || word === "zero" || word === "nought";

/** Two digits as a clock or a year has them: "oh five", "thirty", "eighty four". */
function twoDigits(words: Words, at: number): Reading | undefined {
  const hasZero = words[at] === "oh" || words[at] === "o";
  const reading = hasZero ? numeralAt(words, at + 1, 1, 9) : belowHundred(words, at);
  if (!reading || (!hasZero && reading.value < 10) || multiplierAt(words, reading.end)) return undefined;
  return reading.suffix === "" || reading.suffix === "s" ? reading : undefined;
}

/** "ten thirty" is taken for a time, and "nineteen thirty" for a year, which 19:30 must then equal. */
export const pairOf = (first: number, second: string): string =>
  first >= 10 && first <= 20 && (first > 12 || Number.parseInt(second, 10) >= 60)
    ? first + second
    : `${first} ${second}`;

type Written = { readonly text: string; readonly end: number };

function wholeNumber(words: Words, at: number): Written | undefined {
  if (/^\d+(?:\.\d+)*$/.test(words[at] ?? "")) return { text: words[at]!, end: at + 1 };
  if (words[at] === "nought") return { text: "0", end: at + 1 };
  const reading = numeralAt(words, at, 0, 0) ?? cardinal(words, at, Number.POSITIVE_INFINITY, true);
  return reading && { text: BigInt(reading.value) + reading.suffix, end: reading.end };
}

/** What follows "point": single digits, or a number as in "point twenty five". */
function decimals(words: Words, start: number): Written | undefined {
  let text = "";
  let end = start;
  for (; ; end++) {
    const digit = isZero(words[end]) ? { value: 0, suffix: "" } : numeralAt(words, end, 1, 9);
    if (!digit || digit.suffix) break;
    text += digit.value;
  }
  if (text !== "") return { text, end };
  const small = belowHundred(words, start);
  const number = small ? { text: small.value + small.suffix, end: small.end } : wholeNumber(words, start);
  return number && /\d$/.test(number.text) ? number : undefined;
}

/** Moves the decimal point, which is exact at any length. */
function scaled(number: string, multiplier: number): string {
  const places = String(multiplier).length - 1;
  const [whole = "", fraction = ""] = number.split(".");
  const rest = fraction.slice(places);
  return (whole + fraction.slice(0, places).padEnd(places, "0")).replace(/^0+(?=\d)/, "") + (rest && `.${rest}`);
}

const HALF = /^(?:and )?(?:(?:a|one|1) half|1\/2)(?= )/;

/** Adds the decimals or the half that follow a number, and then a multiplier: "1.5 million". */
function completed(words: Words, whole: Written): Written {
  let { text, end } = whole;
  if (!/\d$/.test(text)) return whole;
  const half = HALF.exec(`${words.slice(end, end + 3).join(" ")} `)?.[0];
  if (half && !text.includes(".")) {
    text += ".5";
    end += half.split(" ").length;
  }
  while (words[end] === "point") {
    const fraction = decimals(words, end + 1);
    if (!fraction) break;
    text += `.${fraction.text}`;
    end = fraction.end;
  }
  const isOpen = end > whole.end || /^\d/.test(words[end - 1]!);
  const multiplier = isOpen && !/\.\d+\./.test(text) ? multiplierAt(words, end) : undefined;
  return multiplier && !multiplier.suffix ? { text: scaled(text, multiplier.value), end: end + 1 } : { text, end };
}

/** A year or a time, which is said as two numbers. */
function pairAt(words: Words, at: number): Written | undefined {
  const first = belowHundred(words, at);
  const second = first && !first.suffix && first.value < 24 ? twoDigits(words, first.end) : undefined;
  return (
    second && { text: pairOf(first!.value, String(second.value).padStart(2, "0") + second.suffix), end: second.end }
  );
}

/** Numbers that are in digits already are never joined to each other: `1 5` is not 15. */
export function withNumbersInDigits(words: Words): string[] {
  const written: string[] = [];
  for (let at = 0; at < words.length; ) {
    const whole = pairAt(words, at) ?? wholeNumber(words, at);
    // A multiplier makes a whole number again, which may go on.
    const number = whole && completed(words, completed(words, whole));
    written.push(number?.text ?? words[at]!);
    at = number?.end ?? at + 1;
  }
  return written;
}
