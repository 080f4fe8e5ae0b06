// What `openstbench bench` itself costs: for each sample, in memory at the paper's scale, and on a second call.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import type { Result } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { CLI, referenceDataPath, repositoryPath } from "../paths.ts";
import { type Benchmark, median, type Row, timeProcess } from "./harness.ts";

const [SETS, SAMPLES] = [6, 1000];
const SAMPLE_RATE = 16_000;
const CLIP_SECONDS = 4;
const MOST = { msPerSample: 20, megabytes: 1000, secondCallSeconds: 3 };
const METRICS = ["bleu", "chrf++", "slc-0.2", "slc-0.4", "start-offset", "end-offset", "atd", "laal", "rtf"];

const SPEAKER = ["sh", "-c", 'ln "$1" "$2" && printf %s "$3"', "sh", "{source_audio}", "{target_audio}", "{source}"];

/** Gives an output every 100 ms, as a vendor's service does. */
const AGENTS = `import { readFileSync } from "node:fs";
const lines = readFileSync(new URL("outputs.txt", import.meta.url), "utf8").split("\\n");
export async function* writer(audio, { id }) {
  const words = lines[id].split(" ");
  for await (const { finished } of audio) yield words.splice(0, finished ? words.length : 1).join(" ");
}
export async function* speaker(audio, { id }) {
  for await (const chunk of audio) yield { audio: chunk, transcript: chunk.finished ? lines[id] : "" };
}`;

const BATCH = `import { appendFileSync, linkSync, readFileSync } from "node:fs";
for (const { id, source, source_audio, target_audio } of readFileSync(process.argv[2], "utf8").trim().split("\\n").map(JSON.parse)) {
  linkSync(source_audio, target_audio);
  appendFileSync(process.argv[3], JSON.stringify({ id, hypothesis: source }) + "\\n");
}`;

const wmtLines = (name: string) =>
  readFileSync(referenceDataPath("data/wmt22/en-de", name), "utf8").trimEnd().split("\n");

/** A sample's `source` is a real system's translation, which the stand-in systems repeat. */
function writeSets(folder: string): Record<string, object> {
  const [references, outputs] = [wmtLines("ref.A.de"), wmtLines("hyp.Online-B.de")];
  const lineOf = (lines: readonly string[], id: number) => `${lines[id % lines.length]} ${id}`;
  const random = seededRandom(1);
  const noise = Float32Array.from({ length: SETS * SAMPLES + CLIP_SECONDS * SAMPLE_RATE }, () => random() - 0.5);
  mkdirSync(join(folder, "clips"));
  const rows = Array.from({ length: SETS * SAMPLES }, (_, id) => {
    const samples = noise.subarray(id, id + CLIP_SECONDS * SAMPLE_RATE);
    writeFileSync(join(folder, `clips/${id}.wav`), encodeWav({ samples, sampleRate: SAMPLE_RATE }));
    return { id, source: lineOf(outputs, id), reference: lineOf(references, id), source_audio: `clips/${id}.wav` };
  });
  writeFileSync(join(folder, "outputs.txt"), rows.map(({ source }) => source).join("\n"));
  writeFileSync(join(folder, "agents.mjs"), AGENTS);
  writeFileSync(join(folder, "batch.mjs"), BATCH);
  return Object.fromEntries(
    Array.from({ length: SETS }, (_, set) => {
      writeFileSync(join(folder, `${set}.json`), JSON.stringify(rows.slice(set * SAMPLES, (set + 1) * SAMPLES)));
      return [`set-${set}`, { path: `${set}.json`, target_lang: "de", metrics: METRICS }];
    }),
  );
}

const streaming = (name: string, task: string) => ({
  agent: "agents.mjs",
  class: name,
  task,
  clock: "virtual",
  segment_size: 100,
});

const SYSTEMS = {
  command: { command: SPEAKER },
  batch: { batch: [process.execPath, "batch.mjs", "{manifest}", "{out}"] },
  "agent that writes": streaming("writer", "s2t"),
  "agent that speaks": streaming("speaker", "s2s"),
  "second speaker": streaming("speaker", "s2s"),
  "third speaker": streaming("speaker", "s2s"),
};

const bench = (suite: string, out: string) =>
  timeProcess(process.execPath, [CLI, "bench", suite, "--out", out, "--format", "json"]);

function benchOf(folder: string, name: string, suite: object) {
  writeFileSync(join(folder, "suite.yaml"), JSON.stringify(suite));
  const trial = bench(join(folder, "suite.yaml"), join(folder, name));
  const systems = Object.values<Result>(JSON.parse(trial.answer).sets).flatMap((result) => result.systems);
  if (systems.some(({ scores }) => scores.bleu!.scored !== SAMPLES))
    throw new Error(`${name}: some samples were lost.`);
  return trial;
}

/** A first call less a second is the running alone. It includes the stand-in's own time, and so is an upper bound. */
function overheadRow(folder: string, set: object, [name, system]: [string, object]): Row {
  const [first, second] = [0, 1].map(() => benchOf(folder, name, { sets: { set }, systems: { system } }).seconds);
  const ms = ((first! - second!) * 1000) / SAMPLES;
  const work = `A sample of ${CLIP_SECONDS} s, with a system that answers at once: ${name}`;
  return { work, measured: `${ms.toFixed(1)} ms`, target: `${MOST.msPerSample} ms`, met: ms < MOST.msPerSample };
}

function scaleRow(folder: string, sets: object): Row {
  const { seconds, peakMegabytes } = benchOf(folder, "all", { sets, systems: SYSTEMS });
  return {
    work: `6 systems by ${SETS} sets by ${SAMPLES} samples, run, scored and reported`,
    measured: `${Math.round(peakMegabytes!)} MB; ${Math.round(seconds)} s`,
    target: `${MOST.megabytes} MB`,
    met: peakMegabytes! < MOST.megabytes,
  };
}

function exampleRow(folder: string): Row {
  const [, ...later] = [0, 1, 2, 3].map(
    () => bench(repositoryPath("examples/suite/suite.yaml"), join(folder, "example")).seconds,
  );
  const seconds = median(later);
  const target = `${MOST.secondCallSeconds} s`;
  return {
    work: "The example suite, a second call",
    measured: `${seconds.toFixed(2)} s`,
    target,
    met: seconds < MOST.secondCallSeconds,
  };
}

const benchmark: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-suite-"));
  process.env.OPENSTBENCH_CACHE = join(folder, "cache");
  try {
    const sets = writeSets(folder);
    const set = { ...sets["set-0"], metrics: ["bleu"] };
    const overheads = Object.entries(SYSTEMS)
      .slice(0, 4)
      .map((system) => overheadRow(folder, set, system));
    return [...overheads, scaleRow(folder, sets), exampleRow(folder)];
  } finally {
    delete process.env.OPENSTBENCH_CACHE;
    rmSync(folder, { recursive: true, force: true });
  }
};

export default benchmark;
