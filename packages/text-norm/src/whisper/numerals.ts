// The number words that Whisper knows, and what each does to the number before it.
import { withAsciiDigits } from "../digits.ts";
import { BELOW_TWENTY, ordinalOf, ordinalSuffixOf, pluralOf, SCALES, TENS } from "../number-words.ts";
import { holds } from "../rewriting.ts";
import { DIGIT } from "./python.ts";

/** A number that is being read: an amount, to which words add, or digits, to which they are appended. */
export type Value = bigint | string;

export type Numeral = {
  readonly kind: "zero" | "small" | "tens" | "multiplier";
  readonly amount: bigint;
  /** That of an ordinal or a plural, which ends the number. */
  readonly suffix?: string;
};

/** Python refuses to convert a longer integer, so Whisper has no answer to match. */
export const MAX_DIGITS = 4300;

function* numeralsNamed(name: string, kind: Numeral["kind"], amount: bigint): Generator<[string, Numeral]> {
  yield [name, { kind, amount }];
  yield [pluralOf(name), { kind, amount, suffix: "s" }];
  // Whisper knows this misspelling, and not "ninth".
  yield [name === "nine" ? "nineth" : ordinalOf(name), { kind, amount, suffix: ordinalSuffixOf(name) }];
}

let numerals: Map<string | undefined, Numeral> | undefined;

export function numeralOf(word: string | undefined): Numeral | undefined {
  numerals ??= new Map<string | undefined, Numeral>([
    ...["o", "oh", "zero"].map((name) => [name, { kind: "zero", amount: 0n }] as const),
    ["zeroth", { kind: "small", amount: 0n, suffix: "th" }],
    ...BELOW_TWENTY.flatMap((name, at) => (at === 0 ? [] : [...numeralsNamed(name, "small", BigInt(at))])),
    ...TENS.flatMap((name, at) => [...numeralsNamed(name, "tens", BigInt(20 + 10 * at))]),
    ...numeralsNamed("hundred", "multiplier", 100n),
    ...SCALES.flatMap((name, at) => [...numeralsNamed(name, "multiplier", 1000n ** BigInt(at + 1))]),
  ]);
  return numerals.get(word);
}

/** The kind of a word that is neither an ordinal nor a plural. */
export function cardinalKindOf(word: string | undefined): Numeral["kind"] | undefined {
  const numeral = numeralOf(word);
  return numeral?.suffix ? undefined : numeral?.kind;
}

/** Digits with at most one decimal point, times `factor`, if that is a whole number. */
export function wholeProduct(digits: string, factor: bigint): bigint | undefined {
  if (digits.length > MAX_DIGITS || !holds(digits, `^${DIGIT}*(?:\\.${DIGIT}*)?$`)) return undefined;
  const [whole = "", fraction = ""] = withAsciiDigits(digits).split(".");
  const product = BigInt(whole + fraction) * factor;
  const divisor = 10n ** BigInt(fraction.length);
  return product % divisor === 0n ? product / divisor : undefined;
}

/** An amount of zero is dropped here, and the digit zero is not. */
export const withDigitsAppended = (value: Value | undefined, digits: string): string => `${value || ""}${digits}`;

/** `value` and the next word as one number. `undefined` if a multiplier would leave a fraction. */
export function combined(value: Value | undefined, numeral: Numeral, previousWord?: string): Value | undefined {
  const { kind, amount } = numeral;
  if (kind === "zero") return withDigitsAppended(value, "0");
  if (value === undefined) return amount;
  if (kind === "multiplier") {
    return typeof value === "string" ? wholeProduct(value, amount) : value + (value % 1000n) * (amount - 1n);
  }
  const previous = cardinalKindOf(previousWord);
  if (typeof value === "string") return `${previous === "tens" && amount < 10n ? value.slice(0, -1) : value}${amount}`;
  const hasRoom = value % (amount < 10n ? 10n : 100n) === 0n && !(kind === "small" && previous === "small");
  return hasRoom ? value + amount : `${value}${amount}`;
}
