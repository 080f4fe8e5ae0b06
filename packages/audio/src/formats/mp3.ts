import { cutOff, damaged } from "../faults.ts";
import { loadMp3 } from "./decoder-libraries.ts";
import { type AudioStream, id3Length, inBlocks, type TakeBlock, textAt } from "./stream.ts";
import { decodeStrictly, withDecoder } from "./wasm-decoder.ts";

type Frame = { bytes: number; samples: number; sampleRate: number; sideInfoBytes: number };

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44100, 48000, 32000];
/** Samples by which a layer III decoder's output lags. */
const DECODER_DELAY = 529;
const HEADER_BYTES = 4;

/** The layer III frame that starts at `offset`, if one does. */
export function mp3FrameAt(bytes: Buffer, offset: number): Frame | undefined {
  if (offset + HEADER_BYTES > bytes.length) return undefined;
  const header = bytes.readUInt32BE(offset);
  const version = (header >> 19) & 3;
  if (header >>> 21 !== 0x7ff || version === 1 || ((header >> 17) & 3) !== 1) return undefined;
  const isMpeg1 = version === 3;
  const kbps = (isMpeg1 ? MPEG1_KBPS : MPEG2_KBPS)[(header >> 12) & 15];
  const baseRate = MPEG1_RATES[(header >> 10) & 3];
  if (!kbps || !baseRate) return undefined;
  const sampleRate = baseRate / (isMpeg1 ? 1 : version === 2 ? 2 : 4);
  const samples = isMpeg1 ? 1152 : 576;
  const isMono = ((header >> 6) & 3) === 3;
  return {
    bytes: Math.floor((samples * kbps * 125) / sampleRate) + ((header >> 9) & 1),
    samples,
    sampleRate,
    sideInfoBytes: isMpeg1 ? (isMono ? 17 : 32) : isMono ? 9 : 17,
  };
}

/** Walks every frame, because the decoder takes a cut or damaged file without a word. */
export function openMp3(bytes: Buffer): AudioStream {
  const { first, frames } = splitFrames(bytes);
  const info = readInfoFrame(frames[0]!, first);
  const audioFrames = frames.length - (info ? 1 : 0);
  if (info?.frames !== undefined && audioFrames < info.frames) throw cutOff();

  // With more frames than it declares the file is several joined together, and only decoding tells its length.
  const total = audioFrames * first.samples;
  const gapless = info?.frames === audioFrames ? info.gap : undefined;
  const trimmed = gapless && total - gapless.delay - Math.max(gapless.padding, DECODER_DELAY);

  async function decode(take: TakeBlock): Promise<void> {
    const { MPEGDecoder } = await loadMp3();
    await withDecoder(new MPEGDecoder(), async (decoder) => {
      for (const block of inBlocks(frames))
        await take(await decodeStrictly(() => decoder.decode(Buffer.concat(block))));
    });
  }
  return { sampleRate: first.sampleRate, sampleCount: trimmed && trimmed > 0 ? trimmed : undefined, decode };
}

function splitFrames(bytes: Buffer): { first: Frame; frames: Buffer[] } {
  const frames: Buffer[] = [];
  let first: Frame | undefined;
  for (let offset = 0; offset < bytes.length; ) {
    const frame = mp3FrameAt(bytes, offset);
    const length = frame?.bytes ?? fillerLength(bytes, offset);
    if (offset + length > bytes.length) throw cutOff();
    if (frame) {
      first ??= frame;
      if (frame.sampleRate !== first.sampleRate) throw damaged("its sample rate changes part-way");
      frames.push(bytes.subarray(offset, offset + length));
    }
    offset += length;
  }
  if (!first) throw damaged("it holds no MP3 frame");
  return { first, frames };
}

/** The length of the tag or padding at `offset`. */
function fillerLength(bytes: Buffer, offset: number): number {
  if (bytes[offset] === 0) return 1;
  const text = textAt(bytes, offset, 11);
  if (text.startsWith("TAG")) return 128;
  if (text.startsWith("APETAGEX") || text === "LYRICSBEGIN") return bytes.length - offset;
  const tagLength = id3Length(bytes, offset);
  if (tagLength > 0) return tagLength;
  throw bytes.length - offset < HEADER_BYTES ? cutOff() : damaged(`byte ${offset} starts no MP3 frame`);
}

/** The silent first frame in which LAME and ffmpeg record the length and the samples that the encoder added. */
function readInfoFrame(bytes: Buffer, { sideInfoBytes }: Frame) {
  const start = HEADER_BYTES + sideInfoBytes;
  if (!["Xing", "Info"].includes(textAt(bytes, start, 4))) return undefined;
  const flags = bytes.readUInt32BE(start + 4);
  const frames = flags & 1 ? bytes.readUInt32BE(start + 8) : undefined;
  const encoder = start + 8 + [4, 4, 100, 4].reduce((sum, size, bit) => sum + ((flags >> bit) & 1) * size, 0);
  if (encoder + 24 > bytes.length || bytes[encoder] === 0) return { frames };
  const gap = bytes.readUIntBE(encoder + 21, 3);
  return { frames, gap: { delay: gap >> 12, padding: gap & 0xfff } };
}
