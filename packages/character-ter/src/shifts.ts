// The greedy search for shifts. It finds what trying every one in full would find.
import { reusableMemory } from "@openstbench/core/internal";
import type { Words } from "./columns.ts";
import { type Move, Reading, wordAfter } from "./moves.ts";
import { isLater, type Pair } from "./pair.ts";

export function commonRun(one: Words, at: number, other: Words, otherAt: number): number {
  const most = Math.min(one.length - at, other.length - otherAt);
  let length = 0;
  while (length < most && one[at + length] === other[otherAt + length]) length++;
  return length;
}

const memory = reusableMemory();

/** The distance that no order of the words can beat: what is left when all equal words are paired. */
function leastDistance(words: Words, reference: Words, vocabulary: number): number {
  const unpaired = memory(vocabulary).fill(0, 0, vocabulary);
  for (let at = 0; at < words.length; at++) unpaired[words[at]!]!++;
  let distance = Math.max(words.length, reference.length);
  for (let at = 0; at < reference.length; at++) if (unpaired[reference[at]!]!-- > 0) distance--;
  return distance;
}

type Search = {
  readonly reference: Words;
  readonly text: string;
  readonly forward: Reading;
  readonly backward: Reading;
  readonly least: number;
};

/** Of two moves that gain alike, the one whose list of words sorts later is taken. */
function winsTie(move: Move, rival: Move, words: Words, text: string): boolean {
  for (let at = Math.min(move.start, rival.start); at < Math.max(move.end, rival.end); at++) {
    const own = wordAfter(move, words, at);
    const other = wordAfter(rival, words, at);
    if (own !== other) return isLater(text, own, other);
  }
  return false;
}

/** The move that leaves the least distance, if that is at most `most`. Both readings hold `words`, at `distance`. */
function bestMove(words: Words, distance: number, most: number, search: Search): Move | undefined {
  const { reference, text, forward, backward, least } = search;
  const count = words.length;
  let best: Move | undefined;
  let toBeat = most;

  function consider(from: number, to: number): void {
    const length = commonRun(words, from, reference, to);
    const start = Math.min(from, to);
    const middle = to > from ? from + length : from;
    const end = Math.min(Math.max(from, to) + length, count);
    // Deleting the shorter part and inserting it again undoes the move.
    const bound = Math.max(least, distance - 2 * Math.min(middle - start, end - middle));
    if (bound > toBeat) return;
    const move = { start, middle, end };
    const needed = best === undefined || winsTie(move, best, words, text) ? toBeat : toBeat - 1;
    if (bound > needed) return;
    const left =
      to > from
        ? forward.distanceAfter(start, length, end, backward, needed)
        : backward.distanceAfter(count - end, length, count - start, forward, needed);
    if (left > needed) return;
    best = move;
    toBeat = left;
  }

  for (let from = 0; from < count; from++) {
    const word = words[from];
    for (let to = from + 1; to < reference.length; to++) if (reference[to] === word) consider(from, to);
    for (let to = Math.min(from, reference.length) - 1; to >= 0; to--) if (reference[to] === word) consider(from, to);
  }
  return best;
}

/** The words after every shift that brings them nearer to the reference. A shift moves a run to its place there. */
export function shifted({ hypothesis: original, reference, text }: Pair): Words {
  const least = leastDistance(original, reference, text.length);
  const forward = new Reading(reference, text.length, original.length, false);
  const backward = new Reading(reference, text.length, original.length, true);
  const search = { reference, text, forward, backward, least };
  let words = original;
  let distance = forward.read(words);
  let rate = distance / reference.length;
  for (;;) {
    // The reference tool keeps its rate by subtracting gains. Where that rounds up, a move that saves nothing is a gain.
    const most = rate > distance / reference.length ? distance : distance - 1;
    if (most < least) return words;
    backward.read(words);
    const move = bestMove(words, distance, most, search);
    if (move === undefined) return words;
    const moved: number[] = [];
    for (let at = 0; at < words.length; at++) moved.push(wordAfter(move, words, at));
    words = moved;
    distance = forward.read(words);
    const gain = rate - distance / reference.length;
    rate -= gain;
  }
}
