/** What a trace shows on a time line: when each word was complete, and when there was sound. */
import type { SpeechOutput, TextOutput } from "@openstbench/core";
import { sharedBy, shiftedBy, unionOf } from "@openstbench/core/internal";
import { oneLine } from "../../src/terminal-text.ts";
import { tokensOf } from "../samples/words.ts";
import { textWidth } from "./text-room.ts";

export type TimedText = { text: string; time: number };
export type Stretch = readonly [start: number, end: number];

const LABEL_WIDTH = 110;

/** Time runs from left to right. The mark keeps a full stop at the end of a word that does not. */
const withOwnDirection = (text: string) => (/[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text) ? `${text}\u200f` : text);

/** A word has the time of the last piece that touched it. Words of one time share a label while it stays short. */
export function labelsOf({ texts }: TextOutput, times: readonly number[]): TimedText[] {
  const timeOfCharacter: number[] = [];
  texts.forEach((text, piece) => {
    if (text === "" && timeOfCharacter.length > 0) timeOfCharacter[timeOfCharacter.length - 1] = times[piece]!;
    for (let unit = 0; unit < text.length; unit++) timeOfCharacter.push(times[piece]!);
  });
  const labels: TimedText[] = [];
  for (const { text, index, isWord } of tokensOf(texts.join(""))) {
    const time = timeOfCharacter[index + text.length - 1]!;
    const last = labels.at(-1);
    const joins = last?.time === time && (!isWord || textWidth(last.text + text) < LABEL_WIDTH);
    if (last && (joins || text.trim() === "")) last.text += text;
    else labels.push({ text, time });
  }
  return labels.map(({ text, time }) => ({ text: withOwnDirection(oneLine(text.trim())), time }));
}

/** A piece plays from its own time, or from the end of the one before. */
function playback({ durationsMs }: SpeechOutput, timesMs: readonly number[]): Stretch[] {
  let endMs = -Infinity;
  return durationsMs.map((durationMs, piece) => {
    const startMs = Math.max(endMs, timesMs[piece]!);
    endMs = startMs + durationMs;
    return [startMs, endMs];
  });
}

/** When there is sound. Silence that was sent is left out, where scoring found it. */
export function soundsOf(output: SpeechOutput, timesMs: readonly number[]): Stretch[] {
  const played = playback(output, timesMs);
  if (output.heard === undefined) return played;
  const { soundsMs } = output.heard;
  const pieces = playback(output, output.delays);
  const sounds = pieces.flatMap((piece, i) => shiftedBy(sharedBy(soundsMs, [piece]), played[i]![0] - piece[0]));
  // Without the margin, rounding would keep neighbouring pieces apart.
  return unionOf(sounds.map(([startMs, endMs]) => [startMs, endMs + 0.01]));
}
