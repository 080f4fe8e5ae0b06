import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { sha256 } from "@openstbench/core/internal/node";
import { clipPath, referenceDataPath, repositoryPath, workPath } from "../paths.ts";
import { askPython } from "../python.ts";

export const REFERENCE_SCRIPT = repositoryPath("tooling/parity/whisper_reference.py");

export const askWhisper = <Answer>(ask: string, question: object = {}) =>
  askPython<Answer>("base", REFERENCE_SCRIPT, { ask, ...question });

/** A model in OpenAI's own format, made on first use from Hugging Face's copy. */
export function originalCheckpoint(size: string): string {
  const file = workPath("whisper", `${size}.pt`);
  if (!existsSync(file)) askWhisper("convert", { size, file });
  return file;
}

/** What openai-whisper hears with a published model. It takes minutes, so it is kept until the question or the script changes. */
export function referenceTranscripts<Answer>(size: string, cases: readonly object[]): Answer[] {
  const question = { file: originalCheckpoint(size), size, cases };
  const tools = [REFERENCE_SCRIPT, repositoryPath("tooling/python/base.txt")].map((file) => readFileSync(file, "utf8"));
  const kept = workPath("whisper", `${sha256(JSON.stringify([question, tools]))}.json`);
  if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(askWhisper("transcribe", question)));
  return JSON.parse(readFileSync(kept, "utf8")).transcripts;
}

/** The 25 clips of LibriSpeech test-other, with what is said in them. */
export function librispeechClips(): { path: string; said: string }[] {
  const [, ...rows] = readFileSync(clipPath("librispeech-clips/transcripts.tsv"), "utf8").trim().split("\n");
  return rows
    .map((row) => row.split("\t"))
    .map((cells) => ({ path: clipPath(`librispeech-clips/${cells[0]}`), said: cells.at(-1)! }));
}

export type TinyRecording = {
  source: string;
  cases: { clip: string | string[]; language: string | null; text: string; tokens: number[] }[];
};

/** Whisper tiny's recorded transcripts, and where their clips are. Two clips have no stated licence, so they are fetched. */
export const TINY_RECORDINGS = [
  { file: "packages/asr/src/vectors/whisper-tiny.json", pathOf: clipPath },
  {
    file: "tooling/fixtures/whisper-tiny-fetched-clips.json",
    pathOf: (clip: string) => referenceDataPath("data", clip),
  },
];
