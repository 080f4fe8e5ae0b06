import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { standIn } from "../../../../tooling/testing/stand-ins.ts";
import { writeResemblyzerStandIn } from "../../../speaker/test/resemblyzer-stand-in.ts";

const between = (least: number, most: number) =>
  expect.toSatisfy((value) => typeof value === "number" && value >= least && value <= most);

function run(name: string, ...args: string[]) {
  const command = ["--import", "tsx", `examples/evaluators/${name}.ts`, ...args];
  return JSON.parse(execFileSync(process.execPath, command, { cwd: repositoryPath(), encoding: "utf8" }));
}

test("translation, with Whisper tiny", () => {
  expect(run("translation", "tiny")).toMatchObject({
    sacreBLEU: between(60, 90),
    ASR_sacreBLEU: between(20, 90),
    ASR_coverage: 1,
  });
});

test("speech quality, with Whisper tiny and a stand-in", () => {
  expect(run("speech-quality", "tiny", standIn("utmos").file)).toEqual({
    UTMOS: between(1, 8),
    WER_Consistency: between(0, 0.2),
  });
});

test("speaker similarity, with stand-ins", () => {
  const scores = run("speaker-similarity", standIn("wavlm-xvector").folder, writeResemblyzerStandIn(folderWith()));
  expect(scores).toMatchObject({
    average_wavlm_large_similarity: between(-1, 1),
    average_resemblyzer_similarity: between(0, 1),
  });
  expect(scores.details).toHaveLength(4);
});

test("emotion, with a stand-in", () => {
  expect(run("emotion", standIn("emotion2vec").folder)).toEqual({
    Emotion2Vec_Cosine_Similarity: between(-1, 1),
    Audio_Emotion_Accuracy: between(0, 1),
  });
});

test("acoustic events, with a stand-in", () => {
  expect(run("acoustic-event", standIn("beats").file)).toMatchObject({
    event_content_map: between(0.5, 1),
    eligible_classes: ["Laughter"],
  });
});

test("temporal consistency", () => {
  expect(run("temporal-consistency")).toMatchObject({
    "Duration_Consistency_SLC_0.4": between(0, 1),
    diagnostics: { num_evaluated: 4 },
  });
});

test("latency, with the wait-k toy", () => {
  expect(run("latency", folderWith())).toMatchObject({ "First_Audio_Delay_(StartOffset_ms)": 3 * 400 });
});
