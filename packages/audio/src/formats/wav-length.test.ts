import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { audioDuration, decodeAudio, encodeWav } from "../index.ts";

const PLACEHOLDERS = [0, 36, 44, 3200, 2 ** 24, 1e8, 1e9, 1e9 - 36, 1_234_567_890, 2e9, 2 ** 31 - 1, 2 ** 32 - 1];

const clipOf = (count: number) => ({
  samples: Float32Array.from({ length: count }, (_, i) => Math.round(20_000 * Math.sin(i / 7)) / 32768),
  sampleRate: 16_000,
});

function wavOf(count: number, dataSize = 2 * count, riffSize = Math.min(dataSize + 36, 2 ** 32 - 1)): Buffer {
  const wav = Buffer.from(encodeWav(clipOf(count)));
  wav.writeUInt32LE(riffSize, 4);
  wav.writeUInt32LE(dataSize, 40);
  return wav;
}

const latin1 = (text: string) => Buffer.from(text, "latin1");

describe.for(PLACEHOLDERS)("a WAV with the size %d", (size) => {
  test.for([1700, 9600])(
    "is read to the end of its %d samples with no warning, whatever its RIFF size",
    async (count) => {
      for (const riffSize of [undefined, 0, size, 36 + 2 * count, 2 ** 32 - 1]) {
        // A short tail that a right RIFF size covers is padding.
        if (size === 3200 && riffSize === 36 + 2 * 1700) continue;
        const wav = wavOf(count, size, riffSize);
        expect(await decodeAudio(wav)).toEqual(clipOf(count));
        const duration = await audioDuration(join(folderWith({ "a.wav": wav }), "a.wav"));
        expect(duration).toEqual({ sampleCount: count, sampleRate: 16_000, durationMs: count / 16 });
      }
    },
  );

  test("is refused with another joined to it", async () => {
    await expect(audioDuration(Buffer.concat([wavOf(9600, size), wavOf(9600, size)]))).rejects.toThrow(/several WAV/);
  });
});

test.for([0n, 40n, 2_000_000_000n, 2n ** 32n - 1n, 2n ** 63n - 1n, 2n ** 64n - 1n])(
  "an RF64 with the size %s is read to its end",
  async (size) => {
    const whole = readFileSync(new URL("../vectors/clips/rf64.wav", import.meta.url));
    const streamed = Buffer.from(whole);
    for (const at of [20, 28]) streamed.writeBigUInt64LE(size, at);
    expect(await decodeAudio(streamed)).toEqual(await decodeAudio(whole));
  },
);

test("a size that could be real brings a warning, as does a streamed file that ends within a frame", async () => {
  const warnings = [{ code: "maybe-cut-off" }];
  expect(await audioDuration(wavOf(9600, 1e6))).toMatchObject({ sampleCount: 9600, warnings });
  expect(await audioDuration(wavOf(9600, 2e9).subarray(0, -1))).toMatchObject({ sampleCount: 9599, warnings });
});

test("samples that spell a chunk's name are still audio", async () => {
  const wav = wavOf(9600, 3200);
  wav.write("abcd\x10\0\0\0", 44 + 3200, "latin1");
  expect((await audioDuration(wav)).sampleCount).toBe(9600);
});

test.for([
  ["a known chunk", "LIST\x04\0\0\0INFO"],
  ["unknown chunks", "abcd\x01\0\0\0x\0efgh\x02\0\0\0\x80\x81"],
  ["an ID3 tag", "TAG".padEnd(128, "\0")],
  ["zeros", "\0".repeat(852)],
  ["the end of a multipart body", "\r\n--boundary--\r\n"],
  ["junk that is no whole number of frames", "\x81\x02\x93"],
])("%s after the audio is not audio", async ([, tail]) => {
  expect(await decodeAudio(Buffer.concat([wavOf(1600), latin1(tail!)]))).toEqual(clipOf(1600));
});

test("joined files are refused with metadata between them", async () => {
  const joined = Buffer.concat([wavOf(1600), latin1("LIST\x04\0\0\0INFO"), wavOf(1600)]);
  await expect(audioDuration(joined)).rejects.toThrow(/several WAV/);
});
