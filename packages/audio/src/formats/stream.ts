import type { Warning } from "@openstbench/core";

/** Three hours: 2 GB of samples at 48 kHz. */
export const MAX_CLIP_SECONDS = 3 * 60 * 60;

/** Is handed each next block of a clip, and stops the decoding by throwing. */
export type TakeBlock = (samples: Float32Array) => void | Promise<void>;

/** A clip whose container was read, before any decoding. */
export interface AudioStream {
  readonly sampleRate: number;
  /** Samples per channel, where the container gives exactly what `decode` will. */
  readonly sampleCount?: number;
  readonly warnings?: readonly Warning[];
  /** Gives the mean of the channels block by block, so that a long recording is never whole in memory. */
  decode(take: TakeBlock): Promise<void>;
  close?(): Promise<void>;
}

/** Some seconds of audio, in any of the codecs. */
const FRAMES_PER_BLOCK = 250;

export function* inBlocks<Frame>(frames: readonly Frame[]): Generator<Frame[]> {
  for (let first = 0; first < frames.length; first += FRAMES_PER_BLOCK) {
    yield frames.slice(first, first + FRAMES_PER_BLOCK);
  }
}

/** What a reader gives for a variant of its format that only ffmpeg decodes. */
export type NeedsFfmpeg = {
  readonly demuxer: string;
  readonly name: string;
  /** The bytes to decode in place of the file's own. */
  readonly mended?: Uint8Array;
  readonly warnings?: readonly Warning[];
};

export function mixDown(channels: readonly Float32Array[]): Float32Array {
  const [first = new Float32Array(0), ...others] = channels;
  if (others.length === 0) return first;
  const mixed = Float32Array.from(first);
  for (const channel of others) for (let i = 0; i < mixed.length; i++) mixed[i]! += channel[i]!;
  for (let i = 0; i < mixed.length; i++) mixed[i]! /= channels.length;
  return mixed;
}

export const textAt = (bytes: Buffer, offset: number, length: number) =>
  bytes.toString("latin1", offset, offset + length);

/** The size of the ID3v2 tag at `offset`, or 0 if there is none. */
export function id3Length(bytes: Buffer, offset: number): number {
  if (textAt(bytes, offset, 3) !== "ID3" || offset + 10 > bytes.length) return 0;
  const body = bytes.subarray(offset + 6, offset + 10).reduce((size, byte) => size * 128 + (byte & 127), 0);
  return body + (bytes[offset + 5]! & 0x10 ? 20 : 10);
}

/** An unreflected CRC that starts from zero, as FLAC and Ogg use. */
export function crcOf(bits: number, polynomial: number): (bytes: Uint8Array, start?: number) => number {
  // Kept in the top bits of 32, so that one routine serves every width.
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ (polynomial << (32 - bits)) : crc << 1;
    return crc;
  });
  return (bytes, start = 0) => {
    let crc = start << (32 - bits);
    for (let i = 0; i < bytes.length; i++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[i]!]!;
    return crc >>> (32 - bits);
  };
}
