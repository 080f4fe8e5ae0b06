import type { AudioInput } from "@openstbench/core";
import type { ModelCheck, Precision } from "@openstbench/runtime";
import { checkNear, fetchKnownClip, type KnownAnswers } from "@openstbench/runtime/internal";
import { readKnownClip } from "../assets.ts";
import type { LoadedWhisper } from "./definition.ts";
import { publishedModel } from "./published.ts";
import type { Whisper } from "./types.ts";

type Heard = { readonly text: string; readonly logProbability: number; readonly wordEndsMs: readonly number[] };

const SAID = "You don't mean that you thought me so silly";

/** What openai-whisper 20250625 makes of the shipped clip. `pnpm parity whisper` asks it again. */
export const HEARD_BY_REFERENCE: Readonly<Record<string, Heard>> = {
  "openai/whisper-tiny": {
    text: `${SAID}.`,
    logProbability: -0.367295,
    wordEndsMs: [440, 620, 920, 1060, 1200, 1380, 1640, 1900, 2180],
  },
  "openai/whisper-base": {
    text: `${SAID}?`,
    logProbability: -0.365241,
    wordEndsMs: [340, 540, 740, 940, 1080, 1280, 1500, 1720, 2100],
  },
  "openai/whisper-small": {
    text: `${SAID}.`,
    logProbability: -0.326673,
    wordEndsMs: [340, 580, 740, 960, 1100, 1300, 1500, 1700, 2020],
  },
  "openai/whisper-medium": {
    text: `${SAID}.`,
    logProbability: -0.297659,
    wordEndsMs: [380, 680, 840, 1060, 1220, 1380, 1580, 1900, 2160],
  },
  "openai/whisper-large-v3-turbo": {
    text: SAID.toLowerCase(),
    logProbability: -0.05042,
    wordEndsMs: [340, 580, 760, 960, 1080, 1320, 1500, 1700, 2100],
  },
};

const GREEDY_WORDS = { temperatures: [0], wordTimestamps: true };

/** At int8 only the words must be the reference's. */
export async function checkKnownClip(whisper: Whisper, heard: Heard, precision?: Precision): Promise<ModelCheck[]> {
  const { text, language, segments } = await whisper.transcribe(await readKnownClip(), GREEDY_WORDS);
  const same = (name: string, expected: string, got: string) => ({ name, expected, got, passed: got === expected });
  const isEnglish = same("the known clip: language", "en", language ?? "");
  if (precision === "int8")
    return [isEnglish, same("its words", SAID.toLowerCase(), text.toLowerCase().replace(/[.,?!]/g, ""))];
  const wordEndsMs = segments.flatMap(({ words = [] }) => words).map(({ endMs }) => endMs);
  return [
    isEnglish,
    same("its text", heard.text, text),
    same("its words' ends, in ms", heard.wordEndsMs.join(" "), wordEndsMs.join(" ")),
    checkNear("its mean log probability", heard.logProbability, segments[0]?.avgLogProbability ?? null, 1e-3),
  ];
}

const INAUGURAL = {
  url: "https://raw.githubusercontent.com/openai/whisper/c0d2f624c09dc18e709e37c2ad90c039a4eb72a2/tests/jfk.flac",
  sha256: "63a4b1e4c1dc655ac70961ffbf518acd249df237e5a0152faae9a4a836949715",
};
const PHRASES = ["my fellow americans", "your country", "do for you"];
const DURING_AMERICANS_MS = 1800;

/** What openai-whisper's own test asks of every model on that clip. */
export async function checkInaugural(whisper: Whisper, clip: AudioInput): Promise<ModelCheck[]> {
  const { text, language, segments } = await whisper.transcribe(clip, GREEDY_WORDS);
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
  const heard = id === undefined ? undefined : HEARD_BY_REFERENCE[id.split("@")[0]!];
  if (heard) return checkKnownClip((await load()).whisper, heard, context.precision);
  const clip = await fetchKnownClip(INAUGURAL, context);
  return checkInaugural((await load()).whisper, clip);
};
