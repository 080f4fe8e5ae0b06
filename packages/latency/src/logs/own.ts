// Our own log: SimulEval's keys for its scorer, and under "openstbench" all that those keys cannot hold.
import type { SpeechOutput, TextOutput, Trace } from "@openstbench/core";
import { checkOptionNames, defined } from "@openstbench/core/internal";
import { playbackOf } from "../clocks.ts";
import { unitFor } from "../metrics/instance.ts";
import { type LatencyUnit, pieceOfEachUnit, textOf } from "../units.ts";
import { entryOf, type LogEntry } from "./entry.ts";
import type { FileRecord } from "./records.ts";

const KEY = "openstbench";
const FORMAT = 1;

function textKeys(output: TextOutput, unit: LatencyUnit) {
  const pieces = pieceOfEachUnit(output, unit);
  return {
    prediction: textOf(output),
    delays: pieces.map((piece) => output.delays[piece]),
    elapsed: pieces.map((piece) => output.elapsedMs?.[piece] ?? 0),
    prediction_length: pieces.length,
  };
}

function speechKeys(output: SpeechOutput, { targetAudio = "", trace }: LogEntry) {
  const { delays, elapsedMs = [], durationsMs } = output;
  const { startsMs, endMs } = playbackOf(output);
  return {
    prediction: targetAudio,
    delays,
    elapsed: elapsedMs,
    durations: durationsMs,
    intervals: startsMs.map((startMs, i) => [startMs, durationsMs[i]]),
    prediction_offset: delays[0] ?? trace?.sourceLength,
    prediction_length: (endMs - (delays[0] ?? 0)) / 1000,
  };
}

/** One line of a log, without its line break. `unit` is that of the times which SimulEval's scorer will see. */
export function formatLogLine(entry: LogEntry, options: { readonly unit?: LatencyUnit | "auto" } = {}): string {
  checkOptionNames("formatLogLine", options, ["unit"]);
  const { unit = entry.unit } = options;
  const { index, id, trace, failure, source, sourceAudio, targetAudio, sourceLang, targetLang } = entry;
  const output = trace?.output ?? { kind: "text", texts: [], delays: [] };
  const speech = output.kind === "speech";
  const usualUnit = unitFor({ targetLang }) ?? "word";
  const timedUnit = unitFor({ unit, targetLang }) ?? usualUnit;
  return JSON.stringify({
    index,
    ...(speech ? speechKeys(output, entry) : textKeys(output, timedUnit)),
    reference: entry.reference ?? null,
    source: sourceAudio === undefined ? (source ?? "") : [sourceAudio],
    source_length: trace?.sourceLength ?? 0,
    [KEY]: {
      format: FORMAT,
      id,
      source,
      source_audio: sourceAudio,
      hypothesis: speech ? entry.hypothesis : undefined,
      target_audio: targetAudio,
      source_lang: sourceLang,
      target_lang: targetLang,
      unit: timedUnit === usualUnit ? undefined : timedUnit,
      failure,
      trace,
    },
  });
}

export const isOwnRecord = (record: FileRecord): boolean => record.has(KEY);

function readOutput(record: FileRecord): Trace["output"] {
  const times = { delays: record.numbers("delays"), elapsedMs: record.optional("numbers", "elapsedMs") };
  if (record.oneOf("kind", ["text", "speech"]) === "speech") {
    const gapsInAudio = record.has("gapsInAudio") ? record.fields.gapsInAudio === true : undefined;
    return defined({ kind: "speech", ...times, durationsMs: record.numbers("durationsMs"), gapsInAudio });
  }
  const loggedUnit = record.has("loggedUnit") ? record.oneOf("loggedUnit", ["word", "char"]) : undefined;
  return defined({ kind: "text", ...times, texts: record.texts("texts"), loggedUnit });
}

function readTrace(record: FileRecord): Trace {
  const readErasure = (erasure: FileRecord) => ({ text: erasure.text("text"), delay: erasure.number("delay") });
  return defined({
    sourceType: record.oneOf("sourceType", ["speech", "text"]),
    sourceLength: record.optional("number", "sourceLength"),
    clock: record.has("clock") ? record.oneOf("clock", ["wall", "cumulative", "step", "unstated"]) : undefined,
    output: readOutput(record.record("output")),
    erasures: record.has("erasures") ? record.records("erasures").map(readErasure) : undefined,
    wallMs: record.optional("number", "wallMs"),
    computeMs: record.optional("number", "computeMs"),
    modelMs: record.optional("number", "modelMs"),
  });
}

/** Refuses a line whose outer keys were edited, since the edit would otherwise be ignored in silence. */
function checkUnedited(record: FileRecord, { output }: Trace): void {
  const delays = record.numbers("delays").join();
  const intact =
    output.kind === "speech"
      ? delays === output.delays.join()
      : record.text("prediction") === textOf(output) &&
        (["word", "char"] as const).some((unit) => textKeys(output, unit).delays.join() === delays);
  if (intact) return;
  record.fail(
    `"prediction" and "delays" do not agree with the trace under "${KEY}"`,
    `To score an edited line, remove its "${KEY}" key.`,
  );
}

export function readOwnRecord(record: FileRecord): LogEntry {
  const own = record.record(KEY);
  const format = own.number("format");
  if (format !== FORMAT)
    own.fail(`this line has log format ${format}, not ${FORMAT}`, "Update openstbench to read it.");
  const failure = own.optional("record", "failure");
  const trace = failure && !own.has("trace") ? undefined : readTrace(own.record("trace"));
  if (trace !== undefined) checkUnedited(record, trace);
  return entryOf({
    index: record.number("index"),
    id: own.name("id"),
    trace,
    failure: failure && { skipped: failure.text("skipped"), reason: failure.text("reason") },
    source: own.optional("text", "source"),
    sourceAudio: own.optional("text", "source_audio"),
    reference: record.optional("text", "reference"),
    hypothesis: own.optional("text", "hypothesis"),
    targetAudio: own.optional("text", "target_audio"),
    sourceLang: own.optional("text", "source_lang"),
    targetLang: own.optional("text", "target_lang"),
    unit: own.has("unit") ? own.oneOf("unit", ["word", "char"]) : undefined,
  });
}
