import { createHash } from "node:crypto";
import { isSkip } from "@openstbench/core";
import { afterAll, describe, expect, test } from "vitest";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { type RecordedClip, recordedClip, silenceOf } from "../../../tooling/testing/speech.ts";
import { standIn, standInAnswers } from "../../../tooling/testing/stand-ins.ts";
import { BEATsStrongEventDetector, EVENT_CLASSES, eventMapMetric } from "./index.ts";

type Answers = {
  tolerance: { maxima: number };
  classes: string[];
  cases: (RecordedClip & { frames: number; maxima: number[] })[];
};
const { tolerance, classes, cases } = standInAnswers<Answers>("beats");

test("the class names are PretrainedSED's, in its order", () => {
  const digest = createHash("sha256").update(EVENT_CLASSES.join("\n")).digest("hex");
  expect(digest).toBe("db048a1f22e917e33a2a4a131f3549edb8af6b49d019efa32388daa524b44c15");
});

describe("on stand-in weights", () => {
  const detector = new BEATsStrongEventDetector({ modelPath: standIn("beats").file });
  afterAll(() => detector.close());

  test.for(cases)("$frames frames have OpenSTBench's scores", async (recorded) => {
    const clip = await recordedClip(recorded);
    const frames = await detector.predictFile(clip, "clip");
    expect(frames.scores).toHaveLength(recorded.frames);
    expect(frames.duration).toBeCloseTo(clip.samples.length / clip.sampleRate, 3);
    expectScores(frames.selectClasses(classes).maxima(), recorded.maxima, tolerance.maxima);
  });

  test("silence of any length is scored, under the id given", async () => {
    const scores = await detector.predictFiles([silenceOf(0.001)], ["hush"]);
    expect([...scores.get("hush")!.frameBoundaries]).toEqual([0, 0.001]);
  });

  test("two files with one name are refused before any work", async () => {
    await expect(detector.predictFiles(["a/1.wav", "b/1.wav"])).rejects.toThrow(/1 distinct ids for 2 clips/);
  });

  test("the metadata does not pass another checkpoint off as the published one", async () => {
    expect(await detector.modelMetadata()).toMatchObject({
      checkpoint_url: null,
      frame_seconds: 0.04,
      num_classes: 447,
    });
  });
});

describe("the metric", () => {
  test("ranks clips by their highest frames, and gives failed outputs zero confidence on request", async () => {
    const metric = eventMapMetric({ model: standIn("beats").folder, eventClasses: ["Laughter", "Cough", "Sigh"] });
    const samples = [
      { id: "1", targetAudio: await recordedClip(cases[0]!), events: ["Cough", "Laughter"] },
      { id: "2", targetAudio: await recordedClip(cases[1]!), events: ["Speech"] },
      { id: "3", targetAudio: "missing.wav", events: ["Cough"] },
      { id: "4", targetAudio: silenceOf(1), events: ["laughing"] },
    ];
    const outcomes = await metric.measure(samples);
    await metric.close?.();
    expect(outcomes.slice(2)).toMatchObject([
      { skipped: "missing-audio" },
      { skipped: "unknown-event", reason: expect.stringContaining('"Laughter"') },
    ]);
    // By the recorded maxima the first clip leads on Cough and trails on Laughter.
    const stats = outcomes.flatMap((outcome) => (isSkip(outcome) ? [] : JSON.parse(JSON.stringify(outcome.stats))));
    expect(metric.aggregate(stats)).toBe((1 + 1 / 2) / 2);
    expect(metric.aggregate([...stats, metric.missing!(samples[2]!)])).toBeCloseTo((5 / 6 + 1 / 2) / 2, 12);
    const recorded = (name: string) => cases[0]!.maxima[classes.indexOf(name)]!;
    expect(metric.scoreSample!(stats[0])).toBeCloseTo((recorded("Cough") + recorded("Laughter")) / 2, 4);
    expect(metric.details!(stats)).toMatchObject({
      perClass: { Cough: { positives: 1, negatives: 1, averagePrecision: 1 }, Sigh: { averagePrecision: null } },
      classCoverage: 2 / 3,
    });
    expect(metric.warnings!(stats)).toMatchObject([{ message: expect.stringContaining('Left out: "Sigh"') }]);
  });

  test("has no value where no class has both a positive and a negative clip", () => {
    const metric = eventMapMetric();
    const stats = [metric.missing!({ id: "1", events: ["Cough"] })];
    expect(metric.aggregate(stats)).toBeNull();
    expect(metric.warnings!(stats)).toMatchObject([{ message: expect.stringContaining("no value") }]);
  });

  test.for([
    ["laughter", "Laughter"],
    ["laugh", "Laughter"],
    ["crying", "Crying, sobbing"],
    ["coughing", "Cough"],
    ["Sneze", "Sneeze"],
  ])("suggests for %s the class %s", ([name, nearest]) => {
    expect(() => eventMapMetric({ eventClasses: [name!] })).toThrow(`Did you mean "${nearest}"?`);
  });
});
