import { readdirSync } from "node:fs";
import type { Waveform } from "@openstbench/core";
import { clipPath, repositoryPath } from "../../../tooling/paths.ts";
import { recordedClip } from "../../../tooling/testing/speech.ts";

/** The real weights, as speechmos has them. */
export const MODEL_FOLDER = repositoryPath("tooling/fixtures/dnsmos_models");

export const LIBRISPEECH = readdirSync(clipPath("librispeech-clips"))
  .filter((name) => name.endsWith(".flac"))
  .map((name) => `librispeech-clips/${name}`)
  .sort();

/** The LibriSpeech clips end to end, and over again, cut to this length. */
export async function talkOf(seconds: number): Promise<Waveform> {
  const shortestClipSeconds = 2;
  const { samples, sampleRate } = await recordedClip({ clip: LIBRISPEECH.slice(0, 1 + seconds / shortestClipSeconds) });
  const length = Math.round(seconds * sampleRate);
  return { samples: Float32Array.from({ length }, (_, index) => samples[index % samples.length]!), sampleRate };
}
