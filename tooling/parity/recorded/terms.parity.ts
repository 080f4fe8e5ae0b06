// The term success rates of WMT25's own scorer. The invented cases are kept from the recording.
import { test } from "vitest";
import { referenceDataPath } from "../../paths.ts";
import { expectRecorded, readRecording } from "../recording.ts";
import { asking } from "./ask.ts";

test("term success rates", () => {
  const file = "packages/term-accuracy/src/vectors/wmt25.json";
  const { source, cases } = readRecording<{ source: string; cases: { name: string; segments: object[] }[] }>(file);
  const scores = asking("base", "terms.py")<number[]>("success_rates", {
    scorer: referenceDataPath("data/wmt25-terminology/evaluate_track2.py"),
    cases: cases.map(({ segments }) => segments),
  });
  expectRecorded(file, { source, cases: cases.map(({ name, segments }, i) => ({ name, segments, score: scores[i] })) });
});
