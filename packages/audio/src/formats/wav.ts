import { cutOff, damaged } from "../faults.ts";
import type { ByteSource } from "../source.ts";
import { type AudioStream, type NeedsFfmpeg, type TakeBlock, textAt } from "./stream.ts";
import { audioSizeOf, type DataChunk } from "./wav-length.ts";

type ReadSample = (view: DataView, offset: number, littleEndian: boolean) => number;
type Format = { tag: number; channels: number; sampleRate: number; bytesPerSecond: number; frameBytes: number };

const EXTENSIBLE = 0xfffe;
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

const readerOf = ({ tag, frameBytes, channels }: Format) => SAMPLE_READERS[`${tag}:${frameBytes / channels}`];

const viewOf = (bytes: Buffer) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** RIFF, its big-endian twin RIFX, and RF64 and BW64, which keep sizes past 4 GB in a `ds64` chunk. */
export function openWav(source: ByteSource): AudioStream | NeedsFfmpeg {
  const littleEndian = textAt(source.read(0, 4), 0, 4) !== "RIFX";
  const { format, data, ds64At } = findChunks(source, littleEndian);
  const { tag, channels, sampleRate, frameBytes } = format;
  if (channels === 0 || frameBytes === 0) throw damaged("its WAV header gives no channels");
  const sampleBytes = frameBytes / channels;
  const { size, warnings } = audioSizeOf(source, data);
  const readSample = readerOf(format);
  if (!readSample) {
    const mended = size === data.declared ? undefined : withSizes(source, data, size, ds64At);
    return { demuxer: "wav", name: `WAV of format ${tag}`, mended, warnings };
  }
  const sampleCount = Math.floor(size / frameBytes);

  async function decode(take: TakeBlock): Promise<void> {
    for (let first = 0; first < sampleCount; first += FRAMES_PER_READ) {
      const count = Math.min(FRAMES_PER_READ, sampleCount - first);
      const samples = new Float32Array(count);
      const view = viewOf(source.read(data.start + first * frameBytes, count * frameBytes));
      for (let frame = 0, at = 0; frame < count; frame++) {
        let sum = 0;
        for (let channel = 0; channel < channels; channel++, at += sampleBytes)
          sum += readSample!(view, at, littleEndian);
        samples[frame] = sum / channels;
      }
      await take(samples);
    }
  }
  return { sampleRate, sampleCount, warnings, decode };
}

function findChunks(source: ByteSource, littleEndian: boolean): { format: Format; data: DataChunk; ds64At?: number } {
  let riffEnd = 8 + viewOf(source.read(4, 4)).getUint32(0, littleEndian);
  let format: Format | undefined;
  let longSize: number | undefined;
  let ds64At: number | undefined;
  for (let offset = 12; offset + 8 <= source.size; ) {
    const header = source.read(offset, 8);
    const id = textAt(header, 0, 4);
    const size = viewOf(header).getUint32(4, littleEndian);
    const start = offset + 8;
    if (id === "data") {
      if (!format) throw damaged("its WAV header has no format chunk");
      const { bytesPerSecond } = format;
      const frameBytes = readerOf(format) ? format.frameBytes : 1;
      const sizes = { declared: longSize ?? size, isLong: longSize !== undefined, riffEnd };
      return { format, data: { start, ...sizes, frameBytes, bytesPerSecond, littleEndian }, ds64At };
    }
    if (start + size > source.size) throw cutOff();
    if (!/^[ -~]{4}$/.test(id)) throw damaged("its WAV header holds junk");
    if (id === "fmt ") format = readFormat(viewOf(source.read(start, Math.min(size, 40))), littleEndian);
    if (id === "ds64") {
      ds64At = start;
      riffEnd = 8 + Number(source.read(start, 8).readBigUInt64LE());
      longSize = Number(source.read(start + 8, 8).readBigUInt64LE());
    }
    offset = start + size + (size % 2);
  }
  throw cutOff();
}

/** The file with its real sizes in the header, since ffmpeg stops at a size too small and fails on one too large. */
function withSizes(source: ByteSource, { start, littleEndian }: DataChunk, size: number, ds64At?: number): Buffer {
  const bytes = Buffer.concat([source.read(0, start), source.read(start, size)]);
  const view = viewOf(bytes);
  if (ds64At === undefined) {
    view.setUint32(4, bytes.length - 8, littleEndian);
    view.setUint32(start - 4, size, littleEndian);
  } else {
    view.setBigUint64(ds64At, BigInt(bytes.length - 8), true);
    view.setBigUint64(ds64At + 8, BigInt(size), true);
    view.setBigUint64(ds64At + 16, 0n, true); // The number of samples, which is unknown.
  }
  return bytes;
}

function readFormat(view: DataView, littleEndian: boolean): Format {
  const tag = view.getUint16(0, littleEndian);
  const channels = view.getUint16(2, littleEndian);
  const format = {
    tag: tag === EXTENSIBLE ? view.getUint16(24, littleEndian) : tag,
    channels,
    sampleRate: view.getUint32(4, littleEndian),
    bytesPerSecond: view.getUint32(8, littleEndian),
    frameBytes: view.getUint16(12, littleEndian),
  };
  const packedBytes = channels * Math.ceil(view.getUint16(14, littleEndian) / 8);
  const isLinear = format.tag === 1 || format.tag === 3;
  if (isLinear && format.frameBytes !== packedBytes) throw damaged("the sizes in its WAV header disagree");
  return format;
}
