import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import {
  type EventCase,
  evaluatorResultOf,
  expectViewsOfEvaluator,
  expectViewsOfScore,
  type TheirViews,
} from "../../test/event-views.ts";
import { AcousticEventEvaluator } from "./acoustic-event.ts";
import vectors from "./vectors/event-views.json" with { type: "json" };

const cases: (EventCase & { name: string; views: TheirViews })[] = vectors.cases;

describe(`the views are those of ${vectors.source}`, () => {
  test.for(cases)("in the evaluator: $name", (each) => expectViewsOfEvaluator(each, each.views));
  test.for(cases)("in event-map: $name", (each) => expectViewsOfScore(each, each.views));
});

const ONE_OF_FOUR_FAILED: EventCase = {
  classes: ["Laughter"],
  clips: [0.5, 0.25, 0.75, undefined].map((score, at) => ({
    tags: at % 2 ? ["Laughter"] : [],
    scores: score === undefined ? null : [score],
  })),
};

test("outputDir gets the views and the coverage under the original's file name", async () => {
  const outputDir = join(folderWith({}), "new");
  const { metrics, coverage } = await evaluatorResultOf(ONE_OF_FOUR_FAILED, outputDir);
  expect(coverage).toEqual({ success_rate: 0.75, failure_rate: 0.25, failure_reasons: { "no-output": 1 } });
  const written = readFileSync(join(outputDir, "metrics_acoustic_events.json"), "utf8");
  expect(JSON.parse(written)).toEqual({ metrics, coverage });
});

test("a detector that fails on every clip has a failure rate of 1", async () => {
  const predictFile = () => Promise.reject(new Error("broken"));
  const evaluator = new AcousticEventEvaluator({ detector: { predictFile } });
  const clip = { samples: new Float32Array(1600), sampleRate: 16_000 };
  const { coverage } = await evaluator.evaluateAll({ targetAudio: [clip, clip], referenceTags: [["Laughter"], []] });
  expect(coverage).toEqual({ success_rate: 0, failure_rate: 1, failure_reasons: { "not-run": 2 } });
});

test("an outputDir that cannot be written is an error that names the file", async () => {
  const outputDir = join(folderWith({ taken: "" }), "taken");
  await expect(evaluatorResultOf(ONE_OF_FOUR_FAILED, outputDir)).rejects.toThrow(/events\.json: it cannot be written/);
});
