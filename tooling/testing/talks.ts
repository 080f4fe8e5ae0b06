// Talks made of the LibriSpeech clips, with the truth about where each sentence lies.
import { readFileSync } from "node:fs";
import { decodeAudio } from "@openstbench/audio";
import type { Waveform } from "@openstbench/core";
import { clipPath } from "../paths.ts";

const RATE = 16_000;

export type TalkSentence = { readonly text: string; readonly clip: Float32Array; readonly offsetMs: number };

const durationMsOf = ({ clip }: TalkSentence) => (clip.length * 1000) / RATE;

/** `count` sentences, a pause apart. After the 25th, the clips come again in another order. */
export async function librispeechTalk(count: number, pauseMs = 700): Promise<TalkSentence[]> {
  const rows = readFileSync(clipPath("librispeech-clips/transcripts.tsv"), "utf8").trim().split("\n").slice(1);
  const clips = await Promise.all(
    rows.map(async (row) => {
      const cells = row.split("\t");
      return { text: cells.at(-1)!, clip: (await decodeAudio(clipPath(`librispeech-clips/${cells[0]}`))).samples };
    }),
  );
  const steps = [1, 2, 3, 4, 6, 7, 8, 9, 11, 12, 13, 14];
  const talk: TalkSentence[] = [];
  for (let i = 0; i < count; i++) {
    const round = Math.floor(i / clips.length);
    const before = talk.at(-1);
    const offsetMs = before ? Math.ceil(before.offsetMs + durationMsOf(before)) + pauseMs + round : 0;
    talk.push({ ...clips[(i * steps[round % steps.length]! + round) % clips.length]!, offsetMs });
  }
  return talk;
}

/** The talk as audio. `delayMs` says how late each sentence comes, or `undefined` to leave it out. */
export function trackOf(talk: readonly TalkSentence[], delayMs: (index: number) => number | undefined): Waveform {
  const placed = talk.map((sentence, index) => ({ sentence, lateMs: delayMs(index) }));
  const startOf = ({ sentence, lateMs = 0 }: (typeof placed)[number]) => ((sentence.offsetMs + lateMs) * RATE) / 1000;
  const samples = new Float32Array(startOf(placed.at(-1)!) + talk.at(-1)!.clip.length);
  for (const it of placed) if (it.lateMs !== undefined) samples.set(it.sentence.clip, startOf(it));
  return { samples, sampleRate: RATE };
}

/** The files of the test set: `segments.yaml` and `references.txt`. */
export const testSetOf = (talk: readonly TalkSentence[]) => ({
  "segments.yaml": talk
    .map((it) => `- {duration: ${durationMsOf(it) / 1000}, offset: ${it.offsetMs / 1000}, wav: talk.wav}\n`)
    .join(""),
  "references.txt": talk.map(({ text }) => `${text}\n`).join(""),
});
