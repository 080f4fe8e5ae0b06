import { cutOff, damaged } from "../faults.ts";
import type { ByteSource } from "../source.ts";
import { loadFlac } from "./decoder-libraries.ts";
import { type AudioStream, crcOf, inBlocks, type TakeBlock, textAt } from "./stream.ts";
import { decodeStrictly, withDecoder } from "./wasm-decoder.ts";

/** The samples that a frame holds, by their place in the clip. */
type Span = { readonly first: number; readonly end: number };

const crc8 = crcOf(8, 0x07);
const crc16 = crcOf(16, 0x8005);
const STREAM_INFO_END = 42;
const ID3V1_BYTES = 128;

/** RFC 9639. `start` is where the `fLaC` mark lies. */
export function openFlac(source: ByteSource, start: number): AudioStream {
  const header = source.read(start, STREAM_INFO_END);
  if (header.length < STREAM_INFO_END) throw cutOff();
  const blockSize = header.readUInt16BE(10);
  const sampleRate = header.readUIntBE(18, 3) >> 4;
  const channels = ((header[20]! >> 1) & 7) + 1;
  const bits = ((header.readUInt16BE(20) >> 4) & 31) + 1;
  // Zero if the encoder wrote to a pipe.
  const declared = header.readUIntBE(21, 5) % 2 ** 36;

  const framesStart = endOfMetadata(source, start);
  const framesEnd = source.size - (endsWithTag(source) ? ID3V1_BYTES : 0);
  // The header of a cut file still gives the full length, so the last frame has to confirm it.
  const tailStart = Math.max(framesStart, framesEnd - Math.ceil(blockSize * channels * (bits / 8 + 1)) - 64);
  const first = spanAt(source.read(framesStart, 32), 0, blockSize);
  const last = lastSpan(source.read(tailStart, framesEnd - tailStart), blockSize);
  const sampleCount = first && last ? last.end - first.first : 0;
  if (sampleCount < declared || (sampleCount <= 0 && framesStart !== framesEnd)) throw cutOff();

  async function decode(take: TakeBlock): Promise<void> {
    const frames = splitFrames(source.read(framesStart, framesEnd - framesStart), blockSize);
    const { FLACDecoder } = await loadFlac();
    await withDecoder(new FLACDecoder(), async (decoder) => {
      for (const block of inBlocks(frames)) {
        const samples = await decodeStrictly(async () => {
          const decoded = await decoder.decodeFrames(block);
          for (const channel of decoded.channelData) rescale(channel, bits);
          return decoded;
        });
        await take(samples);
      }
    });
  }
  return { sampleRate, sampleCount, decode };
}

function endOfMetadata(source: ByteSource, start: number): number {
  for (let offset = start + 4; offset + 4 <= source.size; ) {
    const block = source.read(offset, 4);
    offset += 4 + block.readUIntBE(1, 3);
    if (block[0]! & 128 && offset <= source.size) return offset;
  }
  throw cutOff();
}

const endsWithTag = (source: ByteSource) =>
  source.size > ID3V1_BYTES && textAt(source.read(source.size - ID3V1_BYTES, 3), 0, 3) === "TAG";

/** The decoder divides by 32767 where libsndfile and ffmpeg divide by 32768. */
function rescale(channel: Float32Array, bits: number): void {
  const scale = 2 ** (bits - 1);
  for (let i = 0; i < channel.length; i++) channel[i] = Math.round(channel[i]! * (scale - 1)) / scale;
}

/** Of the frame that ends the file, if a whole frame does. */
function lastSpan(tail: Buffer, blockSize: number): Span | undefined {
  for (let at = tail.length - 1; at >= 0; at--) {
    const span = spanAt(tail, at, blockSize);
    if (span && crc16(tail.subarray(at)) === 0) return span;
  }
  return undefined;
}

/**
 * A frame does not state its length: it ends where its checksum holds and the next samples' header starts. The
 * decoder's own splitter loses the very short frames of digital silence.
 */
function splitFrames(bytes: Buffer, blockSize: number): Buffer[] {
  const frames: Buffer[] = [];
  let start = 0;
  let next = spanAt(bytes, 0, blockSize)?.end;
  for (let at = bytes.indexOf(0xff, 1); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const span = spanAt(bytes, at, blockSize);
    if (!span || span.first !== next || crc16(bytes.subarray(start, at)) !== 0) continue;
    frames.push(bytes.subarray(start, at));
    [start, next] = [at, span.end];
  }
  const last = bytes.subarray(start);
  if (crc16(last) !== 0) throw damaged(`FLAC frame ${frames.length + 1} fails its checksum`);
  return [...frames, last];
}

/** Reads the frame header at `at`, if one is there. */
function spanAt(bytes: Buffer, at: number, blockSize: number): Span | undefined {
  if (bytes[at] !== 0xff || at + 8 > bytes.length || (bytes[at + 1]! & 0xfe) !== 0xf8) return undefined;
  const frame = bytes.subarray(at);
  // The position is coded like a UTF-8 character: its leading ones count its bytes.
  const leadingOnes = Math.clz32(~frame[4]! << 24);
  const afterPosition = 4 + Math.max(1, leadingOnes);
  const position = frame
    .subarray(5, afterPosition)
    .reduce((value, byte) => value * 64 + (byte & 63), frame[4]! & (127 >> leadingOnes));
  const [sizeCode, rateCode] = [frame[2]! >> 4, frame[2]! & 15];
  const sizeBytes = sizeCode === 6 ? 1 : sizeCode === 7 ? 2 : 0;
  const rateBytes = rateCode === 12 ? 1 : rateCode > 12 ? 2 : 0;
  const headerBytes = afterPosition + sizeBytes + rateBytes + 1;
  if (headerBytes > frame.length || crc8(frame.subarray(0, headerBytes)) !== 0) return undefined;

  const commonSize = sizeCode === 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode;
  const countsSamples = (frame[1]! & 1) === 1;
  const first = countsSamples ? position : position * blockSize;
  return { first, end: first + (sizeBytes ? frame.readUIntBE(afterPosition, sizeBytes) + 1 : commonSize) };
}
