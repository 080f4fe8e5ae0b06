// What OpenSTBench 1.3.0's evaluators returned, through ours.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import {
  encodeWav,
  loadTextFromFileOrList,
  SpeakerSimilarityEvaluator,
  SpeechQualityEvaluator,
  TemporalConsistencyEvaluator,
  TranslationEvaluator,
} from "openstbench";
import { expect, test } from "vitest";
import { CORRECTED_SLC } from "../../packages/temporal/test/corrected.ts";
import { clipPath, referenceDataPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { readRecording } from "./recording.ts";

type Scores = Record<string, number | null>;

const dataPath = (...parts: string[]) => referenceDataPath("data", ...parts);
const answers = <Answers>(name: string) => readRecording<Answers>(`tooling/fixtures/openstbench-1.3.0/${name}.json`);

/** A result without the keys that the original lacks. */
const originalKeys = (result: object) =>
  Object.fromEntries(
    Object.entries(result).filter(([key]) => !/^(warnings|reasons)$|.{4}_coverage$|_over_all$/.test(key)),
  );

type Translation = {
  target_text: string;
  reference: string;
  target_lang: string;
  result: Scores;
  every_tenth_emptied?: { as_asr_text: Scores; as_target_text: Scores };
};

test.for(answers<Translation[]>("translation"))("translation: $target_text", async (answer) => {
  const evaluator = new TranslationEvaluator({ useComet: false, useMetricx: false });
  const inputs = { reference: dataPath(answer.reference), targetLang: answer.target_lang };
  expect(originalKeys(await evaluator.evaluateAll({ ...inputs, targetText: dataPath(answer.target_text) }))).toEqual(
    answer.result,
  );
  if (answer.every_tenth_emptied === undefined) return;

  const { as_asr_text, as_target_text } = answer.every_tenth_emptied;
  const emptied = (await loadTextFromFileOrList(dataPath(answer.target_text))).map((text, index) =>
    index % 10 ? text : "",
  );
  const result = await evaluator.evaluateAll({ ...inputs, targetText: emptied, asrText: emptied });
  expect(originalKeys(result)).toEqual({ ...as_asr_text, ...as_target_text });
  expect(result.ASR_sacreBLEU_over_all).toBe(as_target_text.sacreBLEU);
});

type Consistency = {
  id: string;
  target_lang: string;
  target_text: string[];
  asr_text: string[];
  result: Scores;
  we_differ?: string;
};

const CONSISTENCY = readRecording<Consistency[]>("packages/wer/src/vectors/openstbench-1.3.0.json");

test.for(CONSISTENCY)("consistency: $id", async (answer) => {
  const inputs = { targetText: answer.target_text, asrText: answer.asr_text, targetLang: answer.target_lang };
  const result = await new SpeechQualityEvaluator({ useUtmos: false }).evaluateAll(inputs);
  expect(originalKeys(result)).toEqual(answer.we_differ ? { WER_Consistency: null } : answer.result);
});

type Pair = Record<`${"source" | "target"}_${"samples" | "rate"}`, number>;
type Temporal = {
  id: string;
  thresholds: number[] | null;
  pairs: Pair[];
  result: Scores;
  diagnostics: object;
  we_differ?: string;
};

const TEMPORAL = readRecording<{ cases: Temporal[] }>("packages/temporal/src/vectors/openstbench.json").cases;

test.for(TEMPORAL)("temporal: $id", async ({ id, thresholds, pairs, ...answer }) => {
  const clipsOf = (side: "source" | "target") => {
    const clips = pairs.map((pair) =>
      encodeWav({ samples: new Float32Array(pair[`${side}_samples`]), sampleRate: pair[`${side}_rate`] }),
    );
    const folder = folderWith(Object.fromEntries(clips.map((bytes, index) => [`clip-${index}.wav`, bytes])));
    return clips.map((_, index) => join(folder, `clip-${index}.wav`));
  };
  const evaluator = new TemporalConsistencyEvaluator({ thresholds: thresholds ?? undefined });
  const [result, diagnostics] = await evaluator.evaluateAll({
    sourceAudio: clipsOf("source"),
    targetAudio: clipsOf("target"),
    returnDiagnostics: true,
  });
  if (answer.we_differ === undefined) {
    expect([originalKeys(result), diagnostics]).toEqual([answer.result, answer.diagnostics]);
  } else {
    const ours = Object.entries(CORRECTED_SLC[id]!).map(([threshold, value]) => [
      `Duration_Consistency_SLC_${threshold}`,
      value,
    ]);
    expect(originalKeys(result)).toEqual(Object.fromEntries(ours));
  }
});

test("speaker similarity, with Resemblyzer's own weights", async () => {
  type Pairs = { ref: string; synth: string; resemblyzer_similarity: number }[];
  const { pairs, ...average } = answers<{ pairs: Pairs; average_resemblyzer_similarity: number }>("resemblyzer");
  const script = "import importlib.util; print(importlib.util.find_spec('resemblyzer').submodule_search_locations[0])";
  const folder = execFileSync(pythonFor("resemblyzer-weights"), ["-c", script], { encoding: "utf8" }).trim();
  const evaluator = new SpeakerSimilarityEvaluator({ resemblyzerWeightsPath: join(folder, "pretrained.pt") });
  const clips = (side: "ref" | "synth") => pairs.map((pair) => clipPath(`librispeech-clips/${pair[side]}`));
  const result = await evaluator.evaluateBatch(clips("ref"), clips("synth"));
  expect(result.average_resemblyzer_similarity).toBeCloseTo(average.average_resemblyzer_similarity, 4);
  expect(result.details.map(({ score }) => score.resemblyzer_similarity)).toEqual(
    pairs.map((pair) => expect.closeTo(pair.resemblyzer_similarity, 4)),
  );
});
