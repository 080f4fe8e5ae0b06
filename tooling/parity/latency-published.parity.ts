// The figures published for three real logs, from the command line, to their printed digits.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Scores } from "@openstbench/core";
import { expect, test } from "vitest";
import { referenceDataPath } from "../paths.ts";
import { resultOfCli } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";

const [SHORT, ACL, STREAM] = ["simuleval-shortform-mustc", "simuleval-longform-acl6060", "simulstream-longform-mustc"];
const path = (set: string, file: string) => referenceDataPath("data", set, file);
const linesOf = (file: string) => readFileSync(file, "utf8").trimEnd().split("\n");
const segmented = (set: string) => [
  "--segments",
  path(set, "ref_segments.yaml"),
  "--reference",
  path(set, "references.txt"),
];

async function score(set: string, log: string, ...flags: string[]): Promise<Scores> {
  const result = await resultOfCli(["score", "--log", path(set, log), "--target-lang", "de", "--draws", "0", ...flags]);
  return result.systems[0]!.scores;
}

function expectPrinted(scores: Scores, printed: Record<string, string>): void {
  const digitsOf = (figure: string) => figure.split(".")[1]?.length ?? 0;
  const ours = Object.entries(printed).map(([id, figure]) => [id, scores[id]?.value?.toFixed(digitsOf(figure))]);
  expect(Object.fromEntries(ours)).toEqual(printed);
}

/** What we print for a row of OmniSTEval's table, such as `LongYAAL (CA)`. */
function ourFigure(name: string, scores: Scores): string | undefined {
  const degeneracy = scores.degeneracy?.details as Record<string, number> | undefined;
  if (name.startsWith("Likely Degenerate")) return degeneracy?.likelyDegenerate ? "YES" : "NO";
  if (name.startsWith("Simultaneous Words")) return degeneracy?.simultaneousWords?.toFixed(4);
  if (name.startsWith("Expected Simul.")) return degeneracy?.expectedSimultaneousWords?.toFixed(4);
  const id = name
    .toLowerCase()
    .replace(/ \(cu\)| test value/, "")
    .replace(" (ca)", "-ca")
    .replace("long", "long-");
  return scores[id]?.value?.toFixed(4);
}

function expectPublished(set: string, scores: Scores): void {
  const rows = linesOf(path(set, "published-scores.tsv"))
    .slice(1)
    .map((line) => line.split("\t"));
  expect(rows.length).toBeGreaterThanOrEqual(12);
  expect(rows.map(([name]) => [name, ourFigure(name!, scores)])).toEqual(rows);
}

test("a SimulEval log of sentences gives OmniSTEval's and SimulEval's figures", async () => {
  const scores = await score(SHORT, "instances.log");
  expectPublished(SHORT, scores);
  expectPrinted(scores, {
    atd: "2443.7074",
    "atd-ca": "2702.1450",
    "start-offset": "1401.8753",
    "start-offset-ca": "1494.6812",
    "end-offset": "0.0000",
    "end-offset-ca": "533.5567",
    "finish-ratio": "1.0000",
    "finish-ratio-ca": "1.1251",
    "num-chunks": "15.4198",
  });
  expect(scores.yaal!.skipped).toEqual({ "no-simultaneous-output": 220 });
});

test("the same log gives OpenSTBench 1.2.4's ATD, and BLEU without </s>", async () => {
  expectPrinted(await score(SHORT, "instances.log", "--metrics", "atd", "--atd-rule", "openstbench-1.2.4"), {
    atd: "4507.68",
  });
  expectPrinted(await score(SHORT, "instances.log", "--metrics", "bleu", "--strip-eos"), { bleu: "19.1475" });
});

test("a SimulEval log of whole talks gives OmniSTEval's figures and its 468 sentences", async () => {
  const out = folderWith();
  expectPublished(ACL, await score(ACL, "instances.log", ...segmented(ACL), "--repair-elapsed", "--out", out));
  const ours = linesOf(join(out, "samples.jsonl")).map((line) => JSON.parse(line).hypothesis);
  expect(ours).toHaveLength(468);
  expect(ours).toEqual(linesOf(path(ACL, "instances.resegmented.jsonl")).map((line) => JSON.parse(line).prediction));
});

test.for([ACL, STREAM])("OmniSTEval's own cut of %s gives its figures", async (set) => {
  expectPublished(set, await score(set, "instances.resegmented.jsonl"));
});

test("a simulstream log gives simulstream's figures, under both rules of mweralign", async () => {
  const flags = [...segmented(STREAM), "--metrics", "stream-laal,stream-laal-ca,compute-rtf,erasure"];
  expectPrinted(await score(STREAM, "simulstream_log.jsonl", ...flags), {
    "stream-laal": "2501.41",
    "stream-laal-ca": "2792.51",
    "compute-rtf": "0.25625",
    erasure: "0.0000",
  });
  expectPrinted(await score(STREAM, "simulstream_log.jsonl", ...flags, "--mweralign", "1.0.1"), {
    "stream-laal": "2534.21",
    "stream-laal-ca": "2826.35",
  });
});
