import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { decodeAudio, encodeWav, type Resampler, resample } from "./index.ts";
import { decodeAhead, kaldiFilterBank, readSpeech, whisperLogMel } from "./internal.ts";
import frontEnds from "./vectors/front-ends.json" with { type: "json" };
import resamplers from "./vectors/resamplers.json" with { type: "json" };
import whisper from "./vectors/whisper-log-mel.json" with { type: "json" };

const speech = await decodeAudio(clipPath(frontEnds.clip));
const at = (values: Float32Array, offsets: number[]) => offsets.map((offset) => values[offset]!);
const sumOfSquares = (values: Float32Array) => values.reduce((sum, value) => sum + value * value, 0);

describe("resampling", () => {
  test.for(frontEnds.resample)("from $declaredRate Hz equals torchaudio's", (recorded) => {
    const { samples } = resample({ ...speech, sampleRate: recorded.declaredRate }, 16_000, "torchaudio");
    expect(samples).toHaveLength(recorded.length);
    expectScores(at(samples, recorded.offsets), recorded.values, frontEnds.tolerance.resample.values);
    expectScores([sumOfSquares(samples) / recorded.sumOfSquares], [1], frontEnds.tolerance.resample.sumOfSquares);
  });

  test.for(resamplers.cases)("from $declaredRate Hz is close to $resampler", (recorded) => {
    const { samples } = resample(
      { ...speech, sampleRate: recorded.declaredRate },
      16_000,
      recorded.resampler as Resampler,
    );
    expect(samples).toHaveLength(recorded.length);
    // ffmpeg's filter is the same one. libsoxr is a cascade, which one filter only comes close to.
    expectScores(at(samples, recorded.offsets), recorded.values, recorded.resampler === "soxr" ? 2e-4 : 1e-6);
  });

  test("has torchaudio's length where float32 rounds it down", () => {
    expect(
      resample({ samples: new Float32Array(90_569), sampleRate: 22_050 }, 16_000, "torchaudio").samples,
    ).toHaveLength(65_719);
  });

  test.for(["soxr", "torchaudio", "ffmpeg"] as const)(
    "by %s keeps a tone at a rate that shares no factor",
    (resampler) => {
      const tone = (rate: number) =>
        Float32Array.from({ length: rate / 4 }, (_, i) => Math.sin((2 * Math.PI * 440 * i) / rate));
      const { samples } = resample({ samples: tone(11_127), sampleRate: 11_127 }, 16_000, resampler);
      expectScores(samples.subarray(300, -300), [...tone(16_000).subarray(300, samples.length - 300)], 2e-3);
    },
  );

  test("refuses an unknown filter", () => {
    expect(() => resample(speech, 8000, "linear" as never)).toThrow(/soxr, torchaudio, ffmpeg/);
  });
});

test("the filter bank equals Kaldi's", async () => {
  const chunk = new Float32Array(160_000);
  chunk.set(speech.samples);
  const { values, frames, bands } = await kaldiFilterBank(chunk, 128);
  const stages = [values, values.map((value) => (value - 15.41663) / (2 * 6.55582))];
  for (const [index, recorded] of frontEnds.fbank.entries()) {
    expect([frames, bands]).toEqual(recorded.shape);
    expectScores(at(stages[index]!, recorded.offsets), recorded.values, frontEnds.tolerance.fbank.values);
    expectScores([sumOfSquares(stages[index]!) / recorded.sumOfSquares], [1], frontEnds.tolerance.fbank.sumOfSquares);
  }
});

test.for(whisper.cases)("the log-mel spectrogram of $bands bands equals Whisper's", async (recorded) => {
  const { values, frames } = await whisperLogMel(speech.samples, recorded.bands, 3);
  expect(frames).toBe(recorded.frames);
  expectScores(at(values, recorded.offsets), recorded.values, 2e-5);
  expectScores([sumOfSquares(values) / recorded.sumOfSquares], [1], 1e-5);
});

describe("a clip for a speech model", () => {
  const rules = { resampler: "torchaudio" } as const;
  const warningsFor = async (clip: Parameters<typeof readSpeech>[0]) =>
    (await readSpeech(clip, rules)).warnings.map(({ code }) => code);

  test("has no warning if it is real wide-band speech", async () => {
    for (const folder of ["librispeech-clips", "multilingual-clips"]) {
      for (const file of readdirSync(clipPath(folder)).filter((name) => /\.(flac|wav|mp3)$/.test(name))) {
        expect(await warningsFor(clipPath(`${folder}/${file}`)), file).toEqual([]);
      }
    }
  });

  test("is narrow-band at 8 kHz, and still is once upsampled and saved", async () => {
    const narrow = resample(speech, 8000);
    expect(await warningsFor(narrow)).toEqual(["narrow-band"]);
    expect(await warningsFor(encodeWav(resample(narrow, 44_100, "ffmpeg")))).toEqual(["narrow-band"]);
  });

  test("is overloaded if its samples are unscaled integers", async () => {
    expect(await warningsFor({ ...speech, samples: speech.samples.map((sample) => sample * 32768) })).toEqual([
      "overloaded-audio",
    ]);
  });

  test("is silent if it holds only dither or a constant", async () => {
    for (const sampleAt of [(i: number) => ((i % 3) - 1) / 32768, () => 0.3]) {
      const clip = { samples: speech.samples.map((_, i) => sampleAt(i)), sampleRate: 24_000 };
      await expect(readSpeech(clip, rules)).rejects.toMatchObject({ fault: { skipped: "silent-audio" } });
    }
  });
});

test("decoding runs a bounded way ahead, in order, and a failure waits for its turn", async () => {
  let started = 0;
  const decode = async (item: number) => {
    started++;
    if (item === 2) throw new Error("bad clip");
    return item;
  };
  const seen: unknown[] = [];
  for (const clip of decodeAhead([1, 2, 3, 4, 5], decode)) seen.push([await clip.catch(() => "failed"), started]);
  expect(seen).toEqual([
    [1, 3],
    ["failed", 4],
    [3, 5],
    [4, 5],
    [5, 5],
  ]);
});
