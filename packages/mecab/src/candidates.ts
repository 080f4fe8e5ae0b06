import type { Dictionary } from "./dictionary.ts";

/** The longest run of like characters that MeCab offers as one unknown word. */
const MAX_GROUP_LENGTH = 25;

const KIND_BITS = (1 << 18) - 1;

const shareKind = (a: number, b: number) => (a & b & KIND_BITS) !== 0;
const categoryOf = (info: number) => (info >>> 18) & 0xff;
const unknownLengthOf = (info: number) => (info >>> 26) & 0xf;
const groups = (info: number) => (info & (1 << 30)) !== 0;
const alwaysOffersUnknown = (info: number) => info < 0;

/** A text as the dictionary sees it. Positions count code points. */
export type Sentence = {
  readonly bytes: Uint8Array;
  /** Where each character starts in `bytes` and in the string, with one entry more for the end. */
  readonly byteOffsets: readonly number[];
  readonly textOffsets: readonly number[];
  /** Each character's entry in `Dictionary.characters`. */
  readonly infos: readonly number[];
};

const encoder = new TextEncoder();

export function readSentence(text: string, { characters }: Dictionary): Sentence {
  const byteOffsets = [0];
  const textOffsets = [0];
  const infos: number[] = [];
  for (let at = 0, byte = 0; at < text.length; ) {
    const code = text.codePointAt(at)!;
    at += code > 0xffff ? 2 : 1;
    byte += code < 0x80 ? 1 : code < 0x800 ? 2 : code <= 0xffff ? 3 : 4;
    textOffsets.push(at);
    byteOffsets.push(byte);
    // MeCab takes every character above U+FFFF for U+0000. Its table ends just short of U+FFFF, which reads as 0.
    infos.push(characters[code > 0xffff ? 0 : code] ?? 0);
  }
  return { bytes: encoder.encode(text), byteOffsets, textOffsets, infos };
}

/** The end of the run from `start` in which each character shares a kind with the one before, `info` at first. */
function endOfRun(infos: readonly number[], start: number, info: number, limit: number): number {
  let end = start;
  for (let previous = info; end < limit && shareKind(previous, infos[end]!); end++) previous = infos[end]!;
  return end;
}

export const skipSpaces = ({ infos }: Sentence, start: number, { characters }: Dictionary): number =>
  endOfRun(infos, start, characters[0x20]!, infos.length);

function knownWords({ bytes, byteOffsets }: Sentence, start: number, { links, labels }: Dictionary): number[] {
  const words: number[] = [];
  let node = links[0]!;
  for (let end = start + 1; end < byteOffsets.length; end++) {
    for (let at = byteOffsets[end - 1]!; at < byteOffsets[end]!; at++) {
      const slot = node + bytes[at]! + 1;
      if (labels[slot] !== bytes[at]! + 2) return words;
      node = slot + links[slot]!;
    }
    if (labels[node] === 1) words.push(end, links[node]!);
  }
  return words;
}

/** The words that can begin at `start`, in MeCab's order: an end and an `EntryRun` for each, in one flat list. */
export function wordsFrom(sentence: Sentence, start: number, dictionary: Dictionary): number[] {
  const { infos } = sentence;
  const info = infos[start]!;
  const words = knownWords(sentence, start, dictionary);
  if (words.length > 0 && !alwaysOffersUnknown(info)) return words;

  const unknown = dictionary.unknownWords[categoryOf(info)]!;
  const limit = Math.min(infos.length, start + MAX_GROUP_LENGTH + 1);
  const groupEnd = groups(info) ? endOfRun(infos, start + 1, info, limit) : undefined;
  if (groupEnd !== undefined && groupEnd - start <= MAX_GROUP_LENGTH) words.push(groupEnd, unknown);
  for (let end = start + 1; end <= start + unknownLengthOf(info) && end !== groupEnd; end++) {
    words.push(end, unknown);
    if (end === infos.length || !shareKind(info, infos[end]!)) break;
  }
  if (words.length === 0) words.push(start + 1, unknown);
  return words;
}
