/** For each package with a model: an expression over its exports, `it`, and what the publisher's code gave. */
import { expect } from "vitest";
import dnsmosAnswers from "../../packages/dnsmos/src/vectors/speechmos.json" with { type: "json" };
import { MODEL_FOLDER } from "../../packages/dnsmos/test/clips.ts";
import { clipPath } from "../paths.ts";
import { standIn, standInAnswers } from "../testing/stand-ins.ts";

type ModelCase = { readonly folder: string; prepare(): { code: string; expected: unknown } };

type TextAnswers = { cases: { source: string; hypothesis: string; reference: string; score: number }[] };
type ClipAnswers = {
  cases: { clip: string; score: number; maxima: number[] }[];
  pairs: { cases: [number, number]; cosine: number }[];
  classes: string[];
};

/** Scores one sample through the metric contract. The packages' own tests hold the tight tolerances. */
function scoring(factory: string, model: string, sample: object, score: number) {
  const code = `(async () => {
    const metric = it.${factory}(${JSON.stringify({ model })});
    const [outcome] = await metric.measure([${JSON.stringify({ id: "1", ...sample })}]);
    await metric.close();
    return outcome.skipped ? outcome : (metric.scoreSample?.(outcome.stats) ?? metric.aggregate([outcome.stats]));
  })()`;
  return { code, expected: expect.closeTo(score, 3) };
}

function text(factory: string, name: string) {
  const { source, hypothesis, reference, score } = standInAnswers<TextAnswers>(name).cases[0]!;
  return scoring(factory, standIn(name).folder, { source, hypothesis, references: [reference] }, score);
}

function pair(factory: string, name: string) {
  const { cases, pairs } = standInAnswers<ClipAnswers>(name);
  const [sourceAudio, targetAudio] = pairs[0]!.cases.map((index) => clipPath(cases[index]!.clip));
  return scoring(factory, standIn(name).folder, { sourceAudio, targetAudio }, pairs[0]!.cosine);
}

function utmos() {
  const { clip, score } = standInAnswers<ClipAnswers>("utmos").cases[0]!;
  return scoring("utmosMetric", standIn("utmos").file, { targetAudio: clipPath(clip) }, score);
}

function dnsmos() {
  const { clip, scores } = dnsmosAnswers.clips[0]!;
  return scoring("dnsmosMetric", MODEL_FOLDER, { targetAudio: clipPath(clip) }, scores.ovrl);
}

function events() {
  const { cases, classes } = standInAnswers<ClipAnswers>("beats");
  const { clip, maxima } = cases[0]!;
  return scoring(
    "eventMapMetric",
    standIn("beats").file,
    { targetAudio: clipPath(clip), events: [classes[0]] },
    maxima[0]!,
  );
}

function whisper() {
  const clip = JSON.stringify(clipPath("multilingual-clips/en-1995-1837-0001.wav"));
  const code = `it.loadWhisper({ model: "tiny" }).then((model) => model.transcribe(${clip}, { language: "en" }))`;
  return {
    code,
    expected: expect.objectContaining({ text: expect.stringMatching(/the first great sorrow of his life/i) }),
  };
}

export const MODEL_CASES: readonly ModelCase[] = [
  { folder: "asr", prepare: whisper },
  { folder: "bleurt", prepare: () => text("bleurtMetric", "bleurt") },
  { folder: "comet", prepare: () => text("cometMetric", "comet-da") },
  { folder: "dnsmos", prepare: dnsmos },
  { folder: "emotion", prepare: () => pair("emotionSimilarityMetric", "emotion2vec") },
  { folder: "events", prepare: events },
  { folder: "metricx", prepare: () => text("metricxMetric", "metricx-24") },
  { folder: "speaker", prepare: () => pair("wavlmMetric", "wavlm-xvector") },
  { folder: "utmos", prepare: utmos },
];
