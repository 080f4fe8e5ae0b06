import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ASRRouter, WhisperASRBackend } from "@openstbench/asr";
import { afterEach, describe, expect, test, vi } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { standIn, standInAnswers } from "../../../../tooling/testing/stand-ins.ts";
import { DA, KIWI, SPELT_SEGMENTS, writeWithNumerals } from "../../../comet/test/models.ts";
import { backendSaying, withoutModels } from "../../test/evaluators.ts";
import {
  loadAudioFromFolder,
  loadTextFromFileOrList,
  TranslationEvaluator,
  type TranslationEvaluatorOptions,
} from "../index.ts";

const TEXTS = ["The cat sat on the mat.", "It rained all day long."];
const lexical = (options: TranslationEvaluatorOptions = {}) =>
  new TranslationEvaluator({ useComet: false, useMetricx: false, ...options });
const filesWith = (files: Record<string, string>) => {
  const folder = folderWith(files);
  return (name = "") => join(folder, name);
};

afterEach(() => vi.unstubAllEnvs());

describe("a metric that cannot give a number", () => {
  test("COMET with no source, and MetricX failing, have no value and a reason", async () => {
    withoutModels();
    expect(await new TranslationEvaluator().evaluateAll({ reference: TEXTS, targetText: TEXTS })).toMatchObject({
      sacreBLEU: 100,
      COMET: null,
      MetricX: null,
      reasons: { COMET: "COMET needs the source", MetricX: expect.stringContaining("metricx-24") },
    });
  });

  test("one that was asked for is an error, whether its model or its input is lacking", async () => {
    withoutModels();
    const inputs = { reference: TEXTS, targetText: TEXTS };
    await expect(lexical({ useBleurt: true }).evaluateAll(inputs)).rejects.toThrow("BLEURT could not run");
    await expect(lexical({ useComet: true }).evaluateAll(inputs)).rejects.toThrow("COMET needs reference and source");
    await expect(lexical().evaluateAll({ ...inputs, reference: [] })).rejects.toThrow("sacreBLEU needs reference");
  });

  test("a mistyped model path is an error", async () => {
    const evaluator = lexical({ useComet: true, cometModel: "./no/such/model.ckpt" });
    await expect(evaluator.evaluateAll({ source: TEXTS, reference: TEXTS, targetText: TEXTS })).rejects.toMatchObject({
      name: "OptionError",
      message: expect.stringContaining("no/such/model.ckpt"),
    });
  });

  test("with every transcript empty there is no value", async () => {
    expect(await lexical().evaluateAll({ reference: TEXTS, asrText: ["", " "] })).toMatchObject({
      ASR_sacreBLEU: null,
      ASR_samples_failed: 2,
      ASR_coverage: 0,
      reasons: { ASR_sacreBLEU: expect.stringContaining("the transcript is empty") },
    });
  });
});

describe("inputs", () => {
  test("several references work, per sample or as further lists", async () => {
    const others = ["No word is alike here.", "Nor is any there."];
    const perSample = others.map((other, index) => [other, TEXTS[index]!]);
    expect((await lexical().evaluateAll({ reference: perSample, targetText: TEXTS })).sacreBLEU).toBe(100);
    expect((await lexical().evaluateAll({ references: [others, TEXTS], targetText: TEXTS })).sacreBLEU).toBe(100);
  });

  test("an English language name is a code, and Chinese without a language is scored as English, with a warning", async () => {
    const inputs = { reference: ["今天天气很好"], targetText: ["今天天气很好"] };
    expect((await lexical().evaluateAll({ ...inputs, targetLang: "Chinese" })).sacreBLEU).toBe(100);
    const { sacreBLEU, warnings } = await lexical().evaluateAll(inputs);
    expect([sacreBLEU, warnings]).toEqual([0, expect.arrayContaining([expect.stringContaining("Han script")])]);
  });

  test("a blank line is an empty sample, and a byte-order mark is no part of a word", async () => {
    const at = filesWith({
      "ref.txt": `\ufeff${TEXTS[0]}\n\n${TEXTS[1]}\n`,
      "hyp.txt": `${TEXTS[0]}\n${TEXTS[1]}\n\n`,
    });
    const evaluator = lexical();
    await evaluator.evaluateAll({ reference: at("ref.txt"), targetText: at("hyp.txt") });
    expect(evaluator.lastRun!.samples.map(({ scores }) => Math.round(scores["chrf++"]!))).toEqual([100, 0, 0]);
  });

  test("in one JSON file given twice, the field follows the argument", async () => {
    const path = filesWith({ "a.json": JSON.stringify([{ target_text: "w x y z", reference: "a b c d" }]) })("a.json");
    expect((await lexical().evaluateAll({ reference: path, targetText: path })).sacreBLEU).toBe(0);
    expect([await loadTextFromFileOrList(path), await loadTextFromFileOrList(path, "Reference")]).toEqual([
      ["w x y z"],
      ["a b c d"],
    ]);
  });

  test("a folder is in natural order with its .WAV files, and a .txt file is a list of clips", async () => {
    const at = filesWith({ "10_pred.wav": "ten", "2_pred.WAV": "two", "list.txt": "10_pred.wav\n" });
    const evaluator = lexical({ asrBackend: backendSaying() });
    expect(loadAudioFromFolder(at())).toEqual([at("2_pred.WAV"), at("10_pred.wav")]);
    expect(await evaluator.getAsrTranscripts({ targetAudio: at() })).toEqual(["two", "ten"]);
    expect(await evaluator.getAsrTranscripts({ targetAudio: at("list.txt") })).toEqual(["ten"]);
  });

  test("an empty list of sources is none, and no clips have no transcripts", async () => {
    expect((await lexical().evaluateAll({ reference: TEXTS, targetText: TEXTS, source: [] })).sacreBLEU).toBe(100);
    expect(await lexical().getAsrTranscripts({ targetAudio: [] })).toEqual([]);
  });

  test("a lacking or misshapen argument is named", async () => {
    await expect(lexical().getAsrTranscripts({} as never)).rejects.toThrow("needs targetAudio");
    expect(() => loadAudioFromFolder(".", ".wav" as never)).toThrow('got ".wav" for "extensions"');
  });

  test("with useAsr off, speech is ignored", async () => {
    const result = await lexical({ useAsr: false }).evaluateAll({
      reference: TEXTS,
      targetText: TEXTS.map((text) => `${text}!`),
      asrText: TEXTS,
    });
    expect(Object.keys(result)).toEqual(["sacreBLEU", "chrF++"]);
  });
});

describe("transcripts", () => {
  test("empty and missing ones are left out, with the coverage and the score over all samples", async () => {
    const at = filesWith({ "a.wav": "a b c d", "b.wav": "" });
    const result = await lexical({ asrBackend: backendSaying() }).evaluateAll({
      reference: ["a b c d", "e f g h", "i j k l"],
      targetAudio: [at("a.wav"), at("b.wav"), at("c.wav")],
    });
    expect(result).toMatchObject({
      ASR_sacreBLEU: 100,
      ASR_samples_total: 3,
      ASR_samples_scored: 1,
      ASR_samples_failed: 2,
      ASR_coverage: 0.3333,
    });
    // Every n-gram matches, so only the brevity penalty is left.
    expect(result.ASR_sacreBLEU_over_all).toBeCloseTo(100 * Math.exp(1 - 12 / 4), 4);
  });

  test("a backend that returns too few is an error", async () => {
    const targetAudio = filesWith({ "0.wav": "a", "1.wav": "b" })();
    const evaluator = lexical({ asrBackend: { transcribe: () => ["a"] } });
    await expect(evaluator.evaluateAll({ reference: TEXTS, targetAudio })).rejects.toThrow("1 transcripts for 2 clips");
  });

  test("a router is told the language as written, and is cleaned up only with the evaluator", async () => {
    const backend = { ...backendSaying(), cleanup: vi.fn() };
    const evaluator = lexical({ asrRouter: new ASRRouter({ de: backend, fr: backend }) });
    await evaluator.getAsrTranscripts({ targetAudio: filesWith({ "a.wav": "a" })(), targetLang: "deu" });
    expect([backend.transcribe.mock.calls[0]![1], backend.cleanup.mock.calls.length]).toEqual(["deu", 0]);
    await evaluator[Symbol.asyncDispose]();
    expect(backend.cleanup).toHaveBeenCalledOnce();
  });

  test("a language that Whisper lacks has no transcript, and keeps its text scores", async () => {
    withoutModels();
    const clips = filesWith({ "1.wav": "", "2.wav": "" });
    const result = await lexical().evaluateAll({
      reference: TEXTS,
      targetText: TEXTS,
      targetAudio: clips(),
      targetLang: "zu",
    });
    expect(result).toMatchObject({ sacreBLEU: 100, ASR_sacreBLEU: null });
    expect(result.warnings).toContainEqual(expect.stringContaining("There are no transcripts"));
  });

  test.for(["swe", "ces", "nb", "jv", "fil", "iw", "arb"])("Whisper has the language %s", async (code) => {
    withoutModels();
    expect(await new WhisperASRBackend().supportsLanguage(code)).toBe(true);
  });
});

describe("the transcript cache file", () => {
  // The SHA-256 of "abc".
  const DIGEST = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  const transcribe = (asrCachePath: string, targetAudio: string | string[], options: TranslationEvaluatorOptions) =>
    lexical({ asrCachePath, cache: false, ...options }).getAsrTranscripts({ targetAudio, targetLang: "deu" });

  test("has the original's fields, and serves a clip until its content changes", async () => {
    const at = filesWith({ "a.wav": "abc" });
    const asrBackend = backendSaying("mine:1");
    const cache = at("new/cache.jsonl");
    await transcribe(cache, [at("a.wav"), at("gone.wav")], { asrBackend });
    const origin = { whisper_model: "medium", whisper_language: "de", asr_backend: "mine:1", asr_model: "mine:1" };
    expect(
      readFileSync(cache, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toEqual([
      { sample_id: "a", predicted_audio: at("a.wav"), predicted_audio_sha256: DIGEST, ...origin, asr_text: "abc" },
      expect.objectContaining({ sample_id: "gone", asr_text: "", failure_reason: "predicted_audio_missing_file" }),
    ]);
    renameSync(at("a.wav"), at("b.wav"));
    expect(await transcribe(cache, at("b.wav"), { asrBackend })).toEqual(["abc"]);
    expect(asrBackend.transcribe).toHaveBeenCalledOnce();
    writeFileSync(at("b.wav"), "changed");
    expect(await transcribe(cache, at("b.wav"), { asrBackend })).toEqual(["changed"]);
  });

  test("in the original's form spares Whisper altogether, bad lines notwithstanding", async () => {
    withoutModels();
    const record = {
      sample_id: "",
      predicted_audio: "out/a.wav",
      predicted_audio_sha256: DIGEST,
      whisper_model: "medium",
      whisper_language: "de",
      asr_backend: "whisper:medium",
      asr_text: "Hallo",
    };
    const at = filesWith({ "a.wav": "abc", "cache.jsonl": `{"cut\n${JSON.stringify(record)}\n` });
    expect(await transcribe(at("cache.jsonl"), at("a.wav"), {})).toEqual(["Hallo"]);
    await expect(transcribe(at("cache.jsonl"), at("a.wav"), { whisperLanguage: "fr" })).rejects.toThrow(
      "could not be transcribed",
    );
  });

  test.for([
    [undefined, undefined],
    ["first", "second"],
  ])("never gives one backend (%s) the text of another (%s)", async (identities) => {
    const at = filesWith({ "a.wav": "abc" });
    for (const [index, cacheIdentity] of identities.entries()) {
      const asrBackend = { cacheIdentity, transcribe: () => [`text ${index}`] };
      expect(await transcribe(at("cache.jsonl"), at("a.wav"), { asrBackend, cache: true })).toEqual([`text ${index}`]);
    }
  });

  test("is not written over a file of another kind", async () => {
    const at = filesWith({ "a.wav": "abc", "ref.txt": "A reference.\n" });
    await transcribe(at("ref.txt"), at("a.wav"), { asrBackend: backendSaying("mine") });
    expect(readFileSync(at("ref.txt"), "utf8")).toBe("A reference.\n");
  });
});

test("BLEURT and MetricX-23 give their publishers' scores on the stand-ins, under the original's keys", async () => {
  type Answers = {
    cases: [unknown, { source: string; hypothesis: string; reference: string; score: number; qeScore: number }];
  };
  const [bleurt, metricx] = ["bleurt", "metricx-23"].map((name) => standInAnswers<Answers>(name).cases[1]);
  const { folder } = standIn("metricx-23");
  const evaluator = lexical({
    useBleurt: true,
    bleurtPath: standIn("bleurt").folder,
    useMetricx: true,
    metricxVersion: "23",
    metricxModel: folder,
    metricxQeModel: folder,
  });
  expect(
    await evaluator.evaluateAll({
      source: [bleurt!.source],
      reference: [bleurt!.reference],
      targetText: [bleurt!.hypothesis],
    }),
  ).toMatchObject({
    BLEURT: expect.closeTo(bleurt!.score, 3),
    MetricX: expect.closeTo(metricx!.score, 3),
    MetricX_QE: expect.closeTo(metricx!.qeScore, 3),
  });
});

test("COMET and COMETKiwi give unbabel-comet's scores on the stand-ins, for the text and for the transcript", async () => {
  const [cometModel, cometQeModel] = ["comet-da", "comet-kiwi"].map((name) => {
    const folder = folderWith();
    writeWithNumerals(name, folder);
    return folder;
  });
  const segments = SPELT_SEGMENTS.slice(0, 2);
  const [comet, kiwi] = [DA, KIWI].map(({ cases }) => cases.slice(0, 2).map(({ score }) => score) as [number, number]);
  const result = await lexical({ useComet: true, cometModel, cometQeModel }).evaluateAll({
    source: segments.map(({ source }) => source),
    reference: segments.map(({ references }) => references),
    targetText: segments.map(({ hypothesis }) => hypothesis),
    asrText: ["", segments[1]!.hypothesis],
  });
  expect(result).toMatchObject({
    COMET: expect.closeTo((comet![0] + comet![1]) / 2, 3),
    COMETKiwi: expect.closeTo((kiwi![0] + kiwi![1]) / 2, 3),
    ASR_COMET: expect.closeTo(comet![1], 3),
    ASR_COMETKiwi: expect.closeTo(kiwi![1], 3),
  });
});

test.for<[TranslationEvaluatorOptions, string]>([
  [{ metricxQeModel: "google/metricx-23-qe-xl-v2p0" }, "together with metricxVersion 23"],
  [{ useMetricx: true, metricxModel: "google/metricx-23-xl-v2p0", metricxMaxInputLength: 1536 }, "is not MetricX-24"],
  [{ detectLanguage: true, whisperLanguage: "de" }, "both detectLanguage and whisperLanguage"],
  [{ useBleu: false, useChrf: false }, "every metric is switched off"],
])("%j would not do what it says, and is refused", async ([options, message]) => {
  withoutModels();
  await expect(async () => lexical(options).evaluateAll({ reference: TEXTS, targetText: TEXTS })).rejects.toThrow(
    message,
  );
});
