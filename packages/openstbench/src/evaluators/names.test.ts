import { expect, test } from "vitest";
import * as umbrella from "../index.ts";

const NAMES = `TranslationEvaluator SpeechQualityEvaluator SpeakerSimilarityEvaluator EmotionEvaluator
  AcousticEventEvaluator TemporalConsistencyEvaluator LatencyEvaluator BEATsStrongEventDetector SEDFrameScores
  computeEventContentMap ASRBackend WhisperASRBackend ASRRouter GenericAgent AgentPipeline ReadAction WriteAction
  TextSegment SpeechSegment loadTextFromFileOrList loadAudioFromFolder`.split(/\s+/);

test("all 21 public names of OpenSTBench 1.3.0 are exported", () => {
  const exported = new Map(Object.entries(umbrella));
  expect(NAMES).toHaveLength(21);
  expect(NAMES.filter((name) => typeof exported.get(name) !== "function")).toEqual([]);
});

const {
  TranslationEvaluator,
  SpeechQualityEvaluator,
  SpeakerSimilarityEvaluator,
  EmotionEvaluator,
  AcousticEventEvaluator,
  TemporalConsistencyEvaluator,
} = umbrella;
const asrBackend = { transcribe: () => [] };
const asrRouter = new umbrella.ASRRouter({});

test.for<[string, () => unknown]>([
  // @ts-expect-error
  ['no option "use_bleu"', () => new TranslationEvaluator({ use_bleu: true })],
  // @ts-expect-error
  ["Give 23 or 24", () => new TranslationEvaluator({ metricxVersion: "22" })],
  // @ts-expect-error
  ["Give 1536", () => new TranslationEvaluator({ metricxMaxInputLength: 512 })],
  // @ts-expect-error
  ["both asrBackend and asrRouter", () => new TranslationEvaluator({ asrBackend, asrRouter })],
  // @ts-expect-error
  ["both targetAudio and asrText", () => new TranslationEvaluator().evaluateAll({ targetAudio: "a", asrText: "b" })],
  // @ts-expect-error
  ['no option "hypothesis"', () => new TranslationEvaluator().evaluateAll({ hypothesis: ["a"] })],
  // @ts-expect-error
  ["true or false", () => new SpeechQualityEvaluator({ useUtmos: "no" })],
  // @ts-expect-error
  ["a path, an id or a function", () => new SpeakerSimilarityEvaluator({ wavlmModel: 3 })],
  // @ts-expect-error
  ['no option "modelPath"', () => new EmotionEvaluator({ modelPath: "a" })],
  // @ts-expect-error
  ["has no detector", () => new AcousticEventEvaluator({})],
  // @ts-expect-error
  ["a list of numbers", () => new TemporalConsistencyEvaluator({ thresholds: 0.2 })],
])("a wrong option does not compile, and from JavaScript is refused: %s", async ([message, use]) => {
  await expect(async () => use()).rejects.toThrow(message);
});
