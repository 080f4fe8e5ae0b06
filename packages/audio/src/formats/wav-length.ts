// A program that streams a WAV writes the header before it knows the length, and may put any number there.
import type { Warning } from "@openstbench/core";
import { cutOff, damaged } from "../faults.ts";
import type { ByteSource } from "../source.ts";
import { MAX_CLIP_SECONDS, textAt } from "./stream.ts";

/** What a header says of its audio. Offsets and sizes are in bytes. */
export type DataChunk = {
  readonly start: number;
  readonly declared: number;
  /** The size comes from a `ds64` chunk, where several gigabytes may well be real. */
  readonly isLong: boolean;
  readonly riffEnd: number;
  /** A whole file holds a multiple of this. It is 1 for compressed audio, whose last block may be short. */
  readonly frameBytes: number;
  readonly bytesPerSecond: number;
  readonly littleEndian: boolean;
};

/** Most programs that write to a pipe leave a size near 2^31 or 2^32. */
const STREAMED_SIZE = 0x7ff00000;
const LONGEST_PADDING = 4096;
const SEARCHED_BYTES = 2 ** 20;
const KNOWN_METADATA = /^(LIST|JUNK|PAD |FLLR|PEAK|fact|cue |smpl|bext|iXML|_PMX|id3 |ID3|TAG|APET)/;

const MAYBE_CUT_OFF: Warning = {
  code: "maybe-cut-off",
  message:
    "A WAV file ends before the length in its header, and was read to its end. If it was streamed, that length may " +
    "be a placeholder. Otherwise the file is cut off: copy or write it again.",
};

/** How many bytes of audio the file holds, whatever its header says. */
export function audioSizeOf(source: ByteSource, data: DataChunk): { size: number; warnings?: readonly Warning[] } {
  const { start, declared } = data;
  const size = source.size - start;
  if (declared <= size && !audioFollows(source, data)) return { size: declared };
  checkNotJoined(source, start);
  const endsMidFrame = !isWholeFrames(size, data);
  if (declared <= size || isPlaceholder(source, data)) {
    return endsMidFrame ? { size, warnings: [MAYBE_CUT_OFF] } : { size };
  }
  if (endsMidFrame || size === 0) throw cutOff();
  return { size, warnings: [MAYBE_CUT_OFF] };
}

/** An odd number of bytes may be padded with one more. */
const isWholeFrames = (size: number, { frameBytes }: DataChunk) =>
  size % frameBytes === 0 || (size % 2 === 0 && (size - 1) % frameBytes === 0);

/** Whether a size beyond the end of the file is too unlikely as the length of a clip to be worth a warning. */
function isPlaceholder(source: ByteSource, data: DataChunk): boolean {
  const { start, declared, isLong, riffEnd, bytesPerSecond } = data;
  // Some programs make the file's size the round number, and take the header off it.
  const isRound = [1e8, 2 ** 24].some((step) => declared + start >= step && (declared + start) % step <= start);
  return (
    isRound ||
    riffEnd === source.size ||
    (declared >= STREAMED_SIZE && !isLong) ||
    (bytesPerSecond > 0 && declared > MAX_CLIP_SECONDS * bytesPerSecond) ||
    !isWholeFrames(declared, data)
  );
}

/** Whether what comes after the declared size is more audio, rather than metadata or padding. */
function audioFollows(source: ByteSource, data: DataChunk): boolean {
  const { start, declared, riffEnd } = data;
  const end = start + declared;
  const rest = source.size - end;
  const padded = end + (declared % 2);
  // Not every program pads a chunk of odd size.
  if (padded >= source.size || isMetadata(source, padded, data) || isMetadata(source, end, data)) return false;
  // Sizes such as 0, 36 and 44 describe the header alone.
  if (declared <= start) return true;
  const next = textAt(source.read(end, LONGEST_PADDING), 0, LONGEST_PADDING);
  if (/^[\t\n\r -~]+$/.test(next)) return false;
  if (rest > LONGEST_PADDING) return true;
  const isFinished = riffEnd === source.size && rest < declared;
  return !isFinished && !/^(.)\1*$/s.test(next) && isWholeFrames(declared + rest, data);
}

/** Samples can spell four letters by chance, so chunks with unknown names count only if their sizes add up. */
function isMetadata(source: ByteSource, from: number, { riffEnd, littleEndian }: DataChunk): boolean {
  let isCertain = false;
  for (let offset = from; offset < source.size; ) {
    const header = source.read(offset, 12);
    if (startsWav(header)) throw joined();
    const id = textAt(header, 0, 4);
    isCertain ||= KNOWN_METADATA.test(id);
    if (header.length < 8 || !/^[ -~]{4}$/.test(id)) break;
    const size = littleEndian ? header.readUInt32LE(4) : header.readUInt32BE(4);
    const end = offset + 8 + size;
    offset = end + (size % 2);
    isCertain ||= [riffEnd, source.size].some((limit) => limit === end || limit === offset);
  }
  return isCertain;
}

const joined = () => damaged("it is several WAV files joined end to end");

const startsWav = (bytes: Buffer) => /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(textAt(bytes, 0, 12));

/** With no size to say where the first file ends, the header of a second could be anywhere. */
function checkNotJoined(source: ByteSource, start: number): void {
  for (let offset = start; offset < source.size; offset += SEARCHED_BYTES) {
    const bytes = source.read(offset, SEARCHED_BYTES + 12);
    for (let at = bytes.indexOf("WAVE", 8); at >= 0; at = bytes.indexOf("WAVE", at + 1)) {
      if (startsWav(bytes.subarray(at - 8))) throw joined();
    }
  }
}
