import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { InputError } from "@openstbench/core";
import { SEDFrameScores } from "@openstbench/events";
import { afterEach, describe, expect, test, vi } from "vitest";
import { clipPath } from "../../../../tooling/paths.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { silenceOf, speechOf } from "../../../../tooling/testing/speech.ts";
import { standIn, standInAnswers } from "../../../../tooling/testing/stand-ins.ts";
import { writeResemblyzerStandIn } from "../../../speaker/test/resemblyzer-stand-in.ts";
import { backendSaying, withoutModels } from "../../test/evaluators.ts";
import {
  AcousticEventEvaluator,
  EmotionEvaluator,
  SpeakerSimilarityEvaluator,
  SpeechQualityEvaluator,
  TemporalConsistencyEvaluator,
  TranslationEvaluator,
} from "../index.ts";

const CLIP = clipPath("librispeech-clips/3005-163389-0004.flac");

afterEach(() => vi.unstubAllEnvs());

describe("SpeechQualityEvaluator", () => {
  const consistency = (targetText: string, asrText: string, targetLang = "en") =>
    new SpeechQualityEvaluator({ useUtmos: false }).evaluateAll({
      targetText: [targetText],
      asrText: [asrText],
      targetLang,
    });

  test("rounds as Python does", async () => {
    expect(await consistency("a ".repeat(32), "a ".repeat(31))).toEqual({ WER_Consistency: 0.0312 });
  });

  test("always converts Traditional Chinese", async () => {
    expect(await consistency("學習漢語", "学习汉语", "zh")).toEqual({ CER_Consistency: 0 });
  });

  test("has no rate where there are no reference units", async () => {
    expect(await consistency("...", "thank you")).toMatchObject({
      WER_Consistency: null,
      reasons: { WER_Consistency: expect.any(String) },
    });
  });

  test("has no UTMOS, with a reason, where the model fails to load, and refuses a mistyped path", async () => {
    const folder = folderWith({ "utmos.pt": "not a checkpoint" });
    const rate = (name: string) =>
      new SpeechQualityEvaluator({ utmosCkptPath: join(folder, name) }).evaluateAll({ targetAudio: CLIP });
    expect(await rate("utmos.pt")).toEqual({ UTMOS: null, reasons: { UTMOS: expect.stringContaining("utmos.pt") } });
    await expect(rate("utmoss.pt")).rejects.toMatchObject({ name: "OptionError" });
  });

  test("refuses a checkpoint in the place of SpeechMOS's folder", () => {
    expect(() => new SpeechQualityEvaluator({ utmosModelPath: "mine.pt" })).toThrow("utmosCkptPath");
  });

  test("is an error before any work where Whisper fails to load or lacks the language", async () => {
    withoutModels();
    const evaluator = new SpeechQualityEvaluator();
    const inputs = { targetAudio: CLIP, targetText: ["a"] };
    await expect(evaluator.evaluateAll(inputs)).rejects.toMatchObject({ name: "ModelError" });
    await expect(evaluator.evaluateAll({ ...inputs, targetLang: "dz" })).rejects.toMatchObject({ name: "OptionError" });
    expect(evaluator.lastRun).toBeUndefined();
  });

  test("shares one transcript with TranslationEvaluator, made with the language unless detection is asked for", async () => {
    const asrBackend = backendSaying("shared");
    const inputs = { targetAudio: folderWith({ "0.wav": "guten Tag" }), targetText: ["Guten Tag!"], targetLang: "de" };
    await new TranslationEvaluator({ asrBackend, useComet: false, useMetricx: false }).evaluateAll({
      ...inputs,
      reference: ["Hallo"],
    });
    expect(await new SpeechQualityEvaluator({ asrBackend, useUtmos: false }).evaluateAll(inputs)).toEqual({
      WER_Consistency: 0,
    });
    await new SpeechQualityEvaluator({ asrBackend, useUtmos: false, detectLanguage: true }).evaluateAll(inputs);
    expect(asrBackend.transcribe.mock.calls.map(([, language]) => language)).toEqual(["de", undefined]);
  });
});

test("an evaluator with every metric switched off says so", async () => {
  const quality = new SpeechQualityEvaluator({ useUtmos: false, useWer: false });
  await expect(quality.evaluateAll({ targetAudio: CLIP })).rejects.toThrow("switched off");
  const speaker = new SpeakerSimilarityEvaluator({ useWavlm: false, useResemblyzer: false });
  await expect(speaker.evaluate(CLIP, CLIP)).rejects.toThrow("switched off");
});

test("EmotionEvaluator takes one file as a clip, and has no value where its model fails to load", async () => {
  const e2vModelPath = folderWith({ "model.pt": "not a checkpoint" });
  expect(
    await new EmotionEvaluator({ e2vModelPath }).evaluateAll({ sourceAudio: CLIP, referenceLabels: ["unknown"] }),
  ).toEqual({
    Audio_Emotion_Accuracy: null,
    reasons: { Audio_Emotion_Accuracy: expect.stringContaining("model.pt") },
  });
});

describe("SpeakerSimilarityEvaluator", () => {
  test("gives WavLM alone, with the original's cosine on the stand-in", async () => {
    const { cases, pairs } = standInAnswers<{ cases: { clip: string }[]; pairs: [{ cosine: number }] }>(
      "wavlm-xvector",
    );
    const evaluator = new SpeakerSimilarityEvaluator({ wavlmModel: standIn("wavlm-xvector").folder });
    expect(await evaluator.evaluate(clipPath(cases[0]!.clip), clipPath(cases[1]!.clip))).toEqual({
      wavlm_large_similarity: expect.closeTo(pairs[0].cosine, 4),
    });
  });

  test("gives Resemblyzer alone, where a silent pair or a bad clip costs only that pair", async () => {
    const folder = folderWith({ "bad.wav": "not audio" });
    const evaluator = new SpeakerSimilarityEvaluator({ resemblyzerWeightsPath: writeResemblyzerStandIn(folder) });
    const result = await evaluator.evaluateBatch(
      [CLIP, silenceOf(2), CLIP],
      [CLIP, silenceOf(2), join(folder, "bad.wav")],
    );
    const [same, none] = [{ resemblyzer_similarity: expect.closeTo(1, 5) }, { resemblyzer_similarity: null }];
    expect(result).toMatchObject({
      average_resemblyzer_similarity: expect.closeTo(1, 5),
      average_resemblyzer_similarity_coverage: 1 / 3,
    });
    expect(result.details.map(({ score }) => score)).toEqual([same, none, none]);
    expect(result.details[0]).toMatchObject({ ref: CLIP, synth: CLIP });
  });

  test("refuses one clip alone", async () => {
    await expect(new SpeakerSimilarityEvaluator().evaluate(CLIP, undefined as never)).rejects.toThrow("two arguments");
  });

  test("takes a function as its WavLM", async () => {
    const evaluator = new SpeakerSimilarityEvaluator({
      wavlmModel: ({ samples }) => (samples.length > 16_000 ? [3, 4] : [1, 0]),
    });
    expect(await evaluator.evaluate(await speechOf(1), await speechOf(2))).toEqual({
      wavlm_large_similarity: expect.closeTo(0.6, 6),
    });
  });
});

describe("TemporalConsistencyEvaluator", () => {
  const slcOf = (sourceMs: number[], targetMs: number[], thresholds = [0.2]) => {
    const [sourceAudio, targetAudio] = [sourceMs, targetMs].map((all) => all.map((ms) => silenceOf(ms / 1000)));
    return new TemporalConsistencyEvaluator({ thresholds }).evaluateAll({
      sourceAudio: sourceAudio!,
      targetAudio: targetAudio!,
      returnDiagnostics: true,
    });
  };

  test("counts a ratio on the boundary as a hit", async () => {
    expect((await slcOf([1005], [1206]))[0]).toEqual({ "Duration_Consistency_SLC_0.2": 1 });
  });

  test("can be cancelled", async () => {
    const evaluator = new TemporalConsistencyEvaluator({ signal: AbortSignal.abort() });
    await expect(evaluator.evaluateAll({ sourceAudio: CLIP, targetAudio: CLIP })).rejects.toThrow("abort");
  });

  test("gives each threshold a key", async () => {
    expect((await slcOf([1000], [1220], [0.25, 0.2, 0, 0.2]))[0]).toEqual({
      "Duration_Consistency_SLC_0.0": 0,
      "Duration_Consistency_SLC_0.2": 0,
      "Duration_Consistency_SLC_0.25": 1,
    });
  });

  test("leaves out empty audio, with the coverage and the score over all pairs", async () => {
    const [result, diagnostics] = await slcOf([1000, 1000], [1100, 0]);
    expect(result).toMatchObject({
      "Duration_Consistency_SLC_0.2": 1,
      "Duration_Consistency_SLC_0.2_coverage": 0.5,
      "Duration_Consistency_SLC_0.2_over_all": 0.5,
    });
    expect(diagnostics.samples).toEqual([
      {
        sample_index: 0,
        sample_id: "0",
        source_duration_ms: 1000,
        target_duration_ms: 1100,
        valid: true,
        duration_ratio: 1.1,
        slc_hits: { "0.2": true },
      },
      {
        sample_index: 1,
        sample_id: "1",
        source_duration_ms: 1000,
        target_duration_ms: 0,
        valid: false,
        skip_reason: "non_positive_duration",
      },
    ]);
  });

  test("has no value without a usable pair", async () => {
    const [result] = await slcOf([1000], [0]);
    expect([result["Duration_Consistency_SLC_0.2"], result.reasons]).toEqual([
      null,
      { "Duration_Consistency_SLC_0.2": expect.stringContaining("no samples") },
    ]);
  });

  test("pairs folders by name, and takes each side of one JSON file from its own field", async () => {
    const [short, long] = [encodeWav(silenceOf(0.1)), encodeWav(silenceOf(0.3))];
    const pairs = JSON.stringify([{ source_audio: "in/a.wav", target_audio: "out/b.wav" }]);
    const folder = folderWith({
      "in/a.wav": short,
      "in/b.wav": long,
      "out/b.wav": long,
      "out/c.wav": short,
      "pairs.json": pairs,
    });
    const evaluate = (source: string, target: string) =>
      new TemporalConsistencyEvaluator({ thresholds: [0.2] }).evaluateAll({
        sourceAudio: join(folder, source),
        targetAudio: join(folder, target),
      });
    expect(await evaluate("in", "out")).toMatchObject({
      "Duration_Consistency_SLC_0.2": 1,
      warnings: expect.arrayContaining([
        expect.stringMatching(/has nothing for .*"a"/),
        expect.stringMatching(/left out 1 .*"c"/),
      ]),
    });
    expect(await evaluate("pairs.json", "pairs.json")).toEqual({ "Duration_Consistency_SLC_0.2": 0 });
  });
});

describe("AcousticEventEvaluator", () => {
  const LAUGHTER: Record<string, number> = { a: 0.9, b: 0.5 };
  const evaluator = new AcousticEventEvaluator({
    detector: {
      predictFile(_clip, sampleId) {
        if (!(sampleId in LAUGHTER))
          throw new InputError({ problem: `${sampleId} is unreadable`, remedy: "Make it again." });
        return new SEDFrameScores({
          sampleId,
          frameBoundaries: [0, 1],
          scores: [[LAUGHTER[sampleId]!]],
          eventClasses: ["Laughter"],
        });
      },
    },
  });

  test("detects by file name, and evaluates what it detected", async () => {
    const folder = folderWith({ "a.wav": "", "b.wav": "" });
    for (const audio of [folder, [join(folder, "b.wav"), join(folder, "a.wav")]]) {
      expect(evaluator.evaluate(await evaluator.detect(audio), { a: [], b: ["Laughter"] }).event_content_map).toBe(0.5);
    }
  });

  test("leaves out a bad clip in evaluateAll, and scores it zero beside that", async () => {
    const targetAudio = folderWith({ "a.wav": "", "b.wav": "", "c.wav": "" });
    expect(
      await evaluator.evaluateAll({ targetAudio, referenceTags: { a: ["Laughter"], b: [], c: ["Laughter"] } }),
    ).toMatchObject({
      event_content_map: 1,
      per_class: { Laughter: { positives: 1, negatives: 1, eligible: true, average_precision: 1 } },
      event_content_map_coverage: 2 / 3,
      // The positives rank first and third.
      event_content_map_over_all: expect.closeTo((1 + 2 / 3) / 2, 12),
      warnings: [expect.stringContaining("c is unreadable")],
    });
    expect(evaluator.lastRun!.result.systems[0]!.scores["event-map"]).toMatchObject({ value: 1, scored: 2 });
    await expect(evaluator.detect(targetAudio)).rejects.toThrow("c is unreadable");
  });

  test("refuses a class that the detector lacks, and has no value without any tag", async () => {
    const targetAudio = folderWith({ "a.wav": "", "b.wav": "" });
    const evaluate = (a: string[]) => evaluator.evaluateAll({ targetAudio, referenceTags: { a, b: [] } });
    await expect(evaluate(["laughter"])).rejects.toThrow('"laughter"');
    expect(await evaluate([])).toMatchObject({ event_content_map: null, num_requested_classes: 0 });
  });
});
