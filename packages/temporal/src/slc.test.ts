import { encodeWav } from "@openstbench/audio";
import { isSkip } from "@openstbench/core";
import { expect, test } from "vitest";
import { silenceOf } from "../../../tooling/testing/speech.ts";
import { CORRECTED_SLC } from "../test/corrected.ts";
import { slc, slcMetric } from "./index.ts";
import vectors from "./vectors/openstbench.json" with { type: "json" };

const wav = (sampleCount: number, sampleRate: number) =>
  encodeWav({ samples: new Float32Array(sampleCount), sampleRate });

test.for(vectors.cases)(
  "$id agrees with OpenSTBench, or corrects it",
  async ({ id, thresholds, pairs, ...recorded }) => {
    const clips = pairs.map((pair) => ({
      source: wav(pair.source_samples, pair.source_rate),
      target: wav(pair.target_samples, pair.target_rate),
    }));
    const result = await slc(clips, { thresholds: thresholds ?? undefined });
    const original = Object.entries(recorded.result).map(([key, value]) => [
      Number(key.split("_").at(-1)),
      expect.closeTo(value, 4),
    ]);
    expect(result.scores).toEqual("we_differ" in recorded ? CORRECTED_SLC[id] : Object.fromEntries(original));
    expect(result).toMatchObject({
      thresholds: recorded.diagnostics.thresholds,
      scored: recorded.diagnostics.num_evaluated,
      samples: recorded.diagnostics.samples.map((sample) => ({
        sourceMs: expect.closeTo(sample.source_duration_ms, 3),
        targetMs: expect.closeTo(sample.target_duration_ms, 3),
        ...("duration_ratio" in sample
          ? { ratio: expect.closeTo(sample.duration_ratio!, 5) }
          : { skipped: expect.stringContaining("empty-audio") }),
      })),
    });
  },
);

test.for([1, -0.1, 20, Number.NaN, "0.2"])("%s is refused as a threshold", (threshold) => {
  expect(() => slcMetric({ threshold: threshold as number })).toThrow(/not an SLC threshold/);
});

test("the metric keeps each ratio, skips bad clips, and counts no output as a miss", async () => {
  const metric = slcMetric({ threshold: 0.25 });
  const sourceAudio = silenceOf(1);
  const outcomes = await metric.measure([
    ...[0.5, 1.25, 1.5].map((seconds) => ({
      id: String(seconds),
      sourceAudio,
      targetAudio: silenceOf(seconds, 44_100),
    })),
    { id: "junk", sourceAudio, targetAudio: Buffer.from("junk") },
    { id: "lost", sourceAudio: "missing.wav", targetAudio: sourceAudio },
  ]);
  expect(metric.id).toBe("slc-0.25");
  expect(outcomes).toMatchObject([
    ...[0.5, 1.25, 1.5].map((ratio) => ({ stats: { ratio } })),
    { skipped: "undecodable-audio" },
    { skipped: "source-missing-audio" },
  ]);
  const stats = outcomes.flatMap((outcome) => (isSkip(outcome) ? [] : outcome.stats));
  expect(metric.aggregate(stats)).toBe(1 / 3);
  expect(metric.aggregate([...stats, metric.missing!({ id: "junk" })])).toBe(1 / 4);
  expect(metric.details!(stats)).toEqual({ medianRatio: 1.25, tooShort: 1, tooLong: 1 });
});
