import { InputError } from "@openstbench/core";
import { distance } from "fastest-levenshtein";
import { diagonalDistance } from "./diagonals.ts";

/** Up to here the library's cost, the product of the lengths over 32, is small whatever the texts. */
const SHORT_UNITS = 5_000;

/** At this length the library takes a few seconds. */
const MAX_UNITS = 120_000;

/** What a segment beyond the library's reach may differ by. */
const MAX_EDITS = 10_000;

const ONLY_IN_REFERENCE = 0;
const ONLY_IN_HYPOTHESIS = 1;

/** The part of two texts between their common start and their common end, as integers. */
export type Difference = {
  readonly commonStart: number;
  readonly reference: readonly number[];
  readonly hypothesis: readonly number[];
  /** Every integer is below this. */
  readonly symbols: number;
};

export function differenceOf(reference: readonly string[], hypothesis: readonly string[]): Difference {
  const shorter = Math.min(reference.length, hypothesis.length);
  let start = 0;
  while (start < shorter && reference[start] === hypothesis[start]) start++;
  let end = 0;
  while (start + end < shorter && reference.at(-1 - end) === hypothesis.at(-1 - end)) end++;

  // Units that only one side has can never match, so they share a number and leave the rest for those that can.
  const expected = reference.slice(start, reference.length - end);
  const numbers = new Map<string, number>();
  for (const unit of expected) numbers.set(unit, ONLY_IN_REFERENCE);
  let symbols = 2;
  const heard = hypothesis.slice(start, hypothesis.length - end).map((unit) => {
    if (numbers.get(unit) === ONLY_IN_REFERENCE) numbers.set(unit, symbols++);
    return numbers.get(unit) ?? ONLY_IN_HYPOTHESIS;
  });
  return { commonStart: start, reference: expected.map((unit) => numbers.get(unit)!), hypothesis: heard, symbols };
}

/** The library compares UTF-16 units, so each word or code point must become exactly one. */
const asString = (numbers: readonly number[]) => numbers.map((number) => String.fromCharCode(number)).join("");

/** The fewest substitutions, deletions and insertions. `name` is what an error calls the segment. */
export function editDistance(
  referenceUnits: readonly string[],
  hypothesisUnits: readonly string[],
  name: string,
): number {
  const { reference, hypothesis, symbols } = differenceOf(referenceUnits, hypothesisUnits);
  const cells = reference.length * hypothesis.length;
  if (symbols === 2) return Math.max(reference.length, hypothesis.length);
  if (cells > SHORT_UNITS ** 2) {
    // Giving up at a twentieth of the length wastes a fraction of what the library will then take.
    const withinReach = cells <= MAX_UNITS ** 2 && symbols <= 0x10000;
    const edits = diagonalDistance(reference, hypothesis, withinReach ? Math.sqrt(cells) / 20 : MAX_EDITS);
    if (edits !== undefined) return edits;
    if (!withinReach) {
      throw new InputError({
        problem: `${name} is too long to compare: ${referenceUnits.length} units against ${hypothesisUnits.length}, with many differences`,
        remedy: "Split it into sentences or paragraphs.",
        skipped: "too-long",
      });
    }
  }
  return distance(asString(reference), asString(hypothesis));
}
