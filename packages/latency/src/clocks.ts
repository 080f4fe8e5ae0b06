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

/** Plays the pieces in order, none before its time and none over another. The wait for the first is no gap. */
export function playbackOf({ delays, durationsMs }: SpeechOutput, timesMs = delays): Playback {
  const startsMs: number[] = [];
  const gapsMs: number[] = [];
  let endMs = timesMs[0] ?? 0;
  for (const [i, timeMs] of timesMs.entries()) {
    if (timeMs > endMs) gapsMs.push(timeMs - endMs);
    startsMs.push(Math.max(timeMs, endMs));
    endMs = startsMs[i]! + durationsMs[i]!;
  }
  return { startsMs, gapsMs, endMs };
}
