import { concatenated, seededRandom } from "@openstbench/core/internal";
import { describe, expect, test } from "vitest";
import { encodeWav } from "./index.ts";
import { soundsIn, WAITING } from "./sounds.ts";
import { cutExcerpts, levelsOf, type PlayedAudio } from "./time-line.ts";

const RATE = 16_000;
const random = seededRandom(16);

const level = (ms: number, value: number) => new Float32Array((ms * RATE) / 1000).fill(value);
/** Noise whose power is `belowDb` under that of a level of 0.25. */
const noise = (ms: number, belowDb: number) =>
  level(ms, 0.25 / 10 ** (belowDb / 20)).map((it) => (random() < 0.5 ? -it : it));
const clipOf = (...parts: Float32Array[]) => ({ samples: concatenated(parts), sampleRate: RATE });
const soundsOf = async (played: PlayedAudio) => soundsIn(await levelsOf(played), WAITING);

describe("silence", () => {
  test.for([
    { between: "200 ms of zeros", gap: level(200, 0), count: 2 },
    { between: "199 ms of zeros", gap: level(199, 0), count: 1 },
    { between: "noise 36 dB down", gap: noise(500, 36), count: 2 },
    { between: "noise 33 dB down", gap: noise(500, 33), count: 1 },
  ])("$between leaves $count stretches of sound", async ({ gap, count }) => {
    expect(await soundsOf({ audio: clipOf(level(300, 0.25), gap, level(300, 0.25)) })).toHaveLength(count);
  });

  test.for([1, 0.01])("is found to the millisecond at a gain of %d, and at the ends however short", async (gain) => {
    const audio = clipOf(level(7, 0), level(333, 0.25 * gain), level(401, 0), level(59, 0.1 * gain), level(3, 0));
    expect(await soundsOf({ audio })).toEqual([
      [7, 340],
      [741, 800],
    ]);
  });

  test("is not moved by a beep that is 40 dB louder than a long recording", async () => {
    const audio = clipOf(level(500, 0.9), level(1000, 0), level(15_000, 0.009), level(500, 0), level(15_000, 0.009));
    expect(await soundsOf({ audio })).toEqual([
      [0, 500],
      [1500, 16_500],
      [17_000, 32_000],
    ]);
  });

  test("is all there is in a clip that never reaches -60 dBFS", async () => {
    expect(await soundsOf({ audio: clipOf(level(300, 0), level(300, 0.0009)) })).toEqual([]);
  });

  test("lies between the cues of a clip", async () => {
    const cues = [
      { inClipMs: 0, playedMs: 1000 },
      { inClipMs: 100, playedMs: 9000 },
    ];
    expect(await soundsOf({ audio: clipOf(level(300, 0.25)), cues })).toEqual([
      [1000, 1100],
      [9000, 9200],
    ]);
  });
});

test("excerpts are the samples of their stretches, across blocks, in any order, and up to the end", async () => {
  const samples = Float32Array.from({ length: 100 * RATE }, (_, i) => ((i % 30_011) - 15_000) / 32768);
  const excerpts = [
    [[50_000, 99_000]],
    [
      [10, 20],
      [60_000, 60_005],
    ],
    [[99_990, 101_000]],
    [[200_000, 201_000]],
  ] as const;
  const cut: Float32Array[] = [];
  await cutExcerpts({ audio: encodeWav({ samples, sampleRate: RATE }) }, excerpts, (excerpt, index) => {
    cut[index] = excerpt.samples;
  });
  const expected = excerpts.map((spans) =>
    concatenated(spans.map(([from, to]) => samples.subarray(from * 16, to * 16))),
  );
  expect(cut.map((it, i) => Buffer.from(it.slice().buffer).equals(Buffer.from(expected[i]!.slice().buffer)))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});
