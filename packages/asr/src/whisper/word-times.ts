import { roundHalfEven, trimWhitespace } from "@openstbench/core/internal";
import type { AlignedWord } from "./alignment.ts";
import type { Segment, Word } from "./segments.ts";

// The reference looks for a word within these strings, so the empty word and runs such as `([` count too.
const OPENING_MARKS = "\"'“¿([{-";
const CLOSING_MARKS = "\"'.。,，!！?？:：”)]}、";
const SENTENCE_ENDS = ".。!！?？";

const LONGEST_TYPICAL_SECONDS = 0.7;
/** How far a word may stick out of its segment before the segment's own timestamp is trusted instead. */
const SLACK_SECONDS = 0.5;

const durationOf = ({ start, end }: { start: number; end: number }) => end - start;

/** The median duration of the words that have one, capped. */
function typicalDuration(words: readonly AlignedWord[]): number {
  const sorted = Float64Array.from(words, durationOf)
    .filter((duration) => duration !== 0)
    .sort();
  if (sorted.length === 0) return 0;
  return Math.min(LONGEST_TYPICAL_SECONDS, (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2);
}

/** The pause between two sentences is not part of the words around it. */
function shortenAtSentenceEnds(words: readonly AlignedWord[], longest: number): void {
  for (const [index, word] of words.entries()) {
    if (index === 0 || durationOf(word) <= longest) continue;
    if (SENTENCE_ENDS.includes(word.word)) word.end = word.start + longest;
    else if (SENTENCE_ENDS.includes(words[index - 1]!.word)) word.start = word.end - longest;
  }
}

/** Moves the text of two neighbours into one of them, which keeps its times, and leaves the other empty. */
function join(first: AlignedWord, second: AlignedWord, keeper: AlignedWord): void {
  const joined = { word: first.word + second.word, tokens: [...first.tokens, ...second.tokens] };
  Object.assign(keeper === first ? second : first, { word: "", tokens: [] });
  Object.assign(keeper, joined);
}

function attachPunctuation(words: readonly AlignedWord[]): void {
  let following = words.at(-1)!;
  for (const word of words.slice(0, -1).reverse()) {
    if (word.word.startsWith(" ") && OPENING_MARKS.includes(trimWhitespace(word.word)))
      join(word, following, following);
    else following = word;
  }
  let previous = words[0]!;
  for (const word of words.slice(1)) {
    if (!previous.word.endsWith(" ") && CLOSING_MARKS.includes(word.word)) join(previous, word, previous);
    else previous = word;
  }
}

/** Alignment stretches the first word or two over the pause before them. */
function shortenAfterPause([first, second]: readonly Word[], lastSpeech: number, typical: number): void {
  if (first === undefined || first.end - lastSpeech <= 4 * typical) return;
  const longest = 2 * typical;
  if (durationOf(first) <= longest && (second === undefined || second.end - first.start <= 2 * longest)) return;
  if (second !== undefined && durationOf(second) > longest) {
    second.start = Math.max(second.end / 2, second.end - longest);
    first.end = second.start;
  }
  first.start = Math.max(0, first.end - longest);
}

/** Makes a segment and its outer words agree on where it starts and ends. */
function reconcile(segment: Segment, first: Word, last: Word, typical: number): void {
  if (segment.start < first.end && segment.start - SLACK_SECONDS > first.start) {
    first.start = Math.max(0, Math.min(first.end - typical, segment.start));
  } else segment.start = first.start;
  if (segment.end > last.start && segment.end + SLACK_SECONDS < last.end) {
    last.end = Math.max(last.start + typical, segment.end);
  } else segment.end = last.end;
}

export type WindowTimes = {
  /** Seconds into the clip at which the window starts. */
  readonly offset: number;
  /** When the last word of an earlier window ended. */
  readonly lastSpeech: number;
  /** Ids below this are text. */
  readonly endToken: number;
};

/** Deals a window's aligned words out to its segments, with the reference's corrections. Changes both in place. */
export function addWords(segments: readonly Segment[], aligned: readonly AlignedWord[], times: WindowTimes): void {
  const typical = typicalDuration(aligned);
  shortenAtSentenceEnds(aligned, 2 * typical);
  attachPunctuation(aligned);

  const clipTime = (seconds: number) => roundHalfEven((times.offset + seconds) * 100) / 100;
  let { lastSpeech } = times;
  let next = 0;
  for (const segment of segments) {
    const words: Word[] = [];
    let tokensLeft = segment.tokens.filter((token) => token < times.endToken).length;
    while (next < aligned.length && tokensLeft > 0) {
      const { word, tokens, start, end, probability } = aligned[next++]!;
      tokensLeft -= tokens.length;
      if (word !== "") words.push({ word, start: clipTime(start), end: clipTime(end), probability });
    }
    segment.words = words;
    if (words.length === 0) continue;
    shortenAfterPause(words, lastSpeech, typical);
    reconcile(segment, words[0]!, words.at(-1)!, typical);
    lastSpeech = segment.end;
  }
}
