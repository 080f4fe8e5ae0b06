import type { SpeechOutput } from "@openstbench/core";

/** OmniSTEval's repair of SimulEval's elapsed times: each is charged only the computation since the one before. */
export function repairElapsed(delays: readonly number[], elapsedMs: readonly number[]): number[] {
  const repaired: number[] = [];
  for (const [i, elapsed] of elapsedMs.entries()) {
    repaired.push(i === 0 ? elapsed : Math.max(repaired[i - 1]!, elapsed - elapsedMs[i - 1]! + delays[i - 1]!));
  }
  return repaired;
}

export type Playback = { readonly startsMs: number[]; readonly gapsMs: number[]; readonly endMs: number };

/** Plays the pieces in order, none before its delay and none over another. The wait for the first is no gap. */
export function playbackOf({ delays, durationsMs }: SpeechOutput): Playback {
  const startsMs: number[] = [];
  const gapsMs: number[] = [];
  let endMs = delays[0] ?? 0;
  for (const [i, delay] of delays.entries()) {
    if (delay > endMs) gapsMs.push(delay - endMs);
    startsMs.push(Math.max(delay, endMs));
    endMs = startsMs[i]! + durationsMs[i]!;
  }
  return { startsMs, gapsMs, endMs };
}
