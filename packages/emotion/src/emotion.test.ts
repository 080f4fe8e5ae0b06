import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { isSkip, type Metric } from "@openstbench/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { type RecordedClip, recordedClip, silenceOf, speechOf } from "../../../tooling/testing/speech.ts";
import { standIn, standInAnswers } from "../../../tooling/testing/stand-ins.ts";
import {
  type EmotionModel,
  type EmotionStats,
  emotionAccuracyMetric,
  emotionSimilarityMetric,
  loadEmotion,
} from "./index.ts";
import { alibiSlopes } from "./network.ts";

type Answers = {
  tolerance: { embedding: number; norm: number; logits: number; cosine: number };
  cases: (RecordedClip & { embedding: number[]; norm: number; logits: number[]; label: string })[];
  pairs: { cases: [number, number]; cosine: number }[];
};
const { tolerance, cases, pairs } = standInAnswers<Answers>("emotion2vec");

function logSoftmax(logits: readonly number[]): number[] {
  const logTotal = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
  return logits.map((logit) => logit - logTotal);
}

function standInWithTokens(tokens: string): string {
  const folder = folderWith({ "tokens.txt": tokens });
  symlinkSync(standIn("emotion2vec").file, join(folder, "model.pt"));
  return folder;
}

describe("on stand-in weights", () => {
  let model: EmotionModel;
  beforeAll(async () => {
    model = await loadEmotion({ model: standIn("emotion2vec").folder });
  });
  afterAll(() => model.close());

  test.for(cases)("$clip has FunASR's embedding, scores and label", async (recorded) => {
    const { embedding, probabilities, label } = await model.analyse(await recordedClip(recorded));
    expectScores(embedding.subarray(0, 16), recorded.embedding, tolerance.embedding);
    expectScores([Math.hypot(...embedding)], [recorded.norm], tolerance.norm);
    expectScores(Object.values(probabilities).map(Math.log), logSoftmax(recorded.logits), tolerance.logits);
    expect(label).toBe(recorded.label);
  });

  test("every pair has FunASR's cosine", async () => {
    const clips = await Promise.all(cases.map(recordedClip));
    for (const {
      cases: [a, b],
      cosine,
    } of pairs) {
      expectScores([await model.similarity({ source: clips[a]!, target: clips[b]! })], [cosine], tolerance.cosine);
    }
  });

  test("silence has no emotion", async () => {
    await expect(model.analyse(silenceOf(1))).rejects.toMatchObject({ fault: { skipped: "silent-audio" } });
  });
});

test("one pass gives both metrics, obeys tokens.txt, and a bad source costs only the similarity", async () => {
  // The clip's likeliest class is the seventh, which is switched off here. Its next is the third.
  const options = { model: standInWithTokens("a\nb\n恐惧/Fearful\nd\ne\nf\nunuse_0\nh\ni\n") };
  const [similarity, accuracy] = [emotionSimilarityMetric(options), emotionAccuracyMetric(options)];
  expect(similarity.pass).toBe(accuracy.pass);
  expect(similarity.pass).not.toBe(emotionAccuracyMetric().pass);

  const targetAudio = await recordedClip(cases[0]!);
  const outcomes = await accuracy.measure([
    { id: "1", sourceAudio: targetAudio, targetAudio, emotion: " FEARFUL " },
    { id: "2", sourceAudio: silenceOf(1), targetAudio, emotion: "sad" },
    { id: "3", targetAudio },
    { id: "4", sourceAudio: targetAudio, targetAudio: await speechOf(0.02), emotion: "unknown" },
  ]);
  await accuracy.close?.();
  const stats = outcomes.flatMap((outcome) => (isSkip(outcome) ? [] : outcome.stats));
  const skips = (metric: Metric<EmotionStats>) => stats.map((one) => metric.skipOf?.(one)?.skipped);
  expect(outcomes[3]).toMatchObject({ skipped: "too-short" });
  expect(Object.keys(stats[0]!.probabilities)).toEqual(["a", "b", "fearful", "d", "e", "f", "h", "i"]);
  expect(accuracy.aggregate(stats)).toBe(0.5);
  expect(skips(accuracy)).toEqual([undefined, undefined, "no-emotion"]);
  expect(similarity.aggregate(stats)).toBeCloseTo(1, 9);
  expect(skips(similarity)).toEqual([undefined, "source-silent-audio", "no-source-audio"]);
});

test("a tokens.txt that does not fit the classifier is refused", async () => {
  await expect(loadEmotion({ model: standInWithTokens("happy\nsad") })).rejects.toThrow(
    /tokens\.txt: .*9 outputs.* 2 labels/,
  );
});

describe("accuracy", () => {
  const probabilities = { angry: 0.5, sad: 0.5 };
  const stats = [
    { label: "angry", reference: "anger" },
    { label: "sad", reference: "anger" },
    { label: "sad", reference: "sad" },
  ].map((labels) => ({ ...labels, probabilities, similarity: 1 }));

  test("a label map renames the predictions", () => {
    const metric = emotionAccuracyMetric({ labelMap: { Angry: "Anger" } });
    expect(metric.aggregate(stats)).toBe(2 / 3);
    expect(metric.details?.(stats)).toEqual({ confusion: { anger: { anger: 1, sad: 1 }, sad: { sad: 1 } } });
    expect(metric.warnings?.(stats)).toEqual([]);
  });

  test("references that the model can never give are warned of", () => {
    const metric = emotionAccuracyMetric();
    expect(metric.aggregate(stats)).toBe(1 / 3);
    expect(metric.warnings?.(stats)).toMatchObject([
      { message: expect.stringMatching(/labels anger,.*gives angry, sad/) },
    ]);
  });

  test("a sample with no output is wrong, even against the label unknown", () => {
    const metric = emotionAccuracyMetric();
    expect(metric.aggregate([metric.missing!({ id: "1", emotion: "unknown" })])).toBe(0);
  });

  test("a label map of the wrong shape is refused", () => {
    expect(() => emotionAccuracyMetric({ labelMap: "angry=anger" as never })).toThrow(/label map/);
  });
});

test("the 12 heads of base and seed have FunASR's slopes", () => {
  expect(alibiSlopes(12)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 0.5, 1.5, 2.5, 3.5].map((exponent) => 2 ** -exponent));
});
