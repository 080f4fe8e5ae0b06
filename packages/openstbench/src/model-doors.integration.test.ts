// Each model's own objects take a clip in any form, and give their memory back at the end of an `await using` block.
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { clipPath, repositoryPath } from "../../../tooling/paths.ts";
import { formsOf } from "../../../tooling/testing/clip-forms.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { speechOf } from "../../../tooling/testing/speech.ts";
import { standIn, standInAnswers } from "../../../tooling/testing/stand-ins.ts";
import {
  type AudioLike,
  BEATsStrongEventDetector,
  bleurtMetric,
  EVENT_CLASSES,
  emotionSimilarityMetric,
  encodeWav,
  eventMapMetric,
  loadBleurt,
  loadEmotion,
  loadUtmos,
  loadWavlm,
  loadWhisper,
  type Metric,
  score,
  throughAsr,
  transcription,
  utmosMetric,
  WhisperASRBackend,
  wavlmMetric,
} from "./index.ts";

type Runtime = { InferenceSession: { create(): Promise<unknown>; prototype: { release(): Promise<void> } } };
const { InferenceSession }: Runtime = createRequire(repositoryPath("packages/runtime/"))("onnxruntime-node");
const [opened, released] = [vi.spyOn(InferenceSession, "create"), vi.spyOn(InferenceSession.prototype, "release")];
afterEach(() => void vi.clearAllMocks());

const on = (name: string) => ({ model: standIn(name).folder });
const TINY = { model: "tiny" };
const TEXTS = { hypothesis: "a", asrText: "a", references: ["a"] };

type Opened = readonly [held: AsyncDisposable, use: (clip: AudioLike) => Promise<unknown>];
const door = async <Held extends AsyncDisposable>(
  held: Held | Promise<Held>,
  use: (held: Held, clip: AudioLike) => Promise<unknown>,
): Promise<Opened> => {
  const ready = await held;
  return [ready, (clip) => use(ready, clip)];
};
const measuring = (metric: Pick<Metric<unknown, AudioLike>, "measure"> & AsyncDisposable) =>
  door(metric, (it, clip) =>
    it.measure([{ id: "1", sourceAudio: clip, targetAudio: clip, events: [EVENT_CLASSES[0]!] }]),
  );

const DOORS: Record<string, () => Promise<Opened>> = {
  loadUtmos: () => door(loadUtmos(on("utmos")), (it, clip) => it.score([clip])),
  loadEmotion: () => door(loadEmotion(on("emotion2vec")), (it, clip) => it.analyse(clip)),
  loadWavlm: () => door(loadWavlm(on("wavlm-xvector")), (it, clip) => it.similarity([{ source: clip, target: clip }])),
  loadWhisper: () => door(loadWhisper(TINY), (it, clip) => it.detectLanguage(clip)),
  loadBleurt: () => door(loadBleurt(on("bleurt")), (it) => it.score([{ hypothesis: "a", references: ["a"] }])),
  WhisperASRBackend: () => door(new WhisperASRBackend(TINY), (it, clip) => it.recognise([clip], { language: "en" })),
  BEATsStrongEventDetector: () =>
    door(new BEATsStrongEventDetector({ model: standIn("beats").file }), (it, clip) => it.predictFile(clip, "1")),
  utmosMetric: () => measuring(utmosMetric(on("utmos"))),
  emotionSimilarityMetric: () => measuring(emotionSimilarityMetric(on("emotion2vec"))),
  wavlmMetric: () => measuring(wavlmMetric(on("wavlm-xvector"))),
  eventMapMetric: () => measuring(eventMapMetric({ model: standIn("beats").file })),
  transcription: () => measuring(transcription({ ...TINY, targetLang: "en" })),
  throughAsr: () => door(throughAsr(bleurtMetric(on("bleurt"))), (it) => it.measure([{ id: "1", ...TEXTS }])),
};

test.for(Object.entries(DOORS))("%s answers alike for every form, and is released", async ([, open]) => {
  const path = join(folderWith({ "a.wav": encodeWav(await speechOf(1.5)) }), "a.wav");
  {
    const [held, use] = await open();
    await using _held = held;
    const expected = await use(path);
    expect(JSON.stringify(expected)).not.toContain('"skipped"');
    // Decoding is the same for all forms behind the door, so one of each kind is enough here.
    for (const [name, clip] of formsOf(path).filter(([name]) => /Blob|URL$/.test(name))) {
      expect(await use(clip), name).toEqual(expected);
    }
    expect(opened.mock.calls.length).toBeGreaterThan(released.mock.calls.length);
  }
  expect(released).toHaveBeenCalledTimes(opened.mock.calls.length);
});

test("every form reaches a model's own process, and gets the publisher's score", async () => {
  const { clip, score: known } = standInAnswers<{ cases: { clip: string; score: number }[] }>("utmos").cases[0]!;
  const samples = formsOf(clipPath(clip)).map(([id, targetAudio]) => ({ id, targetAudio }));
  const run = await score({
    systems: [{ name: "a", samples }],
    metrics: ["utmos"],
    models: { utmos: standIn("utmos").folder },
    cache: false,
  });
  expect(run.samples.map(({ scores }) => scores.utmos)).toEqual(samples.map(() => expect.closeTo(known, 3)));
});
