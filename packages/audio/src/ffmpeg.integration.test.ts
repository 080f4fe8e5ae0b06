import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { audioDuration, decodeAudio } from "./index.ts";

const ORIGINAL = clipPath("librispeech-clips/3005-163389-0004.flac");

function encoded(name: string, ...options: string[]): string {
  const path = join(folderWith(), name);
  const { error, stderr } = spawnSync("ffmpeg", ["-v", "error", "-i", ORIGINAL, ...options, `file:${path}`], {
    encoding: "utf8",
  });
  if (error) throw new Error("These tests need ffmpeg on the PATH (Debian: apt-get install ffmpeg).", { cause: error });
  expect(stderr).toBe("");
  return path;
}

test.for([
  ["-lossless: 'a' $(b).m4a", "-c:a", "alac"],
  ["clip.aiff"],
  ["clip.mka", "-c:a", "flac"],
  ["clip.oga", "-c:a", "flac"],
])("%s decodes to the original samples, from its path and from its bytes", async ([name, ...options]) => {
  const path = encoded(name!, ...options);
  const original = await decodeAudio(ORIGINAL);
  expect(await decodeAudio(path)).toEqual(original);
  expect(await decodeAudio(readFileSync(path))).toEqual(original);
});

test.for([["clip.m4a"], ["clip.aac"], ["adpcm.wav", "-c:a", "adpcm_ima_wav"]])(
  "%s lasts about as long as its original",
  async ([name, ...options]) => {
    const { durationMs } = await audioDuration(encoded(name!, ...options));
    // These encoders pad to whole blocks, and raw AAC cannot record its delay.
    expect(durationMs).toBeGreaterThanOrEqual(2470);
    expect(durationMs).toBeLessThan(2470 + 2 * 64);
  },
);

test.for([["index-last.m4a"], ["index-first.m4a", "-movflags", "+faststart"], ["clip.aiff"]])(
  "%s is refused when cut",
  async ([name, ...options]) => {
    const bytes = readFileSync(encoded(name!, ...options));
    await expect(decodeAudio(bytes.subarray(0, bytes.length >> 1))).rejects.toMatchObject({
      fault: { skipped: "undecodable-audio" },
    });
  },
);

test.for([["adpcm_ima_wav"], ["adpcm_ms"], ["libmp3lame"], ["adpcm_ms", "-rf64", "always"]])(
  "a WAV of %s is read to its end, whatever size its header gives",
  async ([codec, ...options]) => {
    const path = encoded("clip.wav", "-c:a", codec!, ...options);
    const { sampleCount } = await audioDuration(path);
    const bytes = readFileSync(path);
    for (const size of [0, 44, 2048, 1e6, 2e9, 2 ** 32 - 1]) {
      for (const at of options.length > 0 ? [20, 28] : [4, bytes.indexOf("data") + 4]) bytes.writeUInt32LE(size, at);
      writeFileSync(path, bytes);
      const { samples, warnings = [] } = await decodeAudio(size === 44 ? bytes : path);
      expect([size, samples.length, warnings.length]).toEqual([size, sampleCount, size === 1e6 ? 1 : 0]);
    }
  },
);

test("the limit on length holds through ffmpeg", async () => {
  await expect(decodeAudio(encoded("clip.m4a"), { maxSeconds: 1 })).rejects.toMatchObject({
    fault: { skipped: "too-long" },
  });
});

test.for([["long.flac"], ["long.mp3"], ["long.ogg"], ["long.opus"], ["long.webm"]])(
  "%s, which is decoded in many blocks, has ffmpeg's samples",
  async ([name]) => {
    const path = encoded(name!, "-af", "aloop=loop=40:size=39520");
    const { samples } = await decodeAudio(path);
    const decoder = /opus|webm/.test(name!) ? ["-c:a", "libopus", "-request_sample_fmt", "flt"] : [];
    const { stdout } = spawnSync("ffmpeg", [...decoder, "-i", path, "-f", "f32le", "-"], { maxBuffer: 2 ** 28 });
    const theirs = new Float32Array(Uint8Array.from(stdout).buffer);
    expect([samples.length, theirs.length > 100 * 16_000]).toEqual([theirs.length, true]);
    expect(samples.reduce((most, sample, i) => Math.max(most, Math.abs(sample - theirs[i]!)), 0)).toBeLessThan(1e-3);
  },
);
