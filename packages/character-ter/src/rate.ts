// characTER of one output against one reference.
import { characterDistance, lengthOf } from "./characters.ts";
import { commonRun, shifted, type Words } from "./shifts.ts";

/** Adds the words that are new to `numbers` and `spellings`. */
function numbered(words: readonly string[], numbers: Map<string, number>, spellings: string[]): Words {
  const list: number[] = [];
  for (let at = 0; at < words.length; at++) {
    const known = numbers.get(words[at]!);
    if (known === undefined) numbers.set(words[at]!, spellings.length);
    list.push(known ?? spellings.push(words[at]!) - 1);
  }
  return list;
}

/** Each run of words that is found further on after the shifts costs the mean length of its words. */
function costOfShifts(before: Words, after: Words, spellings: readonly string[]): number {
  let cost = 0;
  for (let at = 0; at < before.length; ) {
    const place = before[at] === after[at] ? -1 : after.indexOf(before[at]!, at + 1);
    if (place === -1) at++;
    else {
      const run = before.slice(at, at + commonRun(before, at, after, place));
      cost += run.reduce((sum, word) => sum + lengthOf(spellings[word]!), 0) / run.length;
      at += run.length;
    }
  }
  return cost;
}

/** Both lists must have a word. */
export function rateOf(hypothesis: readonly string[], reference: readonly string[]): number {
  const numbers = new Map<string, number>();
  const spellings: string[] = [];
  const before = numbered(hypothesis, numbers, spellings);
  const after = shifted(before, numbered(reference, numbers, spellings), spellings);
  const text = (after === before ? hypothesis : after.map((word) => spellings[word])).join(" ");
  const edits = costOfShifts(before, after, spellings) + characterDistance(text, reference.join(" "));
  return Math.min(1, edits / lengthOf(text));
}
