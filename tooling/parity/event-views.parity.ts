// Event mAP's two views against OpenSTBench 1.3.0. With OPENSTBENCH_RECORD=1 it also rewrites the answers that the unit tests read.
import { writeFileSync } from "node:fs";
import { seededRandom } from "@openstbench/core/internal";
import { expect, test } from "vitest";
import {
  type EventCase,
  expectViewsOfEvaluator,
  expectViewsOfScore,
  type TheirViews,
} from "../../packages/openstbench/test/event-views.ts";
import { repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";

const CLASSES = ["Cough", "Laughter", "Sigh"];

const viewsOf = (cases: readonly EventCase[]) =>
  askPython<TheirViews[]>("events", repositoryPath("tooling/parity/event-views.py"), cases);

/** Scores in tenths, so that clips tie with each other and with the failed ones. OpenSTBench needs one clip that did not fail. */
function randomCase(seed: number, count: number, failureRate: number): EventCase {
  const random = seededRandom(seed);
  const clips = Array.from({ length: count }, (_, at) => ({
    tags: CLASSES.filter(() => random() < 0.35),
    scores: at > 0 && random() < failureRate ? null : CLASSES.map(() => Math.floor(random() * 10) / 10),
  }));
  return { classes: CLASSES, clips };
}

test("300 sets of clips, with none to most of them failed", async () => {
  const cases = Array.from({ length: 300 }, (_, seed) => randomCase(seed, 1 + (seed % 41), (seed % 5) / 5));
  const theirs = viewsOf(cases);
  expect(theirs).toHaveLength(cases.length);
  for (const [at, each] of cases.entries()) {
    await expectViewsOfEvaluator(each, theirs[at]!);
    await expectViewsOfScore(each, theirs[at]!);
  }
});

const failed = (...tags: string[]) => ({ tags, scores: null });
const heard = (scores: number[], ...tags: string[]) => ({ tags, scores });

test.runIf(process.env.OPENSTBENCH_RECORD)("records the answers for the unit tests", () => {
  const cases = [
    { name: "no failure", ...randomCase(1, 6, 0) },
    { name: "failures and ties", ...randomCase(2, 12, 0.4) },
    {
      name: "a class whose only positive clip failed",
      classes: CLASSES,
      clips: [heard([0.2, 0.6, 0], "Laughter"), heard([0, 0.7, 0.1]), heard([0.1, 0.3, 0]), failed("Cough")],
    },
    {
      name: "every positive clip failed",
      classes: CLASSES,
      clips: [heard([0.2, 0.6, 0]), heard([0, 0.7, 0.1]), failed("Cough", "Laughter")],
    },
  ];
  const theirs = viewsOf(cases);
  const lines = cases.map((each, at) => JSON.stringify({ ...each, views: theirs[at] }));
  const source = "OpenSTBench 1.3.0's compute_event_content_map, with sed-scores-eval 0.0.4";
  writeFileSync(
    repositoryPath("packages/openstbench/src/evaluators/vectors/event-views.json"),
    `{"source":${JSON.stringify(source)},"cases":[\n${lines.join(",\n")}\n]}\n`,
  );
});
