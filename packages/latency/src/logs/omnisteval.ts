// OmniSTEval's instances.resegmented.jsonl: sentences that are already cut, with times from each one's start.

import type { Trace } from "@openstbench/core";
import { defined } from "@openstbench/core/internal";
import { type Entries, entryOf, type LogEntry } from "./entry.ts";
import type { FileRecord } from "./records.ts";
import { timedText, timingOf } from "./timed-text.ts";

const KEYS = { delays: "emission_cu", elapsed: "emission_ca" };

const ENDS_EARLY = {
  code: "recording-ends-with-sentence",
  message: "It ends the recording with every sentence, so LongYAAL leaves out late words. Score the uncut log instead.",
};

/** One published file has this fault. It takes more than a few sentences to tell it from a set of short recordings. */
function endsEarly(entries: readonly LogEntry[]): boolean {
  const surplusMs = entries.flatMap(({ trace }) => {
    const untilEndMs = trace?.sentence?.untilEndMs;
    return untilEndMs === undefined ? [] : [untilEndMs - (trace?.sourceLength ?? 0)];
  });
  return surplusMs.length > 10 && surplusMs.every((ms) => Math.abs(ms) < 1);
}

export function readResegmented(records: readonly FileRecord[]): Entries {
  const timing = timingOf(records, KEYS);
  const timed = records.some((record) => record.has(KEYS.delays));
  const traceOf = (record: FileRecord): Trace => {
    const output = timedText(record, KEYS, timing);
    return defined({
      sourceType: "speech",
      sourceLength: record.optional("number", "source_length"),
      clock: output.elapsedMs && "unstated",
      output,
      sentence: defined({ cut: "given", untilEndMs: record.optional("number", "time_to_recording_end") } as const),
    });
  };
  const lines = new Map<number, number>();
  const entries = records.map((record, position) => {
    const index = record.optional("number", "index") ?? position;
    if (lines.has(index)) {
      record.fail(`sentence ${index} is also on line ${lines.get(index)}`, 'Give each line an "index" of its own.');
    }
    lines.set(index, record.line);
    return entryOf({
      index,
      id: String(index),
      recording: record.has("docid") ? record.name("docid") : undefined,
      trace: timed ? traceOf(record) : undefined,
      hypothesis: record.text("prediction"),
      reference: record.optional("text", "reference"),
    });
  });
  return { entries: entries.sort((a, b) => a.index - b.index), warnings: endsEarly(entries) ? [ENDS_EARLY] : [] };
}
