import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { resample } from "@openstbench/audio";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { mockHub } from "../../../tooling/testing/mock-hub.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { type RecordedClip, recordedClip, silenceOf, speechOf } from "../../../tooling/testing/speech.ts";
import { standIn, standInAnswers } from "../../../tooling/testing/stand-ins.ts";
import { loadWavlm, type SpeakerModel, WAVLM_CARD, wavlmMetric } from "./index.ts";
import long from "./vectors/x-vector-long.json" with { type: "json" };

type Answers = {
  tolerance: { embedding: number; norm: number; cosine: number };
  cases: (RecordedClip & { embedding: number[]; norm: number })[];
  pairs: { cases: [number, number]; cosine: number }[];
};

describe.for([
  { name: "wavlm-ecapa", fewestSamples: 720 },
  { name: "wavlm-xvector", fewestSamples: 5200 },
])("$name on stand-in weights", ({ name, fewestSamples }) => {
  const { tolerance, cases, pairs } = standInAnswers<Answers>(name);
  let model: SpeakerModel;
  beforeAll(async () => {
    model = await loadWavlm({ model: standIn(name).folder });
  });
  afterAll(() => model.close());

  test.for(cases)("$clip has the publisher's embedding", async (recorded) => {
    const embedding = await model.embed(await recordedClip(recorded));
    expectScores(embedding.subarray(0, 16), recorded.embedding, tolerance.embedding);
    expectScores([Math.hypot(...embedding)], [recorded.norm], tolerance.norm);
  });

  test("every pair has the publisher's cosine", async () => {
    const clips = await Promise.all(cases.map(recordedClip));
    const results = await model.similarity(
      pairs.map(({ cases: [a, b] }) => ({ source: clips[a]!, target: clips[b]! })),
    );
    expectScores(
      results.map(({ score }) => score!),
      pairs.map(({ cosine }) => cosine),
      tolerance.cosine,
    );
  });

  test("silence and clips too short for the model are skipped, and the source's faults counted apart", async () => {
    const [shortest, tooShort] = [await speechOf(fewestSamples / 16_000), await speechOf((fewestSamples - 1) / 16_000)];
    const results = await model.similarity([
      { source: silenceOf(1), target: silenceOf(1) },
      { source: shortest, target: silenceOf(1) },
      { source: shortest, target: tooShort },
      { source: shortest, target: shortest },
    ]);
    expect(results).toMatchObject([
      { score: null, skipped: "source-silent-audio" },
      { score: null, skipped: "silent-audio" },
      { score: null, skipped: "too-short" },
      { score: expect.closeTo(1, 6) },
    ]);
  });
});

describe("the x-vector layout", () => {
  let model: SpeakerModel;
  beforeAll(async () => {
    model = await loadWavlm({ model: standIn("wavlm-xvector").file });
  });
  afterAll(() => model.close());

  test("a clip with sliced attention and distances past the last bucket has transformers' embedding", async () => {
    expectScores(await model.embed(await speechOf(long.seconds)), long.embedding, 1e-4);
  });

  test("the rate travels with the samples", async () => {
    const source = await speechOf(1.5);
    const upsampled = resample(source, 48_000);
    const [declared, mistaken] = await model.similarity([
      { source, target: upsampled },
      { source, target: { ...upsampled, sampleRate: 16_000 } },
    ]);
    expect(declared).toEqual({ score: expect.closeTo(1, 3), warnings: [] });
    expect(mistaken!.score).toBeLessThan(0.999);
  });

  test("a clip against its 8 kHz copy is scored with a warning, even if the copy was upsampled again", async () => {
    const source = await speechOf(1.5);
    const narrow = resample(source, 8000);
    const results = await model.similarity([narrow, resample(narrow, 24_000)].map((target) => ({ source, target })));
    const warned = { score: expect.any(Number), warnings: [{ code: "narrow-band" }] };
    expect(results).toMatchObject([warned, warned]);
  });

  test("a setting that the graph would ignore is refused", async () => {
    const folder = folderWith();
    cpSync(standIn("wavlm-xvector").folder, folder, { recursive: true });
    const config = join(folder, "config.json");
    const changed = readFileSync(config, "utf8").replace('"hidden_act": "gelu"', '"hidden_act": "relu"');
    writeFileSync(config, changed);
    await expect(loadWavlm({ model: folder })).rejects.toThrow(/config\.json: "hidden_act" is "relu"/);
  });
});

test("the signature names the head, since the two scales differ", async () => {
  expect(await wavlmMetric({ model: standIn("wavlm-xvector").folder }).signature()).toContain("|head:x-vector|");
  expect(await wavlmMetric({ model: standIn("wavlm-ecapa").folder }).signature()).toContain("|head:ecapa|");
});

test("a checkpoint with no speaker head is refused", async () => {
  await expect(loadWavlm({ model: standIn("utmos").file })).rejects.toThrow(/neither an ECAPA-TDNN nor an x-vector/);
});

test("the default is asked for with the user's token", async () => {
  const { requests } = await mockHub({});
  vi.stubEnv("HF_TOKEN", "secret");
  await expect(WAVLM_CARD.pull()).rejects.toThrow("the one that is set was not accepted");
  expect(requests).toMatchObject([{ line: expect.stringContaining("wavlm_large"), authorization: "Bearer secret" }]);
});
