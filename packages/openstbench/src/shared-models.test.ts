// The pool, with real networks on stand-in weights. Expected scores are those that the publishers' code gave.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../tooling/testing/cli.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { standIn, standInAnswers } from "../../../tooling/testing/stand-ins.ts";
import { SHORT_CASES, SPELT_SEGMENTS, writeWithNumerals } from "../../comet/test/models.ts";
import {
  cometMetric,
  describeMetric,
  evaluate,
  type Metric,
  type Recipe,
  type Result,
  TranslationEvaluator,
} from "./index.ts";

const LANGUAGES = ["de", "fr", "ja", "zh", "es", "ru"];

/** Makes every process that starts from now on note each network that it loads. Gives the process id of each load. */
function watchLoads(): () => string[] {
  const onnx = createRequire(repositoryPath("packages/runtime/package.json")).resolve("onnxruntime-node");
  const hook = `if (require("node:worker_threads").isMainThread) {
    const { InferenceSession } = require(${JSON.stringify(onnx)});
    const { create } = InferenceSession;
    InferenceSession.create = (...args) => {
      require("node:fs").appendFileSync(__dirname + "/loads", process.pid + " ");
      return create.apply(InferenceSession, args);
    };
  }`;
  const folder = folderWith({ "hook.cjs": hook, loads: "" });
  vi.stubEnv("NODE_OPTIONS", `--require ${JSON.stringify(join(folder, "hook.cjs"))}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  return () => readFileSync(join(folder, "loads"), "utf8").split(" ").slice(0, -1);
}

function cometFolder(): string {
  const folder = folderWith();
  writeWithNumerals("comet-da", folder);
  return folder;
}

test("COMET and its asr- form over six languages load the model once", async () => {
  const rows = LANGUAGES.map((target_lang, index) => {
    const { source, hypothesis, references } = SPELT_SEGMENTS[index]!;
    return JSON.stringify({ source, hypothesis, asr_text: hypothesis, reference: references[0], target_lang });
  });
  const args = ["score", "set.jsonl", "--metrics", "comet,chrf,asr-comet", "--model", `comet=${cometFolder()}`];
  const loads = watchLoads();
  const { systems } = await resultOfCli([...args, "--no-cache"], { cwd: folderWith({ "set.jsonl": rows.join("\n") }) });
  expect(systems[0]!.groups.map(({ scores }) => scores.comet!.value)).toEqual(
    LANGUAGES.map((_, index) => expect.closeTo(SHORT_CASES[index]!.score, 4)),
  );
  // One COMET is two networks: the encoder and the estimator.
  expect(loads()).toEqual([loads()[0], loads()[0]]);
});

test("a suite loads COMET once for all its sets", async () => {
  const files = SPELT_SEGMENTS.slice(0, 2).map(({ source, hypothesis, references }, index) => [
    `${index}.jsonl`,
    JSON.stringify({ system: "mine", source, hypothesis, reference: references[0] }),
  ]);
  const suite = {
    sets: { a: { path: "0.jsonl", metrics: ["comet", "chrf"] }, b: { path: "1.jsonl", metrics: ["chrf", "comet"] } },
    systems: { mine: { outputs: { a: { system: "mine" }, b: { system: "mine" } } } },
    models: { comet: cometFolder() },
  };
  const cwd = folderWith({ ...Object.fromEntries(files), "suite.yaml": JSON.stringify(suite) });
  const loads = watchLoads();
  const { stdout } = await runCli(["bench", "suite.yaml", "--out", "out", "--no-cache", "--format", "json"], { cwd });
  expect(Object.values<Result>(JSON.parse(stdout).sets).map(({ systems }) => systems[0]!.scores.comet!.value)).toEqual(
    SHORT_CASES.slice(0, 2).map(({ score }) => expect.closeTo(score, 4)),
  );
  expect(loads()).toEqual([loads()[0], loads()[0]]);
});

test("the four MetricX scores of one evaluateAll come from one process", async () => {
  type Case = Record<"source" | "hypothesis" | "reference", string> & Record<"score" | "qeScore", number>;
  const { source, hypothesis, reference, score, qeScore } = standInAnswers<{ cases: Case[] }>("metricx-24").cases[0]!;
  const loads = watchLoads();
  const evaluator = new TranslationEvaluator({
    useComet: false,
    metricxModel: standIn("metricx-24").folder,
    cache: false,
  });
  const inputs = { source: [source], reference: [reference], targetText: [hypothesis], asrText: [hypothesis] };
  const [withReference, without] = [expect.closeTo(score, 2), expect.closeTo(qeScore, 2)];
  expect(await evaluator.evaluateAll(inputs)).toMatchObject({
    MetricX: withReference,
    MetricX_QE: without,
    ASR_MetricX: withReference,
    ASR_MetricX_QE: without,
  });
  expect(new Set(loads()).size).toBe(1);
});

describe("fifty overlapping calls each get their own score", () => {
  const cases = Array.from({ length: 50 }, (_, call) => call % SHORT_CASES.length);
  const samplesOf = (index: number) => [{ id: "0", ...SPELT_SEGMENTS[index]! }];
  const expected = cases.map((index) => expect.closeTo(SHORT_CASES[index]!.score, 4));

  const scoreAll = (metric: Recipe<Metric>, cache: string | false) =>
    Promise.all(
      cases.map(async (index) => {
        const { samples } = await evaluate({
          systems: [{ name: "a", samples: samplesOf(index) }],
          metrics: [metric],
          cache,
        });
        return samples[0]!.scores.comet;
      }),
    );

  test.for([
    { given: "object", cached: false },
    { given: "object", cached: true },
    { given: "description", cached: false },
    { given: "description", cached: true },
  ])("of evaluate() with one $given, cache $cached", async ({ given, cached }) => {
    const model = cometFolder();
    const described = await describeMetric("comet", { models: { comet: model } });
    const module = repositoryPath("packages/openstbench/dist/factories.js");
    const metric = given === "object" ? cometMetric({ model }) : { ...described, module };
    const cache = cached && folderWith();
    expect(await scoreAll(metric, cache)).toEqual(expected);
    if (cache) expect(await scoreAll(metric, cache), "and what was cached is right").toEqual(expected);
  });

  test("of measure(), with a close() after each", async () => {
    const metric = cometMetric({ model: cometFolder() });
    const outcomes = await Promise.all(cases.map((it) => metric.measure(samplesOf(it)).finally(() => metric.close!())));
    expect(outcomes).toMatchObject(expected.map((stats) => [{ stats }]));
  });
});
