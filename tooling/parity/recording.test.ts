import { relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { repositoryPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { differences, expectRecorded, readRecording } from "./recording.ts";

const RECORDED = { cases: [{ ids: [1, 2], scores: [0.5], energy: 1000, label: "sad" }] };
const TOLERANCES = { scores: 0.01, energy: { relative: 0.01 } };

test.for([
  [{ scores: [0.505], energy: 1005 }, []],
  [{ scores: [0.52] }, ["/cases/0/scores/0"]],
  [{ scores: [Number.NaN] }, ["/cases/0/scores/0"]],
  [{ energy: 1020 }, ["/cases/0/energy"]],
  [{ ids: [1, 2.001] }, ["/cases/0/ids/1"]],
  [{ ids: [1] }, ["/cases/0/ids/1"]],
  [{ label: undefined, further: 1 }, ["/cases/0/label", "/cases/0/further"]],
] as const)("the answer %j differs from its recording at %j", ([change, places]) => {
  const found = differences(RECORDED, { cases: [{ ...RECORDED.cases[0], ...change }] }, TOLERANCES);
  expect(found.map((line) => line.split(":")[0])).toEqual(places);
});

test("a recording rounds only the numbers that have a tolerance", () => {
  const file = relative(repositoryPath(), `${folderWith()}/vectors/answers.json`);
  vi.stubEnv("OPENSTBENCH_RECORD", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  expectRecorded(file, { source: "a tool", cases: [{ scores: [1 / 3], rate: 1 / 3 }] }, TOLERANCES);
  expect(readRecording(file)).toEqual({ source: "a tool", cases: [{ scores: [0.33333333], rate: 1 / 3 }] });
});
