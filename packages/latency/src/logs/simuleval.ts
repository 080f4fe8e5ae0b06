// SimulEval's instances.log, old and new, and the summary records of OpenSTBench 1.3.0, which have the same keys.

import type { SpeechOutput, TextOutput, Trace, Warning } from "@openstbench/core";
import { defined, optionWord } from "@openstbench/core/internal";
import { splitUnits } from "../units.ts";
import { type Entries, entryOf, isAudioPath, type LogEntry } from "./entry.ts";
import { isOwnRecord, readOwnRecord } from "./own.ts";
import type { FileRecord } from "./records.ts";
import { elapsedOf, type Timing, timedText, timingOf } from "./timed-text.ts";

const KEYS = { delays: "delays", elapsed: "elapsed" };
const END_OF_SENTENCE = "</s>";

const isSummary = (record: FileRecord) => record.has("prediction_text_source") || record.has("alignment_mode");

// An OpenSTBench summary has an empty "durations" for text too.
function isSpeechOutput({ fields: { durations, intervals, prediction } }: FileRecord): boolean {
  if (!Array.isArray(durations)) return Array.isArray(intervals);
  return (
    durations.length > 0 || Array.isArray(intervals) || (typeof prediction === "string" && isAudioPath(prediction))
  );
}

function speechOutput(record: FileRecord): SpeechOutput {
  const delays = record.numbers("delays");
  const durationsMs = record.numbers("durations");
  if (durationsMs.length !== delays.length) {
    const problem = `found ${durationsMs.length} durations for ${delays.length} delays`;
    record.fail(problem, 'Give "durations" and "delays" one number for each piece of audio.');
  }
  const elapsedMs = elapsedOf(record, "elapsed", delays.length);
  return defined({ kind: "speech", delays, elapsedMs, durationsMs, gapsInAudio: record.has("intervals") || undefined });
}

/** A log that timed SentencePiece pieces. Words and characters follow from them. */
function subwordOutput(record: FileRecord): TextOutput {
  const texts = record.texts("prediction_spm").map((piece) => piece.replaceAll("▁", " "));
  const delays = record.numbers("delays");
  if (texts.length !== delays.length) {
    record.fail(`found ${delays.length} delays for ${texts.length} pieces`, 'Give "delays" one time for each piece.');
  }
  return defined({ kind: "text", texts, delays, elapsedMs: elapsedOf(record, "elapsed", delays.length) });
}

const endsInMarker = (output: Trace["output"] | undefined): output is TextOutput =>
  output?.kind === "text" && output.texts.at(-1)?.trim() === END_OF_SENTENCE;

function withoutLast({ texts, delays, elapsedMs, ...rest }: TextOutput): TextOutput {
  return defined({
    ...rest,
    texts: texts.slice(0, -1),
    delays: delays.slice(0, -1),
    elapsedMs: elapsedMs?.slice(0, -1),
  });
}

/** The log does not name the kind of source. Text shows itself by having as many tokens as `source_length` says. */
function sourceOf(record: FileRecord, sourceLength: number | undefined): Pick<LogEntry, "source" | "sourceAudio"> {
  const { source } = record.fields;
  if (Array.isArray(source)) return typeof source[0] === "string" ? { sourceAudio: source[0] } : {};
  if (typeof source !== "string") return {};
  const tokens = splitUnits(source, "word").length;
  const isText = !isAudioPath(source) && sourceLength !== undefined && Math.abs(tokens - sourceLength) <= 1;
  return isText ? { source } : { sourceAudio: source };
}

function readRecord(record: FileRecord, position: number, timing: Timing, stripEos: boolean): LogEntry {
  const speech = isSpeechOutput(record);
  const subwords = !speech && record.has("prediction_spm");
  const logged = speech ? speechOutput(record) : subwords ? subwordOutput(record) : timedText(record, KEYS, timing);
  const output = stripEos && endsInMarker(logged) ? withoutLast(logged) : logged;
  const sourceLength = record.optional("number", "source_length");
  const source = sourceOf(record, sourceLength);
  const index = record.optional("number", "index") ?? position;
  if (!Number.isInteger(index) || index < 0) record.fail(`"index" holds ${index}`, "It must be a whole number from 0.");
  const trace: Trace = defined({
    sourceType: source.source === undefined ? "speech" : "text",
    sourceLength,
    clock: output.elapsedMs && (isSummary(record) ? "wall" : "cumulative"),
    output,
  });
  const ownTranscript = speech && record.fields.prediction_text_source === "native_transcript";
  return entryOf({
    index,
    id: String(index),
    trace,
    ...source,
    reference: record.optional("text", "reference"),
    hypothesis: ownTranscript ? record.optional("text", "prediction_text") : undefined,
    targetAudio: speech && output.delays.length > 0 ? record.optional("text", "prediction") : undefined,
  });
}

function warningsAbout(records: readonly FileRecord[], entries: readonly LogEntry[]): Warning[] {
  const warnings: Warning[] = [];
  if (entries.some(({ trace }) => endsInMarker(trace?.output))) {
    const message = `Outputs end in ${END_OF_SENTENCE}, which counts as a word, as in published figures. ${optionWord("stripEos", true)} removes it.`;
    warnings.push({ code: "end-of-sentence-marker", message });
  }
  if (records.some((record) => record.has("prediction_spm"))) {
    const message =
      "The log times SentencePiece pieces. Latency is counted in words or characters, unlike SimulEval's.";
    warnings.push({ code: "subword-log", message });
  }
  return warnings;
}

export function readSimulEval(records: readonly FileRecord[], { stripEos = false }): Entries {
  const plainText = records.filter((r) => !isOwnRecord(r) && !isSpeechOutput(r) && !r.has("prediction_spm"));
  const timing = timingOf(plainText, KEYS);
  const byId = new Map<string, { entry: LogEntry; line: number }>();
  for (const [position, record] of records.entries()) {
    const own = isOwnRecord(record);
    const entry = own ? readOwnRecord(record) : readRecord(record, position, timing, stripEos);
    const earlier = byId.get(entry.id);
    // A resumed run appends its second try at a sample. In another tool's log, a repeat means that two were joined.
    if (earlier !== undefined && !own) {
      record.fail(`instance ${entry.id} is also on line ${earlier.line}`, 'Give each line an "index" of its own.');
    }
    byId.set(entry.id, { entry, line: record.line });
  }
  const entries = [...byId.values()].map(({ entry }) => entry).sort((a, b) => a.index - b.index);
  return { entries, warnings: warningsAbout(records, entries) };
}
