// The words of a transcript, with their punctuation and their places among the pauses.
import { PAUSES } from "@openstbench/audio/internal";
import type { Sample, TimedWord } from "@openstbench/core";
import { sharedBy, spansOfJoined, type TimeSpan, totalMs } from "@openstbench/core/internal";

/** `text` is the word's share of the transcript, with its punctuation and any space before it. */
export type HeardWord = TimedWord & { readonly text: string };

/** A word that lies further on than this is another one, spelt alike. */
const MOST_SKIPPED_CHARACTERS = 40;
/** A word's edge moves out to a pause that is no further away. */
const REACH_MS = 500;
const SHORTEST_WORD_MS = 40;

const ENDS_UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff65]$/u;
const ENDS_SENTENCE = /\p{Sentence_Terminal}\P{L}*$/u;

export const endsSentence = ({ text }: HeardWord): boolean => ENDS_SENTENCE.test(text.slice(-4));

export const textOfWords = (words: readonly Pick<HeardWord, "text">[]): string =>
  words
    .map(({ text }) => text)
    .join("")
    .trim();

/** Shares a transcript out among its words. Their own spelling will not do, as it lacks spaces and may lack punctuation. */
function withTexts(transcript: string, words: readonly TimedWord[]): HeardWord[] {
  let searchedTo = 0;
  const found = words.flatMap((word) => {
    const ahead = transcript.slice(searchedTo, searchedTo + MOST_SKIPPED_CHARACTERS + word.word.length);
    const at = word.word === "" ? -1 : ahead.indexOf(word.word);
    if (at === -1) return [];
    const space = ahead.slice(0, at).search(/\s+\S*$/);
    const from = searchedTo + (space === -1 ? at : space);
    searchedTo += at + word.word.length;
    return [{ word, from }];
  });
  return found.map(({ word, from }, i) => ({
    ...word,
    text: transcript.slice(i === 0 ? 0 : from, found[i + 1]?.from),
  }));
}

/** The words of one piece, on the recording's time line. `before` is the last word of the pieces before it. */
export function wordsOfPiece({ asrText = "", wordTimes = [] }: Sample, piece: readonly TimeSpan[], before?: HeardWord) {
  if (asrText === "") return [];
  const lengthMs = totalMs(piece);
  const timed = withTexts(asrText, wordTimes);
  const words = timed.length > 0 ? timed : [{ word: asrText, text: asrText, startMs: 0, endMs: lengthMs }];
  const space = before === undefined || ENDS_UNSPACED.test(before.text) ? "" : " ";
  return words.map((word, i): HeardWord => {
    const startMs = Math.min(Math.max(0, word.startMs), lengthMs - 1);
    const spans = spansOfJoined(piece, [startMs, Math.max(word.endMs, startMs + 1)]);
    return { ...word, text: i === 0 ? space + word.text : word.text, startMs: spans[0]![0], endMs: spans.at(-1)![1] };
  });
}

/** Whisper starts a word where the one before ended, on the far side of any pause. So a word's end says the most. */
function comesAfter(word: HeardWord, [fromMs, toMs]: TimeSpan): boolean {
  const middleMs = (fromMs + toMs) / 2;
  if (endsSentence(word)) return (word.startMs + word.endMs) / 2 >= middleMs;
  return word.endMs > toMs + SHORTEST_WORD_MS || word.startMs >= middleMs;
}

/** Recognisers stretch a word over the pause beside it. This puts each word within one stretch of `speechMs`. */
export function amongPauses(heard: readonly HeardWord[], speechMs: readonly TimeSpan[]): HeardWord[] {
  if (speechMs.length === 0) return [...heard];
  const firstAfter: number[] = [0];
  for (let [pause, word] = [1, 0]; pause < speechMs.length; pause++) {
    const pauseMs = [speechMs[pause - 1]![1], speechMs[pause]![0]] as const;
    while (word < heard.length && !comesAfter(heard[word]!, pauseMs)) word++;
    firstAfter.push(word);
  }
  let earliestMs = 0;
  return speechMs.flatMap(([fromMs, toMs], stretch) => {
    const words = heard.slice(firstAfter[stretch], firstAfter[stretch + 1]);
    return words.map((word, i) => {
      const within = (ms: number) => Math.min(Math.max(ms, fromMs, earliestMs), toMs);
      const startMs = i === 0 && word.startMs - fromMs <= REACH_MS ? fromMs : within(word.startMs);
      earliestMs =
        i === words.length - 1 && toMs - word.endMs <= REACH_MS ? toMs : Math.max(startMs, within(word.endMs));
      return { ...word, startMs, endMs: earliestMs };
    });
  });
}

/** The words that lie at least partly in `spans`. */
export const wordsDuring = (words: readonly HeardWord[], spans: readonly TimeSpan[]): HeardWord[] =>
  words.filter(({ startMs, endMs }) => sharedBy(spans, [[startMs, endMs]]).length > 0);

/** How many words were said, and followed by a pause, before `ms`. */
export const countBefore = (words: readonly HeardWord[], ms: number): number =>
  1 +
  words.findLastIndex(({ endMs }, i) => endMs <= ms && (words[i + 1]?.startMs ?? Infinity) - endMs >= PAUSES.atLeastMs);
