// Tercom's greedy search for shifts, for TER and SubER. The `test/plain.ts` of `ter` has it without the shortcuts.
import { type Alignment, Beam, type Comparison, isReachable } from "./beam.ts";

const MAX_SHIFT_LENGTH = 10;
const MAX_SHIFT_DISTANCE = 50;

/** sacreBLEU stops shifting once it has tried this many on a segment, and drops the round in which that happens. */
const MAX_CANDIDATES = 1000;

/** Moves `length` words from `start` to before the word at `target`. */
type Shift = { readonly start: number; readonly length: number; readonly target: number };

/** The shifts that put a wrong phrase where the reference has it, or `undefined` if there are `limit` or more. */
function findShifts(
  words: readonly number[],
  { hypothesis, reference }: Comparison,
  beam: Beam,
  { hypothesisWrong, referenceWrong, passed }: Alignment,
  limit: number,
): Shift[] | undefined {
  const shifts: Shift[] = [];
  for (let start = 0; start < words.length; start++) {
    const text = hypothesis[words[start]!];
    const lastPlace = Math.min(reference.length - 1, start + MAX_SHIFT_DISTANCE);
    for (let place = Math.max(0, start - MAX_SHIFT_DISTANCE); place <= lastPlace; place++) {
      if (text !== reference[place]) continue;
      const longest = Math.min(MAX_SHIFT_LENGTH, words.length - start, reference.length - place);
      const alignedWith = passed[place + 1]! - 1;
      let wrongHere = 0;
      let wrongThere = 0;
      for (let length = 1; length <= longest; length++) {
        if (beam.pairingCost(words[start + length - 1]!, place + length - 1) !== 0) break;
        wrongHere |= hypothesisWrong[start + length - 1]!;
        wrongThere |= referenceWrong[place + length - 1]!;
        if (!wrongHere || !wrongThere || (alignedWith >= start && alignedWith < start + length)) continue;
        for (let at = place; at <= place + length; at++) {
          if (at === place || passed[at] !== passed[at - 1]) shifts.push({ start, length, target: passed[at]! });
        }
        if (shifts.length >= limit) return undefined;
      }
    }
  }
  return shifts;
}

/** The stretch of the hypothesis that a shift rewrites. A target inside the phrase moves it right by that much. */
function changeOf(words: readonly number[], { start, length, target }: Shift): { at: number; words: number[] } {
  const newStart = target > start + length ? target - length : Math.min(target, words.length - length);
  const at = Math.min(start, newStart);
  const end = Math.max(start, newStart) + length;
  const pivot = newStart < start ? start : start + length;
  const rotated: number[] = [];
  for (let i = pivot; i < end; i++) rotated.push(words[i]!);
  for (let i = at; i < pivot; i++) rotated.push(words[i]!);
  return { at, words: rotated };
}

/** Among shifts that gain as much, Tercom takes the longest, then the earliest phrase, then the earliest target. */
const winsTie = (a: Shift, b: Shift) => (a.length - b.length || b.start - a.start || b.target - a.target) > 0;

/** The shift that lowers `distance` most, if any does. */
function bestShift(
  shifts: readonly Shift[],
  words: readonly number[],
  beam: Beam,
  distance: number,
): Shift | undefined {
  if (shifts.length > 0) beam.prepareChanges(words);
  let best: Shift | undefined;
  let least = distance;
  for (const shift of shifts) {
    const change = changeOf(words, shift);
    const after = beam.distanceWith(change.at, change.words);
    if (after < least || (after === least && best !== undefined && winsTie(shift, best))) {
      best = shift;
      least = after;
    }
  }
  return best;
}

/** The edits that turn a hypothesis into its reference. `hypothesisWrong` is in the order of `words`. */
export type Edits = {
  /** Shifts, insertions, deletions and substitutions, at 1 each. */
  readonly count: number;
  /** The hypothesis after its shifts, as places in the original. */
  readonly words: readonly number[];
  /** The first word of each phrase that was shifted, likewise. */
  readonly shifted: readonly number[];
  readonly alignment: Alignment;
  /** Whether the search ended at its limit of candidates, when shifts might still have gained. */
  readonly gaveUp: boolean;
};

export function findEdits(comparison: Comparison): Edits {
  const words: number[] = [];
  for (let place = 0; place < comparison.hypothesis.length; place++) words.push(place);
  const beam = new Beam(comparison);
  let distance = beam.distance(words, 0);
  // Two rows of a steep band can touch only at a corner, where the words may not pair.
  if (!isReachable(distance)) return findEdits({ ...comparison, beamWidth: comparison.beamWidth + 1 });
  const shifted: number[] = [];
  for (let candidatesLeft = MAX_CANDIDATES; ; ) {
    const alignment = beam.align(words);
    const shifts = findShifts(words, comparison, beam, alignment, candidatesLeft);
    const best = shifts && bestShift(shifts, words, beam, distance);
    if (!shifts || !best) return { count: shifted.length + distance, words, shifted, alignment, gaveUp: !shifts };
    candidatesLeft -= shifts.length;
    shifted.push(words[best.start]!);
    const change = changeOf(words, best);
    for (const [i, word] of change.words.entries()) words[change.at + i] = word;
    distance = beam.distance(words, change.at);
  }
}
