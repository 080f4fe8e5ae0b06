// A two-hour talk in one piece: real talks and a real system's output for them, joined end to end.
import { ok } from "node:assert";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Result } from "@openstbench/core";
import { formatLogLine, parseLog, parseSegmentation, type TextStep, textOutputOf } from "@openstbench/latency";
import { CLI, referenceDataPath } from "../paths.ts";
import { type Benchmark, median, timeProcess } from "./harness.ts";

const TWO_HOURS_MS = 2 * 3600 * 1000;

const read = (name: string) => readFileSync(referenceDataPath("data/simulstream-longform-mustc", name), "utf8");

async function writeTalk(folder: string) {
  const spans = await parseSegmentation(read("ref_segments.yaml"));
  const allReferences = read("references.txt").split("\n");
  const steps: TextStep[] = [];
  const [segments, references]: [string[], string[]] = [[], []];
  let startMs = 0;
  for (const { id, trace } of parseLog(read("simulstream_log.jsonl")).entries) {
    if (startMs >= TWO_HOURS_MS || trace?.output.kind !== "text") break;
    const { texts, delays } = trace.output;
    steps.push(...texts.map((text, i) => ({ text, delay: startMs + delays[i]! })));
    for (const [line, { recording, offsetMs = 0, durationMs = 0 }] of spans.entries()) {
      if (recording !== id) continue;
      segments.push(`- {duration: ${durationMs / 1000}, offset: ${(startMs + offsetMs) / 1000}, wav: talk.wav}`);
      references.push(allReferences[line]!);
    }
    startMs += trace.sourceLength!;
  }
  const { output } = textOutputOf(steps);
  const trace = { sourceType: "speech", sourceLength: startMs, output } as const;
  writeFileSync(join(folder, "instances.log"), formatLogLine({ index: 0, id: "talk", trace }));
  writeFileSync(join(folder, "segments.yaml"), segments.join("\n"));
  writeFileSync(join(folder, "references.txt"), references.join("\n"));
  return { minutes: Math.round(startMs / 60_000), words: output.texts.join("").trim().split(/\s+/).length };
}

const benchmark: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-talk-"));
  try {
    const { minutes, words } = await writeTalk(folder);
    const args = [
      ...[CLI, "score", "--log", folder, "--segments", join(folder, "segments.yaml")],
      ...["--reference", join(folder, "references.txt"), "--target-lang", "de"],
      ...["--metrics", "bleu,long-yaal,stream-laal", "--format", "json"],
    ];
    const trials = Array.from({ length: Number(process.env.OPENSTBENCH_ROUNDS ?? 3) }, () =>
      timeProcess(process.execPath, args),
    );
    // Talk by talk, this system has a BLEU near 27 and lags by 2.5 s. A cut that lost its way would be far from both.
    const { scores } = (JSON.parse(trials[0]!.answer) as Result).systems[0]!;
    ok(scores.bleu!.value! > 22, "the cut lost its way");
    for (const id of ["long-yaal", "stream-laal"]) ok(Math.abs(scores[id]!.value! - 2500) < 500, `${id} lost its way`);
    const seconds = median(trials.map((trial) => trial.seconds));
    const megabytes = Math.max(...trials.map((trial) => trial.peakMegabytes!));
    return [
      {
        work: `Both cuts of one talk of ${minutes} minutes and ${words} words, with scoring, whole process`,
        measured: `${seconds.toPrecision(3)} s, ${Math.round(megabytes)} MB`,
        target: "10 s, 500 MB",
        met: seconds < 10 && megabytes < 500,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
