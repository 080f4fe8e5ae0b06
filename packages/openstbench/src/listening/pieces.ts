// A long recording goes to the recogniser in pieces. Whisper then has no long silence in which to make up words, memory
// does not grow with the length, and the cache keeps each piece as it is done.
import { type Levels, soundsIn, WAITING } from "@openstbench/audio/internal";
import { concatenated, sharedBy, spansOfJoined, type TimeSpan, unionOf } from "@openstbench/core/internal";

/** Just within Whisper's window. */
const LONGEST_MS = 29_000;
const SHORTEST_MS = 18_000;
/** This much of a silence is kept at each of its ends. */
const MARGIN_MS = 400;
/** A piece ends in the middle of the quietest stretch of this length. */
const QUIET_MS = 600;

function quietestEnd(powers: Float32Array, startMs: number): number {
  const first = startMs + SHORTEST_MS - QUIET_MS / 2;
  let [sum, least, endMs] = [0, Infinity, 0];
  for (let ms = first; ms < startMs + LONGEST_MS; ms++) {
    // Amplitudes, since in powers one loud moment outweighs any length of pause.
    sum += Math.sqrt(powers[ms]!) - (ms - QUIET_MS >= first ? Math.sqrt(powers[ms - QUIET_MS]!) : 0);
    if (ms - first >= QUIET_MS && sum <= least) [least, endMs] = [sum, ms - QUIET_MS / 2];
  }
  return endMs;
}

/** The stretches of the recording that hold sound, with their margins. */
export function soundingParts(levels: Levels): TimeSpan[] {
  const widened = soundsIn(levels, WAITING).map(
    ([startMs, endMs]): TimeSpan => [startMs - MARGIN_MS, endMs + MARGIN_MS],
  );
  return sharedBy(unionOf(widened), [[0, levels.powers.length]]);
}

/** Each piece is some stretches of `parts`, to be put end to end. */
export function piecesOf({ powers }: Levels, parts: readonly TimeSpan[]): TimeSpan[][] {
  const joined = concatenated(parts.map(([startMs, endMs]) => powers.subarray(startMs, endMs)));
  const pieces: TimeSpan[][] = [];
  for (let startMs = 0; startMs < joined.length; ) {
    const endMs = joined.length - startMs <= LONGEST_MS ? joined.length : quietestEnd(joined, startMs);
    pieces.push(spansOfJoined(parts, [startMs, endMs]));
    startMs = endMs;
  }
  return pieces;
}
