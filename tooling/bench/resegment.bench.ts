// Long talks in one piece: real texts and real systems' output for them, joined end to end.
import { ok } from "node:assert";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Result } from "@openstbench/core";
import { formatLogLine, parseLog, parseSegmentation, type TextStep, textOutputOf } from "@openstbench/latency";
import { resegment } from "@openstbench/resegment";
import { loggedSentences, type Translated, wmtSentences } from "../long-talks.ts";
import { CLI, referenceDataPath } from "../paths.ts";
import { type Benchmark, median, type Row, timeProcess } from "./harness.ts";

const HOUR_MS = 3600 * 1000;
const LAG_MS = 2500;
const ROUNDS = Number(process.env.OPENSTBENCH_ROUNDS ?? 3);

type Sentence = { readonly reference: string; readonly offsetMs: number; readonly durationMs: number };
type Talk = { readonly steps: TextStep[]; readonly sentences: Sentence[]; lengthMs: number };

const read = (name: string) => readFileSync(referenceDataPath("data/simulstream-longform-mustc", name), "utf8");
const wordsOf = (text: string) => text.match(/\S+/g) ?? [];
const textOf = ({ steps }: Talk) => steps.map(({ text }) => text).join("");
const sizeOf = (talk: Talk) =>
  `${Math.round(talk.lengthMs / 60_000)} minutes and ${wordsOf(textOf(talk)).length} words`;

/** Two hours of a log, with its own times. */
async function loggedTalk(): Promise<Talk> {
  const spans = await parseSegmentation(read("ref_segments.yaml"));
  const references = read("references.txt").split("\n");
  const talk: Talk = { steps: [], sentences: [], lengthMs: 0 };
  for (const { id, trace } of parseLog(read("simulstream_log.jsonl")).entries) {
    if (talk.lengthMs >= 2 * HOUR_MS || trace?.output.kind !== "text") break;
    const { texts, delays } = trace.output;
    talk.steps.push(...texts.map((text, i) => ({ text, delay: talk.lengthMs + delays[i]! })));
    for (const [line, { recording, offsetMs = 0, durationMs = 0 }] of spans.entries()) {
      if (recording !== id) continue;
      talk.sentences.push({ reference: references[line]!, offsetMs: talk.lengthMs + offsetMs, durationMs });
    }
    talk.lengthMs += trace.sourceLength!;
  }
  return talk;
}

/** No log lasts ten hours, so these sentences are given an even pace, and their output a steady lag. */
function pacedTalk(translated: readonly Translated[], msPerWord: number, leastMs: number): Talk {
  const talk: Talk = { steps: [], sentences: [], lengthMs: LAG_MS };
  for (const { output, reference } of translated) {
    if (talk.lengthMs >= leastMs) break;
    const durationMs = wordsOf(reference).length * msPerWord;
    talk.sentences.push({ reference, offsetMs: talk.lengthMs - LAG_MS, durationMs });
    const words = wordsOf(output);
    const delayOf = (i: number) => talk.lengthMs + (durationMs * i) / words.length;
    talk.steps.push(...words.map((word, i) => ({ text: ` ${word}`, delay: delayOf(i) })));
    talk.lengthMs += durationMs;
  }
  return talk;
}

function writeTalk(folder: string, { steps, sentences, lengthMs }: Talk): void {
  const trace = { sourceType: "speech", sourceLength: lengthMs, output: textOutputOf(steps).output } as const;
  const segments = sentences.map(
    ({ offsetMs, durationMs }) => `- {duration: ${durationMs / 1000}, offset: ${offsetMs / 1000}, wav: talk.wav}`,
  );
  writeFileSync(join(folder, "instances.log"), formatLogLine({ index: 0, id: "talk", trace }));
  writeFileSync(join(folder, "segments.yaml"), segments.join("\n"));
  writeFileSync(join(folder, "references.txt"), sentences.map(({ reference }) => reference).join("\n"));
}

function timeCommand(talk: Talk) {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-talk-"));
  try {
    writeTalk(folder, talk);
    const args = [
      ...[CLI, "score", "--log", folder, "--segments", join(folder, "segments.yaml")],
      ...["--reference", join(folder, "references.txt"), "--target-lang", "de"],
      ...["--metrics", "bleu,long-yaal,stream-laal", "--format", "json"],
    ];
    const trials = Array.from({ length: ROUNDS }, () => timeProcess(process.execPath, args));
    // Uncut, these systems have a BLEU of about 30 and lag by 2.5 s. A cut that lost its way would be far from both.
    const { scores } = (JSON.parse(trials[0]!.answer) as Result).systems[0]!;
    ok(scores.bleu!.value! > 22, "the cut lost its way");
    for (const id of ["long-yaal", "stream-laal"])
      ok(Math.abs(scores[id]!.value! - LAG_MS) < 500, `${id} lost its way`);
    return {
      size: sizeOf(talk),
      seconds: median(trials.map((trial) => trial.seconds)),
      cpuSeconds: median(trials.map((trial) => trial.cpuSeconds)),
      megabytes: Math.max(...trials.map((trial) => trial.peakMegabytes!)),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Starting and scoring would hide how the cuts themselves grow. */
function cpuSecondsOfCuts(talk: Talk): number {
  const text = { hypothesis: textOf(talk), sentences: talk.sentences.map(({ reference }) => reference) };
  const trials = Array.from({ length: ROUNDS }, () => {
    const start = process.cpuUsage();
    for (const method of ["soft", "min-wer"] as const) resegment(text, { method, targetLang: "de" });
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
  return median(trials);
}

function costRow(run: ReturnType<typeof timeCommand>, mostSeconds: number, mostMegabytes: number): Row {
  return {
    work: `Both cuts of one talk of ${run.size}, with scoring, whole process`,
    measured: `${run.seconds.toPrecision(3)} s, ${Math.round(run.megabytes)} MB`,
    target: `${mostSeconds} s, ${mostMegabytes} MB`,
    met: run.seconds < mostSeconds && run.megabytes < mostMegabytes,
  };
}

function growthRow(what: string, longSeconds: number, shortSeconds: number): Row {
  const ratio = longSeconds / shortSeconds;
  return {
    work: `CPU for that talk against its first eighth, ${what}`,
    measured: `${ratio.toFixed(1)}× (${longSeconds.toPrecision(3)} s, ${shortSeconds.toPrecision(3)} s)`,
    target: "at most 10×",
    met: ratio <= 10,
  };
}

const benchmark: Benchmark = async () => {
  // No passage comes twice.
  const german = [
    ...loggedSentences("simulstream-longform-mustc"),
    ...loggedSentences("simuleval-longform-acl6060"),
    ...wmtSentences("en-de", "OpenNMT"),
  ];
  const msPerWord = (10 * HOUR_MS) / german.reduce((sum, { reference }) => sum + wordsOf(reference).length, 0);
  const [long, short] = [pacedTalk(german, msPerWord, Infinity), pacedTalk(german, msPerWord, (10 * HOUR_MS) / 8)];
  const [longRun, shortRun] = [timeCommand(long), timeCommand(short)];
  return [
    costRow(timeCommand(await loggedTalk()), 10, 500),
    costRow(longRun, 60, 1000),
    growthRow("whole process", longRun.cpuSeconds, shortRun.cpuSeconds),
    growthRow("the two cuts alone", cpuSecondsOfCuts(long), cpuSecondsOfCuts(short)),
  ];
};

export default benchmark;
