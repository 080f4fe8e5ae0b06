import { namesClip, stemOf } from "../folder.ts";

/** For each of one list's ids, its index in another list, or -1. */
export type Matches = readonly number[];

export const countMatches = (matches: Matches): number => matches.reduce((sum, index) => sum + Number(index !== -1), 0);

/** What tools add to a sample's id when they name its clip. */
const ROLE_SUFFIX = /[_.-](pred|prediction|gen|generated|hyp|out|output|synth|tts|src|source|tgt|target|ref)$/i;

/** `7_pred` is sample 7. Names that differ only in that suffix keep it. */
export function idsOfStems(stems: readonly string[]): readonly string[] {
  const ids = stems.map((stem) => stem.replace(ROLE_SUFFIX, "") || stem);
  return hasRepeats(ids) ? stems : ids;
}

/** SimulEval names clips by position, whatever the samples' ids. */
export const isFromSimulEval = (ids: readonly string[]) => ids.every((id) => /^\d+_pred$/.test(id));

/** An id as a person would compare it: `wavs/Utt_007_pred.WAV` is `utt_7`. */
function loosen(id: string): string {
  return (namesClip(id) ? stemOf(id) : id)
    .replace(ROLE_SUFFIX, "")
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, "");
}

/** Drops the words that all names begin or end with, such as a system's name. */
function distinctiveParts(names: readonly string[]): readonly string[] {
  if (names.length < 2) return names;
  const words = names.map((name) => name.match(/\d+|[^\d\s_.-]+/g) ?? []);
  const shortest = words.reduce((least, { length }) => Math.min(least, length), Number.POSITIVE_INFINITY);
  const isCommon = (at: number) => words.every((own) => own.at(at) === words[0]!.at(at));
  let start = 0;
  let end = 0;
  while (start + 1 < shortest && isCommon(start)) start++;
  while (start + end + 1 < shortest && isCommon(-1 - end)) end++;
  return words.map((own) => own.slice(start, own.length - end).join("_"));
}

/** `undefined` stands for a sample that has no such name. */
export type Names = readonly (string | undefined)[];

export function hasRepeats(names: Names): boolean {
  const seen = new Set<string>();
  return names.some((name) => name !== undefined && seen.size === seen.add(name).size);
}

export function lookUp(wanted: Names, offered: Names): Matches {
  const indices = new Map(offered.map((name, index) => [name, index]));
  return wanted.map((name) => (name === undefined ? -1 : (indices.get(name) ?? -1)));
}

/** Names that repeat on either side match nothing. */
export function matchExactly(wanted: Names, offered: Names): Matches {
  if (hasRepeats(wanted)) return wanted.map(() => -1);
  // The usual case, and much the cheapest.
  const isSame = wanted.length === offered.length && wanted.every((name, at) => name && name === offered[at]);
  if (isSame) return [...wanted.keys()];
  return hasRepeats(offered) ? wanted.map(() => -1) : lookUp(wanted, offered);
}

const bareName = (name: string) => (namesClip(name) ? stemOf(name) : name);

/** From the strictest on. The folder tells apart clips of one name, such as `anna/1.wav` and `ben/1.wav`. */
const SPELLINGS: readonly ((name: string) => string)[] = [
  bareName,
  (name) => `${name.split(/[/\\]/).at(-2)}/${bareName(name)}`,
  loosen,
];

/** Finds each wanted name among those offered, in the strictest spelling that finds the most. */
export function matchNames(wanted: Names, offered: Names, mayBeRespelt: boolean): Matches {
  let best = matchExactly(wanted, offered);
  for (const spell of mayBeRespelt ? SPELLINGS : []) {
    if (countMatches(best) === Math.min(wanted.length, offered.length)) break;
    const [own, other] = [wanted, offered].map((names) => names.map((name) => name && spell(name)));
    best = bestOf([best, matchExactly(own!, other!)]);
  }
  return best;
}

/** As `matchNames`. File names may also differ in words that all of one side share, such as a system's name. */
export function matchIds(wanted: readonly string[], offered: readonly string[], areFileNames: boolean): Matches {
  const byName = matchNames(wanted, offered, true);
  if (!areFileNames || countMatches(byName) === Math.min(wanted.length, offered.length)) return byName;
  return bestOf([byName, matchExactly(distinctiveParts(wanted.map(loosen)), distinctiveParts(offered.map(loosen)))]);
}

export const bestOf = (candidates: readonly Matches[]): Matches =>
  candidates.reduce((best, next) => (countMatches(next) > countMatches(best) ? next : best));

/** The numbers that tell these ids apart, if nothing else does: 7 for `sample_007_pred`. */
export function numbersIn(ids: readonly string[]): number[] | undefined {
  const isPlain = ids.every((id) => /^(0|[1-9]\d{0,8})$/.test(id));
  const parts = isPlain ? ids : distinctiveParts(ids.map(loosen));
  const areNumbers = parts.every((part) => /^\d{1,9}$/.test(part)) && !hasRepeats(parts);
  return areNumbers ? parts.map(Number) : undefined;
}

/** Where the count starts, if distinct `numbers` show it and all lie among `size` samples. */
export function firstNumberOf(numbers: readonly number[], size: number): 0 | 1 | undefined {
  const highest = numbers.reduce((a, b) => Math.max(a, b), 0);
  if (numbers.includes(0)) return highest < size ? 0 : undefined;
  return highest === size ? 1 : undefined;
}

/** Whether the ids are the numbers from 0 or from 1, without a gap. */
export const isCompleteCount = (ids: readonly string[], numbers = numbersIn(ids)): boolean =>
  numbers !== undefined && firstNumberOf(numbers, ids.length) !== undefined;

/** Whether numbered names are sorted letter by letter, where that is not their numbers' order. */
export function isMissorted(names: readonly string[]): boolean {
  const isSorted = <Key>(keys: readonly Key[]) => keys.every((key, index) => index === 0 || keys[index - 1]! <= key);
  const isByLetter = isSorted(names) || isSorted(names.map((name) => name.replace(/[_.-]/g, "")));
  return isByLetter && !isSorted(numbersIn(names) ?? []);
}
