import type { Sample, Waveform } from "@openstbench/core";
import type { StreamingSource } from "../src/index.ts";

/** A constant signal. Test agents read `level` to tell one sample from another. */
export const tone = (ms: number, level = 0.25, sampleRate = 16000): Waveform => ({
  samples: new Float32Array(Math.round((ms * sampleRate) / 1000)).fill(level),
  sampleRate,
});

export const sourcesOf = (clips: Record<string, StreamingSource["audio"]>): StreamingSource[] =>
  Object.entries(clips).map(([id, audio]) => ({ id, audio }));

/** Each sample's text, or the code of its failure. */
export const outcomesOf = (samples: readonly Sample[]) =>
  samples.map((sample) => sample.absent?.trace?.skipped ?? sample.hypothesis);
