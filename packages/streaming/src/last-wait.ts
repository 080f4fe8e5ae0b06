import { levelsOf, soundsIn, WAITING } from "@openstbench/audio/internal";
import type { Recording } from "./record.ts";

/** Leaves out the pieces that follow the last sound, by the rule that scoring uses. */
async function untilLastSound(recording: Recording): Promise<Recording> {
  const { trace, audio } = recording;
  if (trace.output.kind !== "speech" || !audio) return recording;
  const soundEndMs = soundsIn(await levelsOf({ audio }), WAITING).at(-1)?.[1] ?? 0;
  const { delays, elapsedMs, durationsMs } = trace.output;
  let [count, keptMs] = [0, 0];
  // Sound is found to the millisecond, so its end may be rounded up into a piece that has none.
  while (count < durationsMs.length && keptMs + 1 <= soundEndMs) keptMs += durationsMs[count++]!;
  const output = {
    ...trace.output,
    delays: delays.slice(0, count),
    elapsedMs: elapsedMs?.slice(0, count),
    durationsMs: durationsMs.slice(0, count),
  };
  const samples = audio.samples.subarray(0, Math.round((keptMs * audio.sampleRate) / 1000));
  return { ...recording, trace: { ...trace, output }, audio: count === 0 ? undefined : { ...audio, samples } };
}

/**
 * For a system that never says that it is done. How long we then listened for more is our choice and not its doing, so
 * the sample ends with its last output, or with the source if that is later.
 */
export async function withoutLastWait(recording: Recording): Promise<Recording> {
  const { trace, ...rest } = await untilLastSound(recording);
  const wallMs = Math.max(trace.sourceLength ?? 0, trace.output.elapsedMs?.at(-1) ?? 0);
  return { ...rest, trace: { ...trace, wallMs } };
}
