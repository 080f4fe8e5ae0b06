// Lengths and distances in code points, as Python counts characters: "𠮷" is one, although its length is 2.
import { reusableMemory } from "@openstbench/core/internal";
import { advance, cellOf, newTable } from "./columns.ts";

const SURROGATE = /[\ud800-\udfff]/;

export const lengthOf = (text: string): number => (SURROGATE.test(text) ? [...text].length : text.length);

const memory = reusableMemory();

/** By UTF-16 unit, its number in the reference that is being compared, or 0. */
const numbers = new Uint16Array(0x10000);

function distanceInUnits(hypothesis: string, reference: string): number {
  let start = 0;
  let written = hypothesis.length;
  let expected = reference.length;
  while (start < written && hypothesis.charCodeAt(start) === reference.charCodeAt(start)) start++;
  while (start < written && start < expected) {
    if (hypothesis.charCodeAt(written - 1) !== reference.charCodeAt(expected - 1)) break;
    written--;
    expected--;
  }
  const rows: number[] = [];
  let vocabulary = 1;
  for (let at = start; at < expected; at++) {
    const unit = reference.charCodeAt(at);
    if (numbers[unit] === 0) numbers[unit] = vocabulary++;
    rows.push(numbers[unit]!);
  }
  const table = newTable(rows, vocabulary, 1, memory);
  for (let at = start; at < written; at++) advance(table, 0, numbers[hypothesis.charCodeAt(at)]!, 0);
  for (let at = start; at < expected; at++) numbers[reference.charCodeAt(at)] = 0;
  return cellOf(table, 0, rows.length);
}

/** The Levenshtein distance of two texts that have fewer than 65,536 distinct characters. */
export function characterDistance(hypothesis: string, reference: string): number {
  if (!SURROGATE.test(hypothesis) && !SURROGATE.test(reference)) return distanceInUnits(hypothesis, reference);
  const units = new Map<string, string>();
  const unitOf = (character: string) =>
    units.get(character) ?? units.set(character, String.fromCharCode(units.size)).get(character)!;
  return distanceInUnits(Array.from(hypothesis, unitOf).join(""), Array.from(reference, unitOf).join(""));
}
