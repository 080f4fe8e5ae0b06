import { InputError } from "@openstbench/core";
import { diagonalDistance, type Frontier, reachOf } from "./diagonals.ts";
import { differenceOf } from "./distance.ts";

/** The walk back needs four bytes times the square of this. */
const MAX_EDITS = 5_000;

/** One step of an alignment: a word or a character, after normalisation. */
export type EditStep =
  | { readonly kind: "match" | "substitution"; readonly reference: string; readonly hypothesis: string }
  | { readonly kind: "deletion"; readonly reference: string }
  | { readonly kind: "insertion"; readonly hypothesis: string };

/** One of the cheapest alignments. Ties are broken as jiwer breaks them, so that the kinds of error add up alike. */
export function align(reference: readonly string[], hypothesis: readonly string[], name: string): EditStep[] {
  const middle = differenceOf(reference, hypothesis);
  const history: Frontier[] = [];
  const distance = diagonalDistance(middle.reference, middle.hypothesis, MAX_EDITS, history);
  if (distance === undefined) {
    throw new InputError({
      problem: `${name} is too long to align: the limit is ${MAX_EDITS} edits`,
      remedy: 'Split it into sentences, or leave out "alignment".',
    });
  }

  const { commonStart } = middle;
  let edits = distance;
  const isCheaper = (row: number, column: number) =>
    edits > 0 && reachOf(history[edits - 1]!, column - row) >= row - commonStart;
  const kindAt = (row: number, column: number): EditStep["kind"] => {
    if (edits === 0 || row > commonStart + middle.reference.length) return "match";
    if (row > commonStart && isCheaper(row - 1, column)) return "deletion";
    if (row === commonStart) return "insertion";
    if (isCheaper(row, column - 1) && !isCheaper(row - 1, column - 1)) return "insertion";
    return reference[row - 1] === hypothesis[column - 1] ? "match" : "substitution";
  };

  const steps: EditStep[] = [];
  for (let row = reference.length, column = hypothesis.length; row > 0 || column > 0; ) {
    const kind = kindAt(row, column);
    if (kind === "deletion") steps.push({ kind, reference: reference[--row]! });
    else if (kind === "insertion") steps.push({ kind, hypothesis: hypothesis[--column]! });
    else steps.push({ kind, reference: reference[--row]!, hypothesis: hypothesis[--column]! });
    if (kind !== "match") edits--;
  }
  return steps.reverse();
}
