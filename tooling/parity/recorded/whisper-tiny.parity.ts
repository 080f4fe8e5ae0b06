// What openai-whisper hears with Whisper tiny. The clips and their languages are kept from each recording.
import { test } from "vitest";
import type { Answer } from "../../../packages/asr/test/cases.ts";
import { expectRecorded, readRecording } from "../recording.ts";
import { askWhisper, originalCheckpoint, TINY_RECORDINGS, type TinyRecording } from "../whisper-reference.ts";

test.for(TINY_RECORDINGS)("$file", ({ file, pathOf }) => {
  const { source, cases } = readRecording<TinyRecording>(file);
  const { transcripts } = askWhisper<{ transcripts: Answer[] }>("transcribe", {
    file: originalCheckpoint("tiny"),
    cases: cases.map(({ clip, language }) => ({ clips: [clip].flat().map(pathOf), language })),
  });
  const heard = transcripts.map(({ text, segments }) => ({ text, tokens: segments.flatMap(({ tokens }) => tokens) }));
  expectRecorded(file, { source, cases: cases.map(({ clip, language }, i) => ({ clip, language, ...heard[i] })) });
});
