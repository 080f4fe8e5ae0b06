import { resample } from "@openstbench/audio";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { type RecordedClip, recordedClip, silenceOf, speechOf } from "../../../tooling/testing/speech.ts";
import { standIn, standInAnswers } from "../../../tooling/testing/stand-ins.ts";
import { loadUtmos, type Utmos, utmosMetric } from "./index.ts";

type Answers = { tolerance: { score: number }; cases: (RecordedClip & { score: number })[] };
const answers = standInAnswers<Answers>("utmos");

describe("on stand-in weights", () => {
  let utmos: Utmos;
  beforeAll(async () => {
    utmos = await loadUtmos({ model: standIn("utmos").folder });
  });
  afterAll(() => utmos.close());

  test.for(answers.cases)("$clip has SpeechMOS's score", async (recorded) => {
    const [result] = await utmos.score([await recordedClip(recorded)]);
    expectScores([result!.score!], [recorded.score], answers.tolerance.score);
  });

  test("a bad clip costs only itself, and says why", async () => {
    const shortest = await speechOf(0.025);
    const poisoned = { ...shortest, samples: shortest.samples.with(7, Number.NaN) };
    const clips = [silenceOf(1), await speechOf(0.0249), poisoned, "missing.wav", silenceOf(361, 8000), shortest];
    expect(await utmos.score(clips)).toMatchObject([
      { score: null, skipped: "silent-audio" },
      { score: null, skipped: "too-short", reason: expect.stringContaining("needs 25 ms") },
      { score: null, skipped: "invalid-samples" },
      { score: null, skipped: "missing-audio", reason: expect.stringContaining("missing.wav") },
      { score: null, skipped: "too-long", reason: expect.stringContaining("360 s") },
      { score: expect.any(Number) },
    ]);
  });

  test("8 kHz is scored with a warning, and 96 kHz without", async () => {
    const speech = await speechOf(0.5);
    expect(await utmos.score([resample(speech, 8000), resample(speech, 96_000)])).toMatchObject([
      { score: expect.any(Number), warnings: [{ code: "narrow-band" }] },
      { score: expect.any(Number), warnings: [] },
    ]);
  });
});

test("the metric is the mean over the samples that have audio", async () => {
  const metric = utmosMetric({ model: standIn("utmos").file });
  const recorded = answers.cases[0]!;
  const outcomes = await metric.measure([{ id: "a" }, { id: "b", targetAudio: await recordedClip(recorded) }]);
  await metric.close?.();
  expect(outcomes).toMatchObject([{ skipped: "no-output" }, { stats: expect.closeTo(recorded.score, 4) }]);
  expect(metric.aggregate([3, 4.5])).toBe(3.75);
  expect(await metric.signature()).toMatch(/^utmos\|model:local\|sha256:\w{16}\|.*resampler:torchaudio/);
});

test("a mistyped path, or another model's checkpoint, is an error and never untrained weights", async () => {
  await expect(loadUtmos({ model: `${folderWith()}/utmos.pt` })).rejects.toMatchObject({ name: "OptionError" });
  await expect(loadUtmos({ model: standIn("wavlm-xvector").file })).rejects.toThrow(
    /"wav2vec2\.feature_extractor.*missing/,
  );
});
