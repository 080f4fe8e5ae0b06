import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { seededRandom } from "@openstbench/core/internal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { audioDuration, decodeAudio, encodeWav } from "./index.ts";
import { readSpeech } from "./speech.ts";
import formats from "./vectors/formats.json" with { type: "json" };

const pathOf = (file: string) => fileURLToPath(new URL(`vectors/clips/${file}`, import.meta.url));
const bytesOf = (file: string) => readFileSync(pathOf(file));
const skipped = (code: string) => ({ name: "InputError", fault: { skipped: code } });

test.for(formats.cases)("$file decodes as in $decoder", async ({ file, sampleRate, sampleCount, probes }) => {
  const { samples, ...format } = await decodeAudio(pathOf(file));
  expect({ ...format, sampleCount: samples.length }).toEqual({ sampleRate, sampleCount });
  const probed = probes.map((_, i) => samples[Math.floor((i * (sampleCount - 1)) / (probes.length - 1))]!);
  // Lossless samples differ only by the recorded digits; lossy decoders round differently.
  expectScores(probed, probes, /wav|flac/.test(file) ? 1e-7 : 5e-5);
  expect(await audioDuration(bytesOf(file))).toMatchObject({ sampleRate, sampleCount });
});

test("every LibriSpeech clip decodes to the checksum in its header", async () => {
  const rows = readFileSync(clipPath("librispeech-clips/transcripts.tsv"), "utf8").trim().split("\n").slice(1);
  expect(rows).toHaveLength(25);
  for (const [file, , , count, md5] of rows.map((row) => row.split("\t"))) {
    const path = clipPath(`librispeech-clips/${file}`);
    const pcm = Int16Array.from((await decodeAudio(path)).samples, (sample) => sample * 32768);
    expect(createHash("md5").update(pcm).digest("hex"), file).toBe(md5);
    expect((await audioDuration(path)).sampleCount).toBe(Number(count));
  }
});

test.for(["fr-common_voice_fr_17301936.mp3", "ja-common_voice_ja_24511055.mp3"])(
  "%s lasts as long as it decodes",
  async (name) => {
    const path = clipPath(`multilingual-clips/${name}`);
    expect((await audioDuration(path)).sampleCount).toBe((await decodeAudio(path)).samples.length);
  },
);

test("a file is known by its content, through tags and whatever its name", async () => {
  const id3 = Buffer.from("ID3\x04\0\0\0\0\0\x03abc", "latin1");
  const tagged = Buffer.concat([id3, bytesOf("s24.flac"), Buffer.from("TAG".padEnd(128))]);
  const folder = folderWith({ "really-flac.wav": tagged });
  expect(await decodeAudio(join(folder, "really-flac.wav"))).toEqual(await decodeAudio(pathOf("s24.flac")));
});

test("MP3 files that were joined end to end keep all their audio", async () => {
  const one = await audioDuration(bytesOf("vbr.mp3"));
  const joined = Buffer.concat([bytesOf("vbr.mp3"), bytesOf("vbr.mp3")]);
  const { samples } = await decodeAudio(joined);
  expect(samples.length).toBeGreaterThanOrEqual(2 * one.sampleCount);
  expect((await audioDuration(joined)).sampleCount).toBe(samples.length);
});

test("a written WAV reads back, clipped in 16 bits and untouched in float32", async () => {
  const waveform = { samples: Float32Array.of(0, 0.25, -1, 1.5, 1e-7), sampleRate: 24_000 };
  expect(await decodeAudio(encodeWav(waveform, { encoding: "float32" }))).toEqual(waveform);
  expect([...(await decodeAudio(encodeWav(waveform))).samples]).toEqual([0, 0.25, -1, 32767 / 32768, 0]);
});

test("a WAV whose sizes were never filled in is read to its end", async () => {
  const wav = encodeWav({ samples: Float32Array.of(0.5, 0.25), sampleRate: 8000 })
    .fill(0, 4, 8)
    .fill(0, 40, 44);
  expect([...(await decodeAudio(wav)).samples]).toEqual([0.5, 0.25]);
});

describe("bad clips", () => {
  // A streamed WAV has no length to fall short of.
  test.for(formats.cases.filter(({ file }) => file.endsWith(".wav") && file !== "streamed.wav"))(
    "$file is refused when cut in its header or in a frame, and read with a warning when cut between frames",
    async ({ file }) => {
      const bytes = bytesOf(file);
      const start = bytes.indexOf("data") + 8;
      const frameBytes = Math.floor((bytes.length - start) / 301);
      for (const end of [start - 20, start, start + 100 * frameBytes + 1].slice(0, frameBytes > 1 ? 3 : 2)) {
        await expect(decodeAudio(bytes.subarray(0, end))).rejects.toMatchObject(skipped("undecodable-audio"));
        await expect(audioDuration(bytes.subarray(0, end))).rejects.toThrow(/cut off/);
      }
      const cut = bytes.subarray(0, start + 100 * frameBytes);
      const warnings = [{ code: "maybe-cut-off" }];
      expect(await audioDuration(cut)).toMatchObject({ sampleCount: 100, warnings });
      expect(await decodeAudio(cut, { sampleRate: 16_000 })).toMatchObject({ warnings });
      expect(await readSpeech(cut, { resampler: "soxr" })).toMatchObject({ warnings });
    },
  );

  test.for(formats.cases.filter(({ file }) => !file.endsWith(".wav")))(
    "$file is refused when cut",
    async ({ file }) => {
      const bytes = bytesOf(file);
      for (const share of [0.01, 0.31, 0.63, 0.9]) {
        const cut = bytes.subarray(0, Math.floor(bytes.length * share));
        await expect(decodeAudio(cut)).rejects.toMatchObject(skipped("undecodable-audio"));
        await expect(audioDuration(cut)).rejects.toMatchObject(skipped("undecodable-audio"));
      }
    },
  );

  test.for(["streamed.flac", "vorbis.ogg", "opus.ogg", "untagged.mp3"])(
    "%s is refused with a hole in it",
    async (file) => {
      const bytes = bytesOf(file);
      const holed = Buffer.concat([bytes.subarray(0, bytes.length >> 1), bytes.subarray((bytes.length >> 1) + 37)]);
      await expect(decodeAudio(holed)).rejects.toMatchObject(skipped("undecodable-audio"));
    },
  );

  test("a WAV that was appended to is not taken for its first piece", async () => {
    const wav = encodeWav({ samples: new Float32Array(4000).fill(-0.01), sampleRate: 8000 });
    await expect(audioDuration(Buffer.concat([wav, wav]))).rejects.toThrow(/several WAV files/);
    expect((await audioDuration(Buffer.concat([wav, wav.subarray(44)]))).sampleCount).toBe(8000);
    const tagged = Buffer.concat([wav, Buffer.from("LIST"), Buffer.alloc(8000)]);
    expect((await audioDuration(tagged)).sampleCount).toBe(4000);
  });

  test("the message names the file and the fault", async () => {
    const folder = folderWith({ "page.wav": "<html>404</html>", "none.mp3": "", "lfs.wav": "version https://git-lfs" });
    await expect(decodeAudio(join(folder, "page.wav"))).rejects.toThrow(/page\.wav: .*no known audio format/);
    await expect(decodeAudio(join(folder, "none.mp3"))).rejects.toThrow(/none\.mp3: .*no bytes/);
    await expect(decodeAudio(join(folder, "lfs.wav"))).rejects.toThrow(/Git LFS/);
    await expect(decodeAudio(join(folder, "gone.wav"))).rejects.toMatchObject(skipped("missing-audio"));
    await expect(decodeAudio(folder)).rejects.toMatchObject(skipped("unreadable-audio"));
  });

  test("an empty clip has a duration of zero, and no samples to decode", async () => {
    const wav = encodeWav({ samples: new Float32Array(0), sampleRate: 16_000 });
    expect((await audioDuration(wav)).durationMs).toBe(0);
    await expect(decodeAudio(wav)).rejects.toMatchObject(skipped("empty-audio"));
  });

  test("samples must be finite, and come with their rate", async () => {
    const samples = Float32Array.of(0, Number.POSITIVE_INFINITY);
    const wav = encodeWav({ samples, sampleRate: 8000 }, { encoding: "float32" });
    await expect(decodeAudio(wav)).rejects.toMatchObject(skipped("invalid-samples"));
    await expect(decodeAudio(samples as never)).rejects.toThrow(/samples with their rate/);
    await expect(decodeAudio({ samples, sampleRate: 16 })).rejects.toThrow(/sample rate is 16/);
  });

  test.for(["streamed.flac", "untagged.mp3", "vorbis.ogg", "opus.webm"])(
    "%s is refused past the limit",
    async (file) => {
      await expect(decodeAudio(pathOf(file), { maxSeconds: 0.2 })).rejects.toMatchObject(skipped("too-long"));
    },
  );

  test("a format that needs ffmpeg says so where there is none", async () => {
    vi.stubEnv("PATH", folderWith());
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(decodeAudio(Buffer.from("\0\0\0\x1cftypM4A "))).rejects.toThrow(/M4A or MP4 needs ffmpeg/);
  });

  test("random damage to headers gives audio or an InputError, and prints nothing", async () => {
    vi.stubEnv("PATH", folderWith());
    const printed = (["log", "warn", "error"] as const).map((method) => vi.spyOn(console, method));
    onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
    const random = seededRandom(3);
    const below = (limit: number) => Math.floor(random() * limit);
    const outcomes = new Set<string>();
    for (const { file } of formats.cases) {
      for (let round = 0; round < 60; round++) {
        const bytes = bytesOf(file);
        const reach = round % 2 ? 64 : 700;
        for (let left = 1 + below(3); left > 0; left--) bytes[below(reach)] = [0, 255, below(256)][below(3)]!;
        const decoded = decodeAudio(bytes).then(({ samples }) => (samples.length > 0 ? "audio" : "nothing"));
        outcomes.add(await decoded.catch((error: Error) => error.name));
      }
    }
    expect([...outcomes].sort()).toEqual(["InputError", "audio"]);
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
  });
});
