import { splitOnWhitespace, trimWhitespace } from "@openstbench/core/internal";
import { readSentence, skipSpaces, wordsFrom } from "./candidates.ts";
import type { Dictionary } from "./dictionary.ts";

/** A candidate word, with the cheapest way to reach it. */
type Word = {
  readonly start: number;
  readonly end: number;
  readonly rightId: number;
  readonly pathCost: number;
  readonly previous: Word | undefined;
  /** The next older word with the same end. */
  readonly rival: Word | undefined;
};

const connectionCost = (before: Word, leftId: number, { connections, rightIdCount }: Dictionary) =>
  before.pathCost + connections[before.rightId + rightIdCount * leftId]!;

/** Of `newest` and its rivals, the best to put before `leftId`. As in MeCab, the newer wins a tie. */
function cheapestBefore(newest: Word, leftId: number, dictionary: Dictionary): Word {
  let best = newest;
  let least = connectionCost(newest, leftId, dictionary);
  for (let word = newest.rival; word !== undefined; word = word.rival) {
    const cost = connectionCost(word, leftId, dictionary);
    if (cost < least) {
      best = word;
      least = cost;
    }
  }
  return best;
}

/** The words of `text` on the cheapest path through all candidates, as `mecab -Owakati` gives them. */
export function segment(untrimmed: string, dictionary: Dictionary): string[] {
  const { leftIds, rightIds, costs, spacePenalties } = dictionary;
  const text = trimWhitespace(untrimmed);
  const sentence = readSentence(text, dictionary);
  const { length } = sentence.infos;
  const endingAt = Array<Word | undefined>(length + 1).fill(undefined);
  endingAt[0] = { start: 0, end: 0, rightId: 0, pathCost: 0, previous: undefined, rival: undefined };

  for (let position = 0; position < length; position++) {
    const before = endingAt[position];
    if (before === undefined) continue;
    const start = skipSpaces(sentence, position, dictionary);
    const words = start < length ? wordsFrom(sentence, start, dictionary) : [];
    for (let i = words.length - 2; i >= 0; i -= 2) {
      const end = words[i]!;
      const first = words[i + 1]! >> 8;
      for (let entry = first + (words[i + 1]! & 0xff) - 1; entry >= first; entry--) {
        const previous = cheapestBefore(before, leftIds[entry]!, dictionary);
        const ownCost = costs[entry]! + (start > position ? spacePenalties[entry]! : 0);
        const pathCost = connectionCost(previous, leftIds[entry]!, dictionary) + ownCost;
        endingAt[end] = { start, end, rightId: rightIds[entry]!, pathCost, previous, rival: endingAt[end] };
      }
    }
  }

  const words: string[] = [];
  const last = cheapestBefore(endingAt.findLast((word) => word !== undefined)!, 0, dictionary);
  for (let word = last; word.previous !== undefined; word = word.previous) {
    words.push(text.slice(sentence.textOffsets[word.start], sentence.textOffsets[word.end]));
  }
  // MeCab takes some whitespace, such as U+3000, for a word or for part of one.
  return splitOnWhitespace(words.reverse().join(" "));
}
