import type { AudioInput } from "@openstbench/core";
import type { ModelCheck } from "@openstbench/runtime";
import { fetchKnownClip, type KnownAnswers } from "@openstbench/runtime/internal";
import type { LoadedWhisper } from "./definition.ts";
import { publishedModel } from "./published.ts";
import type { Whisper } from "./types.ts";

const CLIP = {
  url: "https://raw.githubusercontent.com/openai/whisper/c0d2f624c09dc18e709e37c2ad90c039a4eb72a2/tests/jfk.flac",
  sha256: "63a4b1e4c1dc655ac70961ffbf518acd249df237e5a0152faae9a4a836949715",
};
const PHRASES = ["my fellow americans", "your country", "do for you"];
const DURING_AMERICANS_MS = 1800;

/** What openai-whisper's own test asks of every model on that clip. */
export async function checkInaugural(whisper: Whisper, clip: AudioInput): Promise<ModelCheck[]> {
  const { text, language, segments } = await whisper.transcribe(clip, { temperatures: [0], wordTimestamps: true });
  const spoken = segments
    .flatMap(({ words = [] }) => words)
    .filter(({ startMs, endMs }) => startMs <= DURING_AMERICANS_MS && DURING_AMERICANS_MS <= endMs)
    .map(({ word }) => word);
  const holds = (name: string, expected: string, got: string) => ({
    name,
    expected,
    got,
    passed: got.toLowerCase().includes(expected),
  });
  return [
    holds("jfk.flac: language", "en", language ?? ""),
    ...PHRASES.map((phrase) => holds("jfk.flac: a phrase of the text", phrase, text)),
    holds("jfk.flac: the word at 1.8 s", "americans", spoken.join("").trim()),
  ];
}

/** Another Hugging Face model may be tuned for another language. A path is taken for a copy of one of OpenAI's. */
export const knownAnswers: KnownAnswers<LoadedWhisper> = async ({ id, load }, context) => {
  if (id !== undefined && publishedModel(id) === undefined) return [];
  const clip = await fetchKnownClip(CLIP, context);
  return checkInaugural((await load()).whisper, clip);
};
