// Scoring five whole talks, as whole processes: both cut them, then compute BLEU, chrF and ten latency figures.
import { deepStrictEqual } from "node:assert";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Result } from "@openstbench/core";
import { CLI, referenceDataPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { type Benchmark, race, type Trial, timeProcess } from "./harness.ts";

const LATENCY = ["long-yaal", "long-al", "long-laal", "long-ap", "long-dal"];
/** In the order of OmniSTEval's table. */
const IDS = ["bleu", "chrf", ...LATENCY, ...LATENCY.map((id) => `${id}-ca`)];

const file = (name: string) => referenceDataPath("data/simuleval-longform-acl6060", name);

function ours(): Trial<string[]> {
  const trial = timeProcess(process.execPath, [
    ...[CLI, "score", "--log", file("instances.log"), "--segments", file("ref_segments.yaml")],
    ...["--reference", file("references.txt"), "--target-lang", "de", "--repair-elapsed"],
    ...["--metrics", IDS.join(), "--draws", "0", "--no-cache", "--format", "json"],
  ]);
  const { scores } = (JSON.parse(trial.answer) as Result).systems[0]!;
  return { ...trial, answer: IDS.map((id) => scores[id]!.value!.toFixed(4)) };
}

function omnisteval(): Trial<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "omnisteval-"));
  try {
    const trial = timeProcess(join(dirname(pythonFor("long-form")), "omnisteval"), [
      ...["longform", "--hypothesis_file", file("instances.log"), "--speech_segmentation", file("ref_segments.yaml")],
      ...[
        "--ref_sentences_file",
        file("references.txt"),
        "--lang",
        "de",
        "--word_level",
        "--fix_simuleval_emission_ca",
      ],
      ...["--output_folder", folder],
    ]);
    const rows = readFileSync(join(folder, "scores.tsv"), "utf8").trim().split(/\r?\n/).slice(1);
    return { ...trial, answer: rows.filter((row) => !row.includes("NFKC")).map((row) => row.split("\t")[1]!) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const benchmark: Benchmark = () =>
  race({
    work: "Long-form scoring of the ACL 60/60 log, whole process",
    rounds: 3,
    ours,
    peers: [{ name: "OmniSTEval 0.1.10", targetRatio: 10, run: omnisteval }],
    checkAgreement: (own, theirs) => deepStrictEqual(own, theirs),
  });

export default benchmark;
