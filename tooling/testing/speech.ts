import { decodeAudio } from "@openstbench/audio";
import type { Waveform } from "@openstbench/core";
import { clipPath } from "../paths.ts";

/** How recorded answers name their input: clips to join end to end, and a rate to declare for their samples. */
export type RecordedClip = { readonly clip: string | readonly string[]; readonly declaredRate?: number };

export async function recordedClip({ clip, declaredRate = 16_000 }: RecordedClip): Promise<Waveform> {
  const parts = await Promise.all([clip].flat().map((name) => decodeAudio(clipPath(name))));
  return { samples: Float32Array.from(parts.flatMap(({ samples }) => [...samples])), sampleRate: declaredRate };
}

/** Real speech at 16 kHz, `seconds` long: part of one clip, or that clip over and over. */
export async function speechOf(seconds: number): Promise<Waveform> {
  const { samples, sampleRate } = await decodeAudio(clipPath("librispeech-clips/3005-163389-0004.flac"));
  const firstWord = 8000;
  const length = Math.round(seconds * sampleRate);
  return { samples: Float32Array.from({ length }, (_, i) => samples[(firstWord + i) % samples.length]!), sampleRate };
}

export const silenceOf = (seconds: number, sampleRate = 16_000): Waveform => ({
  samples: new Float32Array(Math.round(seconds * sampleRate)),
  sampleRate,
});
