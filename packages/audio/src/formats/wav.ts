import { cutOff, damaged } from "../faults.ts";
import type { ByteSource } from "../source.ts";
import { type AudioStream, type NeedsFfmpeg, textAt } from "./stream.ts";

type ReadSample = (view: DataView, offset: number, littleEndian: boolean) => number;
type Format = { tag: number; channels: number; sampleRate: number; frameBytes: number };

const EXTENSIBLE = 0xfffe;
/** A program that writes to a pipe cannot go back to fill in the size, and leaves one near 2^31 or 2^32. */
const STREAMED_SIZE = 0x7ff00000;
const LONGEST_PADDING = 4096;
const FRAMES_PER_READ = 2 ** 18;

/** By format tag and bytes per sample: integers, floats, then G.711's A-law and mu-law. */
const SAMPLE_READERS: Record<string, ReadSample> = {
  "1:1": (view, at) => (view.getUint8(at) - 128) / 2 ** 7,
  "1:2": (view, at, little) => view.getInt16(at, little) / 2 ** 15,
  "1:3": (view, at, little) =>
    (view.getInt16(little ? at + 1 : at, little) * 256 + view.getUint8(little ? at : at + 2)) / 2 ** 23,
  "1:4": (view, at, little) => view.getInt32(at, little) / 2 ** 31,
  "3:4": (view, at, little) => view.getFloat32(at, little),
  "3:8": (view, at, little) => view.getFloat64(at, little),
  "6:1": (view, at) => {
    const code = view.getUint8(at) ^ 0x55;
    const [exponent, step] = [(code >> 4) & 7, (code & 15) * 16 + 8];
    return ((code & 128 ? 1 : -1) * (exponent === 0 ? step : (step + 256) << (exponent - 1))) / 2 ** 15;
  },
  "7:1": (view, at) => {
    const code = ~view.getUint8(at);
    return ((code & 128 ? -1 : 1) * ((((code & 15) * 8 + 132) << ((code >> 4) & 7)) - 132)) / 2 ** 15;
  },
};

const viewOf = (bytes: Buffer) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** RIFF, its big-endian twin RIFX, and RF64 and BW64, which keep sizes past 4 GB in a `ds64` chunk. */
export function openWav(source: ByteSource): AudioStream | NeedsFfmpeg {
  const littleEndian = textAt(source.read(0, 4), 0, 4) !== "RIFX";
  const { format, start, size } = findChunks(source, littleEndian);
  const { tag, channels, sampleRate, frameBytes } = format;
  if (channels === 0 || frameBytes === 0) throw damaged("its WAV header gives no channels");
  const sampleBytes = frameBytes / channels;
  const readSample = SAMPLE_READERS[`${tag}:${sampleBytes}`];
  if (!readSample) return { demuxer: "wav", name: `WAV of format ${tag}` };
  const sampleCount = Math.floor(size / frameBytes);

  async function decode(): Promise<Float32Array> {
    const samples = new Float32Array(sampleCount);
    for (let first = 0; first < sampleCount; first += FRAMES_PER_READ) {
      const count = Math.min(FRAMES_PER_READ, sampleCount - first);
      const view = viewOf(source.read(start + first * frameBytes, count * frameBytes));
      for (let frame = 0, at = 0; frame < count; frame++) {
        let sum = 0;
        for (let channel = 0; channel < channels; channel++, at += sampleBytes)
          sum += readSample!(view, at, littleEndian);
        samples[first + frame] = sum / channels;
      }
    }
    return samples;
  }
  return { sampleRate, sampleCount, decode };
}

function findChunks(source: ByteSource, littleEndian: boolean): { format: Format; start: number; size: number } {
  const riffEnd = 8 + viewOf(source.read(4, 4)).getUint32(0, littleEndian);
  let format: Format | undefined;
  let longSize: number | undefined;
  for (let offset = 12; offset + 8 <= source.size; ) {
    const header = source.read(offset, 8);
    const id = textAt(header, 0, 4);
    const size = viewOf(header).getUint32(4, littleEndian);
    const start = offset + 8;
    if (id === "data") {
      if (!format) throw damaged("its WAV header has no format chunk");
      const declared = longSize ?? size;
      const available = source.size - start;
      const neverFilledIn = declared === 0 && (riffEnd <= start || riffEnd >= STREAMED_SIZE);
      const streamed = neverFilledIn || (longSize === undefined && size >= STREAMED_SIZE && size > available);
      if (!streamed && declared > available) throw cutOff();
      if (!streamed) checkNoAudioFollows(source, start + declared);
      return { format, start, size: streamed ? available : declared };
    }
    if (start + size > source.size) throw cutOff();
    if (!/^[ -~]{4}$/.test(id)) throw damaged("its WAV header holds junk");
    if (id === "fmt ") format = readFormat(viewOf(source.read(start, Math.min(size, 40))), littleEndian);
    if (id === "ds64") longSize = Number(source.read(start + 8, 8).readBigUInt64LE());
    offset = start + size + (size % 2);
  }
  throw cutOff();
}

/** A program that appends to a WAV file leaves a header that covers only the first piece. */
function checkNoAudioFollows(source: ByteSource, dataEnd: number): void {
  const next = textAt(source.read(dataEnd, 5), 0, 5).replace(/^\0/, ""); // A chunk of odd size is padded.
  if (next.startsWith("RIFF")) throw damaged("it is several WAV files joined end to end");
  const rest = source.size - dataEnd;
  const isMetadata = /^([ -~]{4}|ID3|TAG)/.test(next);
  if (!isMetadata && rest > LONGEST_PADDING) throw damaged(`its WAV header leaves out the last ${rest} bytes`);
}

function readFormat(view: DataView, littleEndian: boolean): Format {
  const tag = view.getUint16(0, littleEndian);
  const channels = view.getUint16(2, littleEndian);
  const format = {
    tag: tag === EXTENSIBLE ? view.getUint16(24, littleEndian) : tag,
    channels,
    sampleRate: view.getUint32(4, littleEndian),
    frameBytes: view.getUint16(12, littleEndian),
  };
  const packedBytes = channels * Math.ceil(view.getUint16(14, littleEndian) / 8);
  const isLinear = format.tag === 1 || format.tag === 3;
  if (isLinear && format.frameBytes !== packedBytes) throw damaged("the sizes in its WAV header disagree");
  return format;
}
