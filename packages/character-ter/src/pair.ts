// An output and its reference as integers. Making a string of each word would cost more than the search for shifts.
import { cutAtWhitespace, isWhitespace, numberTokens, WHITESPACE } from "@openstbench/core/internal";
import type { Words } from "./columns.ts";

/** A word is the place in `text` where it first occurs. There a character is one unit, and whitespace ends each word. */
export type Pair = { readonly hypothesis: Words; readonly reference: Words; readonly text: string };

const SURROGATE = /[\ud800-\udfff]/;
const CHARACTER = new RegExp(`[^${WHITESPACE}]`, "gu");
/** The 43,007 units from here to the surrogates hold no whitespace. */
const FIRST_STAND_IN = 0x3001;

/** Python counts and sorts by code points. So each gives way to one UTF-16 unit, and those are in the same order. */
function inSingleUnits(texts: readonly string[]): readonly string[] {
  if (!texts.some((text) => SURROGATE.test(text))) return texts;
  const characters = [...new Set(texts.join(" ").match(CHARACTER))];
  characters.sort((a, b) => a.codePointAt(0)! - b.codePointAt(0)!);
  const units = new Map(characters.map((character, rank) => [character, String.fromCharCode(FIRST_STAND_IN + rank)]));
  return texts.map((text) => text.replace(CHARACTER, (character) => units.get(character)!));
}

function listOf(values: Int32Array, start: number, length: number): Words {
  const words: number[] = [];
  for (let at = start; at < start + length; at++) words.push(values[at]!);
  return words;
}

export function pairOf(hypothesis: string, reference: string): Pair {
  const texts = inSingleUnits([`${hypothesis} `, `${reference} `]);
  const { values, lengths } = numberTokens(texts, cutAtWhitespace);
  return {
    hypothesis: listOf(values, 0, lengths[0]!),
    reference: listOf(values, lengths[0]! + 1, lengths[1]!),
    text: texts.join(""),
  };
}

/** The characters of `words`, with one space between two words. */
export function charactersOf(text: string, words: Words): number[] {
  const units: number[] = [];
  for (let index = 0; index < words.length; index++) {
    if (index > 0) units.push(0x20);
    for (let at = words[index]!; !isWhitespace(text.charCodeAt(at)); at++) units.push(text.charCodeAt(at));
  }
  return units;
}

/** Whether `word` sorts after `other`, which is another word. */
export function isLater(text: string, word: number, other: number): boolean {
  for (let at = 0; ; at++) {
    const own = text.charCodeAt(word + at);
    const rival = text.charCodeAt(other + at);
    if (isWhitespace(own) || isWhitespace(rival)) return isWhitespace(rival);
    if (own !== rival) return own > rival;
  }
}
