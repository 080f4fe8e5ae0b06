// What each sentence gets of a track: its words, its clip, and its place in time.
import type { Sample, SpeechOutput, Trace } from "@openstbench/core";
import { type Speaking, sharedBy, shiftedBy, type TimeSpan } from "@openstbench/core/internal";
import type { Track, UncutRecording } from "@openstbench/dataset/internal";
import { repairElapsed, withComputation } from "@openstbench/latency/internal";
import { type HeardWord, textOfWords } from "./words.ts";

/** A clip takes this much of the pauses around it, so that a soft onset or a fading end stays whole. */
const MARGIN_MS = 150;

export type SpokenSentence = {
  readonly words: readonly HeardWord[];
  /** From its first word to its last. */
  readonly spokenMs: TimeSpan;
  readonly clipMs: TimeSpan;
  /** Its share of the time line, which lasts until the next spoken sentence. The shares leave nothing out. */
  readonly shareMs: TimeSpan;
};

/** `ends` counts the words before each sentence's end. A sentence with no words is `undefined`. */
export function spokenSentences(words: readonly HeardWord[], ends: readonly number[]): (SpokenSentence | undefined)[] {
  return ends.map((end, i) => {
    const start = ends[i - 1] ?? 0;
    if (start === end) return undefined;
    const [startMs, endMs] = [words[start]!.startMs, words[end - 1]!.endMs];
    const [before, after] = [words[start - 1], words[end]];
    const fromMs = Math.max(0, startMs - MARGIN_MS, ((before?.endMs ?? -Infinity) + startMs) / 2);
    const toMs = Math.min(endMs + MARGIN_MS, (endMs + (after?.startMs ?? Infinity)) / 2);
    return {
      words: words.slice(start, end),
      spokenMs: [startMs, endMs],
      clipMs: [Math.floor(fromMs), Math.floor(toMs)],
      shareMs: [before ? startMs : 0, after?.startMs ?? Infinity],
    };
  });
}

/** Gives a sentence's speech as one piece, with times that count from the sentence's start in the source. */
function outputMaker({ trace }: Track) {
  const logged = trace?.output as SpeechOutput | undefined;
  const delayedBy = (elapsedMs: readonly number[] | undefined) =>
    logged && elapsedMs && withComputation(logged, elapsedMs);
  const aware = delayedBy(logged?.elapsedMs);
  const repaired = trace?.clock === "cumulative" && delayedBy(repairElapsed(logged!.delays, logged!.elapsedMs ?? []));
  return ([startMs, endMs]: TimeSpan, offsetMs: number): SpeechOutput => ({
    kind: "speech",
    delays: [startMs - offsetMs],
    durationsMs: [endMs - startMs],
    ...(aware && { elapsedMs: [aware(startMs, "start") - offsetMs] }),
    ...(repaired && { repairedElapsedMs: [repaired(startMs, "start") - offsetMs] }),
  });
}

type Speakers = { readonly outputMs: readonly TimeSpan[]; readonly sourceMs: readonly TimeSpan[] | undefined };

function speakingIn({ shareMs }: SpokenSentence, { outputMs, sourceMs }: Speakers, offsetMs: number): Speaking {
  const own = (spans: readonly TimeSpan[]) => shiftedBy(sharedBy(spans, [shareMs]), -offsetMs);
  const [outputWithinMs = [0, 0] as const] = own([[outputMs[0]![0], outputMs.at(-1)![1]]]);
  return { outputMs: own(outputMs), outputWithinMs, ...(sourceMs && { sourceMs: own(sourceMs) }) };
}

/** Gives the fields of a sentence's sample, but for its clip. */
export function fieldMaker(track: Track, speakers: Speakers) {
  const outputOf = outputMaker(track);
  return (
    sample: Sample,
    spoken: SpokenSentence,
    { offsetMs }: UncutRecording["sentences"][number],
  ): Partial<Sample> => {
    const {
      words,
      spokenMs,
      clipMs: [clipStartMs],
    } = spoken;
    const trace: Trace = {
      ...sample.trace!,
      output: outputOf(spokenMs, offsetMs),
      speaking: speakingIn(spoken, speakers, offsetMs),
    };
    return {
      asrText: sample.asrText ?? textOfWords(words),
      wordTimes: words.map(({ word, startMs, endMs }) => ({
        word,
        startMs: startMs - clipStartMs,
        endMs: endMs - clipStartMs,
      })),
      trace,
    };
  };
}
