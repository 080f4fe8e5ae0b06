import { expect, onTestFinished, test } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { recordedClip, silenceOf, speechOf } from "../../../tooling/testing/speech.ts";
import { writeResemblyzerStandIn } from "../test/resemblyzer-stand-in.ts";
import { loadResemblyzer } from "./index.ts";
import vectors from "./vectors/resemblyzer.json" with { type: "json" };
import { loadVoiceTrimmer, partialStarts } from "./voiced-speech.ts";

async function standInModel() {
  const model = await loadResemblyzer({ model: writeResemblyzerStandIn(folderWith()) });
  onTestFinished(() => model.close());
  return model;
}

test("the voice detector keeps the samples that Resemblyzer keeps, whatever it heard before", async () => {
  const keepVoiced = await loadVoiceTrimmer();
  for (const { clip, keptSamples, partials } of vectors.trimming) {
    const kept = keepVoiced((await recordedClip({ clip })).samples).length;
    expect([clip, kept, partialStarts(kept).length]).toEqual([clip, keptSamples, partials]);
  }
});

test("embeddings on stand-in weights are Resemblyzer's, for short and long clips", async () => {
  const model = await standInModel();
  for (const { seconds, embedding } of vectors.standIn) {
    expectScores((await model.embed(await speechOf(seconds))).subarray(0, embedding.length), embedding, 1e-5);
  }
});

test("two clips without a voice are not the same speaker", async () => {
  const model = await standInModel();
  const source = clipPath("librispeech-clips/1688-142285-0002.flac");
  const click = { ...silenceOf(1), samples: silenceOf(1).samples.with(8000, 0.5) };
  const results = await model.similarity([
    { source: silenceOf(1), target: silenceOf(1) },
    { source: click, target: click },
    { source, target: await speechOf(0.1) },
  ]);
  expect(results).toMatchObject(
    ["source-silent-audio", "source-no-speech", "no-speech"].map((skipped) => ({ score: null, skipped })),
  );
});
