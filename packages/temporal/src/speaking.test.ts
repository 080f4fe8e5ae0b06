import type { Metric, Sample } from "@openstbench/core";
import { expect, test } from "vitest";
import { silenceRatioMetric, speechOverlapMetric, type TimeShare } from "./index.ts";

/** A second for each character: `#` is speech, and `.` a room's noise, 30 dB below it. */
const clip = (pattern: string) => ({
  samples: Float32Array.from({ length: pattern.length * 8000 }, (_, i) =>
    pattern[Math.floor(i / 8000)] === "#" ? 0.25 : 0.007,
  ),
  sampleRate: 8000,
});
const SILENT = { samples: new Float32Array(8000), sampleRate: 8000 };

async function scoreOf(metric: Metric<TimeShare>, ...samples: Omit<Sample, "id">[]) {
  const outcomes = await metric.measure(samples.map((sample, i) => ({ id: `${i}`, ...sample })));
  return metric.aggregate(outcomes.flatMap((outcome) => ("stats" in outcome ? [outcome.stats] : [])));
}

test("the silence ratio counts the pauses between the first sound and the last, over the whole set", async () => {
  expect(await scoreOf(silenceRatioMetric(), { targetAudio: clip("..##.#...") })).toBeCloseTo(1 / 4, 2);
  expect(
    await scoreOf(silenceRatioMetric(), { targetAudio: clip("#..#") }, { targetAudio: clip("######") }),
  ).toBeCloseTo(2 / 10, 2);
});

test.for([
  [".##.#", ".##.#", 1],
  ["##...", "...##", 0],
  ["###..", ".###..#", 2 / 5],
] as const)("the overlap of %s and %s is %d", async ([source, target, expected]) => {
  expect(await scoreOf(speechOverlapMetric(), { sourceAudio: clip(source), targetAudio: clip(target) })).toBeCloseTo(
    expected,
    2,
  );
});

test("silence has no ratio, a silent output overlaps with nothing, and a silent source is skipped", async () => {
  expect(await silenceRatioMetric().measure([{ id: "1", targetAudio: SILENT }])).toMatchObject([
    { skipped: "silent-audio" },
  ]);
  const pairs = [
    { id: "1", sourceAudio: clip("#"), targetAudio: SILENT },
    { id: "2", sourceAudio: SILENT, targetAudio: clip("#") },
  ];
  expect(await speechOverlapMetric().measure(pairs)).toMatchObject([
    { stats: { partMs: 0, wholeMs: 1000 } },
    { skipped: "source-silent-audio" },
  ]);
});

test("sound that never pauses is doubted", async () => {
  expect(await silenceRatioMetric().measure([{ id: "1", targetAudio: clip("#".repeat(31)) }])).toMatchObject([
    { warnings: [{ code: "hidden-pauses" }] },
  ]);
});
