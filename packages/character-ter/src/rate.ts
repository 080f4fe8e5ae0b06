// characTER of one output against one reference.
import { reusableMemory } from "@openstbench/core/internal";
import { advance, cellOf, newTable, type Words } from "./columns.ts";
import { charactersOf, type Pair, pairOf } from "./pair.ts";
import { commonRun, shifted } from "./shifts.ts";

/** Each run of words that is found further on after the shifts costs the mean length of its words. */
function costOfShifts({ hypothesis: before, text }: Pair, after: Words): number {
  let cost = 0;
  for (let at = 0; at < before.length; ) {
    const place = before[at] === after[at] ? -1 : after.indexOf(before[at]!, at + 1);
    if (place === -1) at++;
    else {
      const words = commonRun(before, at, after, place);
      const spaces = words - 1;
      cost += (charactersOf(text, before.slice(at, at + words)).length - spaces) / words;
      at += words;
    }
  }
  return cost;
}

const memory = reusableMemory();

/** By UTF-16 unit, its number in the reference that is being compared, or 0. */
const numbers = new Uint16Array(0x10000);

/** The Levenshtein distance of two lists of UTF-16 units. It writes over `written`. */
function characterDistance(written: number[], expected: Words): number {
  const start = commonRun(written, 0, expected, 0);
  let end = written.length;
  let expectedEnd = expected.length;
  for (; start < end && start < expectedEnd && written[end - 1] === expected[expectedEnd - 1]; end--) expectedEnd--;

  const rows: number[] = [];
  let vocabulary = 1;
  for (let at = start; at < expectedEnd; at++) {
    if (numbers[expected[at]!] === 0) numbers[expected[at]!] = vocabulary++;
    rows.push(numbers[expected[at]!]!);
  }
  for (let at = start; at < end; at++) written[at] = numbers[written[at]!]!;
  for (let at = start; at < expectedEnd; at++) numbers[expected[at]!] = 0;
  const table = newTable(rows, vocabulary, 1, memory);
  advance(table, 0, written, start, end, 0);
  return cellOf(table, 0, rows.length);
}

/** The reference must have a word. */
export function rateOf(hypothesis: string, reference: string): number {
  const pair = pairOf(hypothesis, reference);
  if (pair.hypothesis.length === 0) return 1;
  const after = shifted(pair);
  const written = charactersOf(pair.text, after);
  const edits = costOfShifts(pair, after) + characterDistance(written, charactersOf(pair.text, pair.reference));
  return Math.min(1, edits / written.length);
}
