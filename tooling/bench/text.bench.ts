// BLEU, chrF and TER on WMT22 en-de. Our side uses one thread; the Rust peers use every core.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bleu, bleuMetric } from "@openstbench/bleu";
import { chrf, chrfMetric } from "@openstbench/chrf";
import type { Result } from "@openstbench/core";
import { evaluate } from "@openstbench/engine";
import { ter } from "@openstbench/ter";
import { dataLines } from "../parity/text-cases.ts";
import { CLI, referenceDataPath } from "../paths.ts";
import { askPython, pythonFor } from "../python.ts";
import { type Benchmark, race, type Trial, timeCall, timeProcess } from "./harness.ts";

const SYSTEMS = ["Online-B", "Online-W", "OpenNMT"].map((name) => `wmt22/en-de/hyp.${name}.de`);
const REFERENCE = "wmt22/en-de/ref.A.de";
const PEERS = fileURLToPath(new URL("text-peers.py", import.meta.url));
const METRICS = ["bleu", "chrf++"];

/** Two estimates of a p-value from 1,000 draws each differ by less than this: four standard errors at the worst. */
const P_TOLERANCE = 0.09;

type Pair = { readonly hypothesis: string; readonly reference: string };

/** The systems' lines in turn. Beyond the first system's they are numbered, so that no peer can answer from a cache. */
function corpus(lines: number): Pair[] {
  const references = dataLines(REFERENCE);
  const hypotheses = SYSTEMS.flatMap((file) => dataLines(file));
  const pairs = Array.from({ length: lines }, (_, i) => {
    const label = i < references.length ? "" : `${i} `;
    const [hypothesis, reference] = [hypotheses[i % hypotheses.length], references[i % references.length]];
    return { hypothesis: label + hypothesis, reference: label + reference };
  });
  // Both sides start from strings fresh out of a JSON parser.
  return JSON.parse(JSON.stringify(pairs));
}

function assertClose(ours: readonly number[], theirs: readonly number[], tolerance: number, peer: string): void {
  assert.equal(ours.length, theirs.length, `${peer} gave another number of results`);
  const at = ours.findIndex((value, i) => !(Math.abs(value - theirs[i]!) <= tolerance));
  assert.equal(at, -1, `result ${at} is ${ours[at]}, but ${theirs[at]} by ${peer}`);
}

type Library = { name: string; environment: string; call: string; targetRatio: number; tolerance: number };

function inProcess(work: string, pairs: Pair[], score: (pairs: Pair[]) => readonly number[], peer: Library) {
  const question = {
    peer: peer.call,
    hypotheses: pairs.map(({ hypothesis }) => hypothesis),
    references: pairs.map(({ reference }) => reference),
  };
  return race<readonly number[]>({
    work: `${work}, in process, ${pairs.length.toLocaleString("en")} lines`,
    rounds: 3,
    ours: () => timeCall(() => score(pairs)),
    peers: [{ ...peer, run: () => askPython(peer.environment, PEERS, question) }],
    checkAgreement: (ours, theirs, name) => assertClose(ours, theirs, peer.tolerance, name),
  });
}

/** System by system, and within a system metric by metric. */
type Table = { readonly scores: number[]; readonly pValues: number[] };

function tableOf(result: Result): Table {
  const pOf = (system: string, metric: string) =>
    result.comparisons.find((it) => it.system === system && it.metric === metric)!.p!;
  const scores = result.systems.flatMap((system) => METRICS.map((id) => system.scores[id]!.value!));
  return { scores, pValues: result.systems.slice(1).flatMap(({ name }) => METRICS.map((id) => pOf(name, id))) };
}

function checkTables(ours: Table, theirs: Table, peer: string): void {
  assertClose(ours.scores, theirs.scores, 1e-9, peer);
  assertClose(ours.pValues, theirs.pValues, P_TOLERANCE, peer);
}

/** From the text to the p-values, counting included. Each round has its own seed, so that it draws its own picks. */
function pairedInProcess() {
  const [references, ...hypotheses] = [REFERENCE, ...SYSTEMS].map((file) => dataLines(file));
  const systems = hypotheses.map((lines, index) => ({
    name: String(index),
    samples: lines.map((hypothesis, line) => ({ id: String(line), hypothesis, references: [references![line]!] })),
  }));
  const metrics = [bleuMetric(), chrfMetric({ wordOrder: 2 })];
  let seed = 0;
  const question = { peer: "paired", hypotheses, references };
  return race<Table>({
    work: "Paired bootstrap of three systems, BLEU and chrF++, in process",
    rounds: 5,
    ours: () => timeCall(async () => tableOf((await evaluate({ systems, metrics, seed: seed++ })).result)),
    peers: [{ name: "sacreBLEU", targetRatio: 10, run: () => askPython("base", PEERS, question) }],
    checkAgreement: checkTables,
  });
}

function ourCommand(systems: readonly string[], flags: readonly string[]): Trial<Table> {
  const hypotheses = systems.flatMap((file) => ["--hypothesis", referenceDataPath("data", file)]);
  const inputs = ["--reference", referenceDataPath("data", REFERENCE), ...hypotheses];
  const options = ["--metrics", METRICS.join(), "--target-lang", "de", "--format", "json"];
  const trial = timeProcess(process.execPath, [CLI, "score", ...inputs, ...options, ...flags]);
  return { ...trial, answer: tableOf(JSON.parse(trial.answer)) };
}

/** Reads the text format, since sacreBLEU 2.6.0 fails to print a paired test as JSON. */
function sacrebleuCommand(systems: readonly string[]): Trial<Table> {
  const [reference, ...hypotheses] = [REFERENCE, ...systems].map((file) => referenceDataPath("data", file));
  const metrics = ["-m", "bleu", "chrf", "--chrf-word-order", "2", ...(systems.length > 1 ? ["--paired-bs"] : [])];
  const program = join(dirname(pythonFor("base")), "sacrebleu");
  const trial = timeProcess(program, [reference!, "-i", ...hypotheses, ...metrics, "-w", "10", "-f", "text"]);
  const numbers = (pattern: RegExp) => [...trial.answer.matchAll(pattern)].map((match) => Number(match[1]));
  return { ...trial, answer: { scores: numbers(/[=│] +(\d+\.\d{10})/g), pValues: numbers(/\(p = ([\d.]+)\)/g) } };
}

const wholeProcess = (work: string, systems: readonly string[], targetRatio: number, ...flags: string[]) =>
  race<Table>({
    work,
    rounds: 9,
    ours: () => ourCommand(systems, flags),
    peers: [{ name: "the sacrebleu command", targetRatio, run: () => sacrebleuCommand(systems) }],
    checkAgreement: checkTables,
  });

const benchmark: Benchmark = async () => {
  const rust = { environment: "text", tolerance: 1e-9 };
  const commands = [
    ...(await wholeProcess("BLEU and chrF++, whole process, 2,037 lines", SYSTEMS.slice(0, 1), 6)),
    ...(await wholeProcess("The same with no intervals, as the peer", SYSTEMS.slice(0, 1), 6, "--draws", "0")),
    ...(await wholeProcess("Paired bootstrap of three systems, BLEU and chrF++, whole process", SYSTEMS, 10)),
    ...(await pairedInProcess()),
  ];
  const large = corpus(100_000);
  return [
    ...commands,
    ...(await inProcess("BLEU", large, (pairs) => [bleu(pairs).score], {
      ...rust,
      name: "bleuscore",
      call: "bleuscore",
      targetRatio: 1,
    })),
    ...(await inProcess("chrF", large, (pairs) => chrf(pairs).segmentScores, {
      ...rust,
      name: "fastchrf",
      call: "fastchrf",
      targetRatio: 2,
    })),
    ...(await inProcess("TER", corpus(2037), (pairs) => [ter(pairs).score], {
      name: "sacreBLEU",
      environment: "base",
      call: "ter",
      targetRatio: 10,
      tolerance: 1e-9,
    })),
  ];
};

export default benchmark;
