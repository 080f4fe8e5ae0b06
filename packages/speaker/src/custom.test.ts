import type { Waveform } from "@openstbench/core";
import { expect, test, vi } from "vitest";
import { speechOf } from "../../../tooling/testing/speech.ts";
import { customSpeakerMetric, customSpeakerModel } from "./index.ts";

test("a source clip is embedded once for all systems, at 16 kHz", async () => {
  const embed = vi.fn(({ samples }: Waveform) => (samples.length === 8000 ? [1, 0] : [3, 4]));
  const sourceAudio = await speechOf(0.5);
  const targets = [await speechOf(0.6), { ...(await speechOf(0.7)), sampleRate: 32_000 }];
  const metric = customSpeakerMetric({ embed });
  const outcomes = await metric.measure(targets.map((targetAudio) => ({ id: "1", sourceAudio, targetAudio })));
  expect(outcomes).toMatchObject([{ stats: 0.6 }, { stats: 0.6 }]);
  expect(embed.mock.calls.map(([clip]) => [clip.samples.length, clip.sampleRate])).toEqual([
    [8000, 16_000],
    [9600, 16_000],
    [5600, 16_000],
  ]);
});

test("scores are cached only under a stated identity", async () => {
  const embed = () => [1];
  expect(customSpeakerMetric({ embed }).costly?.cacheable).toBe(false);
  const named = customSpeakerMetric({ embed, identity: "titanet-1.2" });
  expect(named.costly?.cacheable).toBe(true);
  expect(await named.signature()).toContain("model:titanet-1.2");
});

test.for([
  { fault: "zero", embed: () => [0, 0] },
  { fault: "NaN", embed: () => [1, Number.NaN] },
  { fault: "of varying length", embed: ({ samples }: Waveform) => samples },
  { fault: "thrown", embed: () => Promise.reject(new Error("out of memory")) },
])("an embedding that is $fault gives no score", async ({ embed }) => {
  const results = await customSpeakerModel(embed).similarity([
    { source: await speechOf(0.5), target: await speechOf(1) },
  ]);
  expect(results).toMatchObject([{ score: null, skipped: expect.stringContaining("no-embedding") }]);
});
