import { expect, test } from "vitest";
import { clipPath } from "../../../../tooling/paths.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { standIn, standInAnswers } from "../../../../tooling/testing/stand-ins.ts";
import { EmotionEvaluator, SpeechQualityEvaluator, TranslationEvaluator } from "../index.ts";

type Case = { clip: string; score: number; label: string };

test("a clip on which UTMOS fails is left out and counted", async () => {
  const [{ clip, score }] = standInAnswers<{ cases: [Case] }>("utmos").cases;
  const broken = `${folderWith({ "broken.wav": "not audio" })}/broken.wav`;
  const evaluator = new SpeechQualityEvaluator({ utmosCkptPath: standIn("utmos").file });
  expect(await evaluator.evaluateAll({ targetAudio: [clipPath(clip), broken] })).toEqual({
    UTMOS: expect.closeTo(score, 3),
    UTMOS_coverage: 0.5,
    warnings: [expect.stringContaining("broken.wav")],
  });
});

test("emotion: the original's cosine and label, through the label map, and of the source where there is no target", async () => {
  const { cases, pairs } = standInAnswers<{ cases: [Case, Case]; pairs: [{ cosine: number }] }>("emotion2vec");
  const [sourceAudio, targetAudio] = cases.map(({ clip }) => clipPath(clip));
  const evaluator = new EmotionEvaluator({
    e2vModelPath: standIn("emotion2vec").folder,
    customLabelMap: { [cases[1].label]: "mine" },
  });
  expect(await evaluator.evaluateAll({ sourceAudio, targetAudio, referenceLabels: [" Mine"] })).toEqual({
    Emotion2Vec_Cosine_Similarity: expect.closeTo(pairs[0].cosine, 3),
    Audio_Emotion_Accuracy: 1,
  });
  expect(await evaluator.evaluateAll({ sourceAudio, referenceLabels: [cases[0].label] })).toEqual({
    Audio_Emotion_Accuracy: 1,
  });
});

test("Whisper hears a clip once for translation and consistency, in the target language", async () => {
  const tasks: string[] = [];
  const options = {
    whisperModel: "tiny",
    cache: folderWith(),
    onProgress: ({ task }: { task: string }) => void tasks.push(task),
  };
  const inputs = { targetAudio: clipPath("librispeech-clips/3005-163389-0004.flac"), targetLang: "eng" };
  const [transcript] = await new TranslationEvaluator(options).getAsrTranscripts(inputs);
  expect(tasks.splice(0)).toContain("asr");

  const evaluator = new SpeechQualityEvaluator({ ...options, useUtmos: false });
  expect(await evaluator.evaluateAll({ ...inputs, targetText: [transcript] })).toEqual({ WER_Consistency: 0 });
  expect(evaluator.lastRun!.result.systems[0]!.scores.wer!.signature).toMatch(/whisper\|.*lang:en/);
  expect(tasks).not.toContain("asr");
});
