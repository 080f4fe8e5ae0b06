// Whisper's reading of English numbers.
import { splitOnWhitespace } from "@openstbench/core/internal";
import { compiled, holds, packedTable, rewriting } from "../rewriting.ts";
import {
  cardinalKindOf,
  combined,
  MAX_DIGITS,
  type Numeral,
  numeralOf,
  type Value,
  wholeProduct,
  withDigitsAppended,
} from "./numerals.ts";
import { DIGIT, SPACE, WORD_END, WORD_START } from "./python.ts";

const signOf = packedTable("minus:- negative:- plus:+ positive:+");
const currencyOf = packedTable("pound:£ pounds:£ euro:€ euros:€ dollar:$ dollars:$ cent:¢ cents:¢");
const LINKS = ["and", "double", "triple", "point"];

const isInDigits = (word = "") => holds(word, `^${DIGIT}+(?:\\.${DIGIT}+)?$`);

const isOfNumbers = (word = "") =>
  (numeralOf(word) ?? signOf(word) ?? currencyOf(word)) !== undefined ||
  [...LINKS, "per", "percent"].includes(word) ||
  isInDigits(word);

/** Takes words in order, and keeps a number open until a word ends it. */
class NumberReader {
  readonly #written: string[] = [];
  #value: Value | undefined;
  /** A sign or a currency. It goes before whatever is written next, even if that is no number. */
  #prefix = "";

  readAll(words: readonly string[]): string {
    for (let at = 0; at < words.length; at++) {
      // Each word costs the length of the open number, which so must not grow without end.
      if (typeof this.#value === "string" && this.#value.length > MAX_DIGITS) this.#close();
      if (this.#read(words[at - 1], words[at]!, words[at + 1])) at++;
    }
    this.#close();
    return this.#written.join(" ");
  }

  #write(text: Value): void {
    this.#written.push(this.#prefix + text);
    this.#prefix = "";
    this.#value = undefined;
  }

  #close(suffix = ""): void {
    if (this.#value !== undefined) this.#write(this.#value + suffix);
  }

  #keep(word: string): void {
    this.#close();
    this.#write(word);
  }

  /** Whether it took the next word too. */
  #read(previous: string | undefined, word: string, next: string | undefined): boolean {
    const numeral = numeralOf(word);
    const isOpen = this.#value !== undefined;
    if (numeral) this.#readNumeral(numeral, previous);
    else if (isInDigits(word.replace(/^[£€$¢]/, ""))) this.#readDigits(word);
    else if (signOf(word) && isOfNumbers(next)) {
      this.#close();
      this.#prefix = signOf(word)!;
    } else if (isOpen && currencyOf(word)) {
      this.#prefix = currencyOf(word)!;
      this.#close();
    } else if (isOpen && (word === "percent" || (word === "per" && next === "cent"))) {
      this.#close("%");
      return word === "per";
    } else if (LINKS.includes(word) && isOfNumbers(next)) return this.#readLink(previous, word, next);
    else this.#keep(word);
    return false;
  }

  #readNumeral(numeral: Numeral, previous: string | undefined): void {
    const value = combined(this.#value, numeral, previous);
    if (value === undefined) this.#close();
    this.#value = value ?? numeral.amount;
    if (numeral.suffix) this.#close(numeral.suffix);
  }

  #readDigits(word: string): void {
    if (typeof this.#value === "string" && this.#value.endsWith(".")) {
      this.#value += word;
      return;
    }
    this.#close();
    const digits = word.replace(/^[£€$¢]/, "");
    if (digits !== word) this.#prefix = word[0]!;
    this.#value = wholeProduct(digits, 1n) ?? digits;
  }

  #readLink(previous: string | undefined, word: string, next: string | undefined): boolean {
    const nextKind = cardinalKindOf(next);
    if (word === "and") {
      if (cardinalKindOf(previous) !== "multiplier") this.#keep(word);
    } else if (word === "point") {
      // Before any other word of numbers, such as "dollars", it is lost.
      const startsFraction = (nextKind && nextKind !== "multiplier") || isInDigits(next);
      if (startsFraction) this.#value = withDigitsAppended(this.#value, ".");
    } else if (nextKind === "zero" || nextKind === "small") {
      this.#value = withDigitsAppended(this.#value, `${numeralOf(next)!.amount}`.repeat(word === "double" ? 2 : 3));
      return true;
    } else this.#keep(word);
    return false;
  }
}

/** "and a half" is "point five" after a number word, and is lost where no word comes before it. */
function withHalves(text: string): string {
  const parts = text.split(compiled(`${WORD_START}and${SPACE}+a${SPACE}+half${WORD_END}`));
  const last = parts.pop()!;
  const joined = parts.flatMap((part) => {
    const before = splitOnWhitespace(part).at(-1);
    return before === undefined ? [] : [part, cardinalKindOf(before) ? "point five" : "and a half"];
  });
  return [...joined, last].join(" ");
}

const divideAtDigits = rewriting([
  ["(?<=[a-z])(?=[0-9])|(?<=[0-9])(?=[a-z])", " "],
  [`([0-9])${SPACE}+(st|nd|rd|th|s)${WORD_END}`, "$1$2"],
]);

const tidyAmounts = rewriting([
  [`([€£$][0-9]+) (?:and )?¢([0-9]{1,2})${WORD_END}`, (_, amount, cents) => `${amount}.${cents.padStart(2, "0")}`],
  // Any character may stand for the point, a space included.
  [`[€£$]0.([0-9]{1,2})${WORD_END}`, (_, cents) => `¢${Number(cents)}`],
  [`${WORD_START}1(s?)${WORD_END}`, "one$1"],
]);

export const withDigits = (text: string): string =>
  tidyAmounts(new NumberReader().readAll(splitOnWhitespace(divideAtDigits(withHalves(text)))));
