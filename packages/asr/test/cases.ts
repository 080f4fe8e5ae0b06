// The questions that are put to openai-whisper and to us alike, and how the answers are compared.
import { decodeAudio } from "@openstbench/audio";
import type { Waveform } from "@openstbench/core";
import { expect } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import type { TranscribeOptions, Transcript, TranscriptSegment } from "../src/index.ts";
import type { StandIn } from "./stand-in.ts";

/** `clips` are played one after another. */
export type Case = TranscribeOptions & { readonly name: string; readonly clips: readonly string[] };

export type Answer = Pick<Transcript, "text" | "language"> & {
  readonly segments: readonly Omit<TranscriptSegment, "text">[];
};

export const ENGLISH = clipPath("multilingual-clips/en-1995-1837-0001.wav");
export const CHINESE = clipPath("multilingual-clips/zh-BAC009S0724W0121.wav");
const LONG = [ENGLISH, CHINESE, ENGLISH, CHINESE, ENGLISH];

// Formula weights are never confident, and the reference's sampling is unseeded, so these stay at temperature 0.
const greedy = (cases: Case[]) => cases.map((one): Case => ({ ...one, temperatures: [0] }));

export const STAND_IN_CASES: Record<StandIn, Case[]> = {
  multilingual: greedy([
    { name: "a given language", clips: [ENGLISH], language: "de" },
    { name: "a detected language", clips: [CHINESE] },
    { name: "translation", clips: [CHINESE], language: "zh", task: "translate" },
    { name: "several windows, with detection", clips: LONG },
    { name: "word times", clips: [ENGLISH], language: "en", wordTimestamps: true },
  ]),
  v3: greedy([{ name: "Cantonese word times", clips: [CHINESE], language: "yue", wordTimestamps: true }]),
  english: greedy([{ name: "word times in several windows", clips: LONG, wordTimestamps: true }]),
  wide: greedy([{ name: "word times in prompted windows", clips: LONG, language: "en", wordTimestamps: true }]),
};

export async function joinClips(paths: readonly string[]): Promise<Waveform> {
  const parts = await Promise.all(paths.map((path) => decodeAudio(path)));
  return { samples: Float32Array.from(parts.flatMap(({ samples }) => [...samples])), sampleRate: parts[0]!.sampleRate };
}

/** Tokens, text and times are exact. Probabilities are float32 sums in another order, so they get 0.1 %. */
export function expectAnswer(got: Answer, expected: Answer): void {
  const near = (value: number) => expect.closeTo(value, -Math.log10(2e-3 * Math.abs(value) + 1e-9));
  expect(got).toMatchObject({
    text: expected.text,
    language: expected.language,
    segments: expected.segments.map(({ words, ...segment }) => ({
      ...segment,
      avgLogProbability: near(segment.avgLogProbability),
      noSpeechProbability: near(segment.noSpeechProbability),
      ...(words && { words: words.map((word) => ({ ...word, probability: near(word.probability) })) }),
    })),
  });
}
