import type { Sample, Skip, Trace, Warning } from "@openstbench/core";
import { defined } from "@openstbench/core/internal";
import { type LatencyUnit, textOf } from "../units.ts";
import { type FileRecord, show } from "./records.ts";

/** One sample of a log: an utterance, a whole recording, or a sentence that was cut from one. */
export type LogEntry = {
  /** The sample's place in the test set, from 0. */
  readonly index: number;
  readonly id: string;
  /** For a sentence that came already cut: which recording it is from. */
  readonly recording?: string;
  readonly trace?: Trace;
  /** Why there is no trace. */
  readonly failure?: Skip;
  readonly source?: string;
  /** A path, as the log has it. */
  readonly sourceAudio?: string;
  readonly reference?: string;
  /** For speech output, the system's own transcript. For text output it is the trace's text. */
  readonly hypothesis?: string;
  /** A path, as the log has it. A relative one starts from the log's folder. */
  readonly targetAudio?: string;
  readonly sourceLang?: string;
  readonly targetLang?: string;
  /** The unit that the run asked for, where that was not its target language's. */
  readonly unit?: LatencyUnit;
};

/** What the reader of one format gives. */
export type Entries = { readonly entries: LogEntry[]; readonly warnings: Warning[] };

/** Completes an entry with the text of its trace. */
export function entryOf(entry: LogEntry): LogEntry {
  const output = entry.trace?.output;
  return defined({ ...entry, hypothesis: output?.kind === "text" ? textOf(output) : entry.hypothesis });
}

/** A log's entry as a sample. Its paths stay as the log has them. */
export function sampleOfLogEntry(entry: LogEntry): Sample {
  const { index: _index, unit: _unit, reference, failure, recording, ...fields } = entry;
  return defined({
    ...fields,
    tags: recording === undefined ? undefined : { recording },
    references: reference === undefined ? undefined : [reference],
    absent: failure && { trace: failure },
  });
}

const AUDIO_EXTENSION = /\.(wav|wave|flac|mp3|ogg|oga|opus|m4a|mp4|aac|webm|mkv|sph|aiff?|pcm|raw)$/i;

export const isAudioPath = (text: string): boolean => AUDIO_EXTENSION.test(text);

/** The name by which logs and segmentations know a recording: no folder and no extension, though it may hold dots. */
export function recordingName(path: string): string {
  return path.trim().split(/[/\\]/).at(-1)!.replace(AUDIO_EXTENSION, "").normalize("NFC");
}

export const refuseSharedName = (record: FileRecord, name: string): never =>
  record.fail(`two recordings are named ${show(name)}`, "Recordings are known by file name: give each its own.");
