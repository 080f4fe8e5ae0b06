import { probesOf } from "./probes.ts";

const PROBES = 24;
const OFFSETS = [-1, 1, -2, 2, -3, 3];
const CONFIRMING_LINES = 4;
const COMPARED_CHARACTERS = 100;

function trigramsOf(text: string): Set<string> {
  const start = text.slice(0, COMPARED_CHARACTERS);
  const trigrams = new Set<string>();
  for (let at = 0; at + 3 <= start.length; at++) trigrams.add(start.slice(at, at + 3));
  return trigrams;
}

/** Dice's coefficient of character trigrams: about 0.5 for a translation and its reference, and 0.1 for unrelated lines. */
function likeness(a: string | undefined, b: string | undefined): number {
  if (!a || !b) return 0;
  const [first, second] = [trigramsOf(a), trigramsOf(b)];
  let shared = 0;
  for (const trigram of first) if (second.has(trigram)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (first.size + second.size);
}

type Lines = (index: number) => string | undefined;

/** Finds where outputs begin to resemble a neighbour's reference more than their own, and which neighbour's. */
export function findShift(
  length: number,
  output: Lines,
  reference: Lines,
): { index: number; offset: number } | undefined {
  const gain = (index: number, offset: number) =>
    likeness(output(index), reference(index + offset)) - likeness(output(index), reference(index));
  const isShifted = (start: number, offset: number) => {
    const indices = Array.from({ length: CONFIRMING_LINES }, (_, step) => start + step);
    const gains = indices
      .filter((index) => output(index) && reference(index + offset))
      .map((index) => gain(index, offset));
    return (
      gains.length >= Math.max(2, Math.min(3, length - 2)) &&
      gains.every((each) => each > 0.05) &&
      gains.some((each) => each > 0.2)
    );
  };

  let sound = -1;
  for (const probe of probesOf(length, PROBES)) {
    if (likeness(output(probe), reference(probe)) > 0.3) {
      sound = probe;
      continue;
    }
    const offset = OFFSETS.find((candidate) => gain(probe, candidate) > 0.1 && isShifted(probe, candidate));
    if (offset === undefined) continue;
    let index = probe;
    while (index - sound > 1) {
      const middle = (index + sound) >> 1;
      if (gain(middle, offset) > 0) index = middle;
      else sound = middle;
    }
    return { index, offset };
  }
  return undefined;
}
