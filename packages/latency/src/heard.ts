// Speech as a listener hears it, whatever the pieces in which it was sent.
import type { SpeechOutput } from "@openstbench/core";
import { sharedBy, type TimeSpan } from "@openstbench/core/internal";
import { playbackOf } from "./clocks.ts";
import { firstAtLeast } from "./metrics/atd.ts";

/** Sound is found to the millisecond, so its edge may lie that far outside its piece. */
const RESOLUTION_MS = 1;

/** Where each piece begins in the logged audio, and when it is played. */
export function cuesOf(output: SpeechOutput): { inClipMs: number; playedMs: number }[] {
  const { delays, durationsMs, gapsInAudio } = output;
  let nextMs = 0;
  return playbackOf(output).startsMs.map((playedMs, i) => {
    const inClipMs = gapsInAudio ? playedMs - delays[0]! : nextMs;
    nextMs = inClipMs + durationsMs[i]!;
    return { inClipMs, playedMs };
  });
}

/** Moves a moment of the playback from the delays to the playback from `elapsedMs`. An `end` stays with the piece before it. */
export function withComputation(output: SpeechOutput, elapsedMs: readonly number[]) {
  const [plain, aware] = [playbackOf(output).startsMs, playbackOf(output, elapsedMs).startsMs];
  return (playedMs: number, edge: "start" | "end"): number => {
    const piece = Math.max(0, firstAtLeast(plain, playedMs + (edge === "start" ? RESOLUTION_MS : -RESOLUTION_MS)) - 1);
    return Math.max(0, playedMs + aware[piece]! - plain[piece]!);
  };
}

/**
 * The output of a system that sounds the same, sends its sound just as it is played, and otherwise waits. Each stretch of
 * sound is cut into pieces of `pieceMs`, and what remains.
 */
export function heardOutput(
  output: SpeechOutput,
  elapsedMs: readonly number[] | undefined,
  pieceMs: number,
): SpeechOutput {
  const [delays, durationsMs]: [number[], number[]] = [[], []];
  for (const [startMs, endMs] of output.heard!.soundsMs) {
    for (let ms = startMs; ms < endMs; ms += pieceMs) {
      delays.push(ms);
      durationsMs.push(Math.min(pieceMs, endMs - ms));
    }
  }
  const delayed = elapsedMs && withComputation(output, elapsedMs);
  return { kind: "speech", delays, durationsMs, elapsedMs: delayed && delays.map((ms) => delayed(ms, "start")) };
}

/** Whether playback waited in the midst of a stretch of sound, too briefly for that to count as silence. */
export function stutters(output: SpeechOutput): boolean {
  const { startsMs } = playbackOf(output);
  const waits = startsMs.slice(1).map((startMs, i): TimeSpan => [startsMs[i]! + output.durationsMs[i]!, startMs]);
  return sharedBy(waits, output.heard!.soundsMs).some(([fromMs, toMs]) => toMs - fromMs > RESOLUTION_MS);
}
