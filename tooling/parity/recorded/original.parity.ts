// What OpenSTBench 1.3.0 and its Resemblyzer return. The inputs, and the notes under `we_differ`, are kept from each recording.
import { test } from "vitest";
import { writeResemblyzerStandIn } from "../../../packages/speaker/test/resemblyzer-stand-in.ts";
import { referenceDataPath } from "../../paths.ts";
import { folderWith } from "../../testing/folders.ts";
import { speechOf } from "../../testing/speech.ts";
import { expectRecorded, readRecording } from "../recording.ts";
import { asking, floatWav } from "./ask.ts";

const ask = asking("original", "original.py");

test.for([
  ["language_policy", "packages/language-policy/src/vectors/openstbench-1.3.0.json"],
  ["consistency", "packages/wer/src/vectors/openstbench-1.3.0.json"],
] as const)("%s", ([name, file]) => expectRecorded(file, ask(name, { cases: readRecording(file) })));

test("temporal", () => {
  const file = "packages/temporal/src/vectors/openstbench.json";
  const { source, cases } = readRecording<{ source: string; cases: object[] }>(file);
  expectRecorded(file, { source, cases: ask("temporal", { cases }) });
});

test("translation", () => {
  const file = "tooling/fixtures/openstbench-1.3.0/translation.json";
  expectRecorded(file, ask("translation", { cases: readRecording(file), data: referenceDataPath("data") }));
});

test("speaker similarity, on Resemblyzer's real weights", () => {
  const file = "tooling/fixtures/openstbench-1.3.0/resemblyzer.json";
  const { pairs, clips } = readRecording<{ pairs: object[]; clips: object[] }>(file);
  expectRecorded(file, ask("speaker", { pairs, clips }), 1e-5);
});

test("Resemblyzer's trimming, and its embeddings on the stand-in", async () => {
  const file = "packages/speaker/src/vectors/resemblyzer.json";
  type Recording = { source: string; trimming: { clip: string }[]; standIn: { seconds: number }[] };
  const { source, trimming, standIn } = readRecording<Recording>(file);
  const files = await Promise.all(standIn.map(async ({ seconds }) => floatWav(await speechOf(seconds))));
  const embeddings = ask<number[][]>("embeddings", { weights: writeResemblyzerStandIn(folderWith()), files });
  const answers = {
    source,
    trimming: ask("trimming", { clips: trimming.map(({ clip }) => clip) }),
    standIn: standIn.map(({ seconds }, index) => ({ seconds, embedding: embeddings[index]!.slice(0, 32) })),
  };
  expectRecorded(file, answers, { embedding: 1e-5 });
});
