import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { audioDuration, decodeAudio } from "@openstbench/audio";
import { expect, test } from "vitest";
import { clipPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { folderWith } from "../testing/folders.ts";

type Answer = {
  decoded: { file: string; expected: string }[];
  resampled: { file: string; rate: number; soxr: string; ffmpeg: string }[];
};

const floatsIn = (file: string) => new Float32Array(Uint8Array.from(readFileSync(file)).buffer);
const largestGap = (ours: Float32Array, theirs: Float32Array) =>
  ours.reduce((gap, value, i) => Math.max(gap, Math.abs(value - theirs[i]!)), 0);

function decibelsBelow(ours: Float32Array, theirs: Float32Array): number {
  const shared = theirs.subarray(0, ours.length);
  const error = shared.reduce((sum, value, i) => sum + (value - ours[i]!) ** 2, 0);
  return 10 * Math.log10(shared.reduce((sum, value) => sum + value ** 2, 0) / error);
}

test("decoding and resampling agree with soundfile, ffmpeg and soxr", async () => {
  const { decoded, resampled } = askPython<Answer>("base", repositoryPath("tooling/parity/audio.py"), {
    folder: folderWith(),
    clip: clipPath("librispeech-clips/3005-163389-0004.flac"),
    wideClip: clipPath("multilingual-clips/fr-common_voice_fr_17301936.mp3"),
  });
  expect(decoded).toHaveLength(40);
  for (const { file, expected } of decoded) {
    const [{ samples }, theirs] = [await decodeAudio(file), floatsIn(expected)];
    expect
      .soft([samples.length, (await audioDuration(file)).sampleCount], basename(file))
      .toEqual([theirs.length, theirs.length]);
    // Lossless formats differ only in how the mean of the channels rounds. Opus decoders need not agree exactly.
    const tolerance = /flac|wav/.test(file) ? 1e-7 : /opus/.test(file) ? 1e-3 : 1e-5;
    expect.soft(largestGap(samples, theirs), basename(file)).toBeLessThanOrEqual(tolerance);
  }
  for (const clip of resampled) {
    for (const [resampler, least] of [
      ["soxr", 75],
      ["ffmpeg", 110],
    ] as const) {
      const { samples } = await decodeAudio(clip.file, { sampleRate: 16_000, resampler });
      const margin = decibelsBelow(samples, floatsIn(clip[resampler]));
      console.log(`${resampler} from ${clip.rate} Hz: the error is ${margin.toFixed(0)} dB below the signal`);
      expect.soft(margin, `${resampler} from ${clip.rate} Hz`).toBeGreaterThan(least);
    }
  }
});
