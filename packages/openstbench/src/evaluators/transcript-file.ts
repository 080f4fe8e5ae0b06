import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Sample, Warning } from "@openstbench/core";
import { isRecord, messageOf, tryJson } from "@openstbench/core/internal";
import { hashFile } from "@openstbench/core/internal/node";
import { writeAtomically } from "@openstbench/runtime/internal";

/** The recogniser, in the fields that OpenSTBench 1.3.0 gives it. */
export type TranscriptOrigin = {
  readonly whisper_model: string;
  readonly whisper_language: string;
  readonly asr_backend: string;
  readonly asr_model: string;
};

type TranscriptRecord = Partial<
  Record<
    keyof TranscriptOrigin | "sample_id" | "predicted_audio" | "predicted_audio_sha256" | "asr_text" | "failure_reason",
    string
  >
>;

/** Unlike the original's key, this leaves out the id and the path, so that transcripts survive a move of the clips. */
const contentKey = (record: TranscriptRecord) =>
  JSON.stringify([
    record.predicted_audio_sha256,
    record.whisper_language ?? "",
    record.asr_backend || `whisper:${record.whisper_model}`,
  ]);

const lineKey = (record: TranscriptRecord) =>
  JSON.stringify([record.sample_id ?? "", record.predicted_audio, contentKey(record)]);

const isTranscript = (value: unknown): value is TranscriptRecord =>
  isRecord(value) && typeof value.asr_text === "string";

/** The transcript cache of OpenSTBench 1.3.0: JSONL with a record per clip. Only clips in files are kept. */
export class TranscriptFile {
  readonly warnings: Warning[] = [];
  readonly #path: string;
  readonly #origin: TranscriptOrigin;
  readonly #records = new Map<string, TranscriptRecord>();
  readonly #pending = new Map<string, TranscriptRecord>();
  #isOurs = true;

  constructor(path: string, origin: TranscriptOrigin) {
    this.#path = path;
    this.#origin = origin;
  }

  /** The transcripts that the file has for these samples' clips, by sample id. */
  async read(samples: readonly Sample[]): Promise<Map<string, string>> {
    const usable = (await this.#load()).filter((record) => record.predicted_audio_sha256 && record.asr_text?.trim());
    const texts = new Map(usable.map((record) => [contentKey(record), record.asr_text!.trim()]));
    const found = new Map<string, string>();
    for (const { id, targetAudio } of samples) {
      if (targetAudio !== undefined && typeof targetAudio !== "string") continue;
      const record = {
        sample_id: id,
        predicted_audio: targetAudio?.replaceAll("\\", "/") ?? "",
        predicted_audio_sha256: targetAudio === undefined ? "" : await hashFile(targetAudio).catch(() => ""),
        ...this.#origin,
      };
      const text = texts.get(contentKey(record));
      if (text === undefined) this.#pending.set(id, record);
      else found.set(id, text);
    }
    return found;
  }

  /** Adds the samples that `read` did not find, and replaces the file in one step. */
  async write(transcriptOf: (id: string) => string): Promise<void> {
    if (this.#pending.size === 0 || !this.#isOurs) return;
    for (const [id, record] of this.#pending) {
      const text = transcriptOf(id);
      const failure = record.predicted_audio_sha256 ? "asr_empty_or_failed" : "predicted_audio_missing_file";
      const filled = { ...record, asr_text: text, failure_reason: text === "" ? failure : undefined };
      this.#records.set(lineKey(record), filled);
    }
    const lines = [...this.#records.values()].map((record) => `${JSON.stringify(record)}\n`);
    await writeAtomically(this.#path, lines.join("")).catch((error) => {
      this.#warn(`could not be written (${messageOf(error)})`);
    });
  }

  async #load(): Promise<TranscriptRecord[]> {
    if (!existsSync(this.#path)) return [];
    const text = await readFile(this.#path, "utf8").catch(() => undefined);
    const lines = (text ?? "").split("\n").flatMap((line) => line.trim() || []);
    const records = lines.map(tryJson).filter(isTranscript);
    for (const record of records) this.#records.set(lineKey(record), record);
    // A mistyped path may name some other file, which must not be overwritten.
    this.#isOurs = text !== undefined && (lines.length === 0 || records.length > 0);
    if (!this.#isOurs) this.#warn("holds no transcripts, so it was left as it is");
    else if (records.length < lines.length)
      this.#warn(`has lines that are not records (${lines.length - records.length}), which were passed over`);
    return records;
  }

  #warn(problem: string): void {
    this.warnings.push({ code: "transcript-file", message: `The transcript cache ${this.#path} ${problem}.` });
  }
}
