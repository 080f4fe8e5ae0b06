// characTER against cer 1.2.0, on WMT22 en-de. Both sides use one thread.
import assert from "node:assert/strict";
import { characterTer } from "@openstbench/character-ter";
import type { Result } from "@openstbench/core";
import { dataLines } from "../parity/text-cases.ts";
import { CLI, referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython, pythonFor } from "../python.ts";
import { type Benchmark, race, timeCall, timeProcess } from "./harness.ts";

const PEER = repositoryPath("tooling/parity/character-ter.py");
const HYPOTHESIS = "wmt22/en-de/hyp.Online-B.de";
const REFERENCE = "wmt22/en-de/ref.A.de";
const TARGET_RATIO = 5;

function checkAgreement(ours: readonly number[], theirs: readonly number[]): void {
  assert.equal(ours.length, theirs.length);
  assert.deepEqual(
    ours.filter((score, at) => !(Math.abs(score - theirs[at]!) <= 1e-9)),
    [],
  );
}

function inProcess(linesPerSegment: number, noun: string) {
  const [outputs, references] = [dataLines(HYPOTHESIS), dataLines(REFERENCE)];
  const pairs = Array.from({ length: Math.ceil(outputs.length / linesPerSegment) }, (_, at) => {
    const joined = (lines: string[]) => lines.slice(at * linesPerSegment, (at + 1) * linesPerSegment).join(" ");
    return { hypothesis: joined(outputs), reference: joined(references) };
  });
  return race<readonly number[]>({
    work: `characTER, in process, ${pairs.length.toLocaleString("en")} ${noun}`,
    rounds: 5,
    ours: () => timeCall(() => characterTer(pairs).segmentScores),
    peers: [{ name: "cer", targetRatio: TARGET_RATIO, run: () => askPython("character-ter", PEER, pairs) }],
    checkAgreement,
  });
}

/** The peer's own command does not start, so its side is a script that reads the two files and calls it. */
function wholeProcess() {
  const [hypothesis, reference] = [referenceDataPath("data", HYPOTHESIS), referenceDataPath("data", REFERENCE)];
  const flags = ["--hypothesis", hypothesis, "--reference", reference, "--metrics", "character-ter", "--draws", "0"];
  const run = (program: string, args: string[], scoreIn: (printed: string) => number) => {
    const trial = timeProcess(program, args);
    return { ...trial, answer: [scoreIn(trial.answer)] };
  };
  const ourScore = (printed: string) => (JSON.parse(printed) as Result).systems[0]!.scores["character-ter"]!.value!;
  const theirs = () => run(pythonFor("character-ter"), [PEER, hypothesis, reference], Number);
  return race<readonly number[]>({
    work: "characTER, whole process, 2,037 sentences",
    rounds: 9,
    ours: () => run(process.execPath, [CLI, "score", ...flags, "--format", "json"], ourScore),
    peers: [{ name: "a script that calls cer", targetRatio: TARGET_RATIO, run: theirs }],
    checkAgreement,
  });
}

const benchmark: Benchmark = async () => [
  ...(await inProcess(1, "sentences")),
  ...(await inProcess(4, "paragraphs of four sentences")),
  ...(await wholeProcess()),
];

export default benchmark;
