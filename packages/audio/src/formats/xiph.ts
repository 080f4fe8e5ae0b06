// The Opus and Vorbis codecs, over packets from either container.

import { concatenated } from "@openstbench/core/internal";
import { damaged } from "../faults.ts";
import { loadOpus, loadVorbis } from "./decoder-libraries.ts";
import { type AudioStream, inBlocks, type TakeBlock, textAt } from "./stream.ts";
import { decodeStrictly, withDecoder } from "./wasm-decoder.ts";

/** How a container marks the encoder's padding: by the position of the last real sample, or by its duration. */
export type Ending = { readonly lastSample?: number; readonly paddingSeconds?: number };

const OPUS_RATE = 48_000;

export const isOpusHeader = (packet: Buffer) => textAt(packet, 0, 8) === "OpusHead";
export const isVorbisHeader = (packet: Buffer) => textAt(packet, 0, 7) === "\x01vorbis";

function keptSamples(decoded: number, sampleRate: number, { lastSample, paddingSeconds = 0 }: Ending): number {
  return Math.max(0, Math.min(decoded - Math.round(paddingSeconds * sampleRate), lastSample ?? decoded));
}

/** From the table-of-contents byte (RFC 6716, section 3.1). */
function opusPacketSamples(packet: Buffer): number {
  const toc = packet.readUInt8(0);
  const mode = toc >> 3;
  const frameSamples =
    mode < 12 ? [480, 960, 1920, 2880][mode % 4]! : mode < 16 ? 480 << (mode % 2) : 120 << (mode % 4);
  return frameSamples * ([1, 2, 2][toc & 3] ?? packet.readUInt8(1) & 63);
}

/** RFC 7845. Opus has no rate of its own, and is decoded at 48 kHz as ffmpeg does. */
export function openOpus(header: Buffer, packets: readonly Buffer[], ending: Ending): AudioStream {
  const channels = header.readUInt8(9);
  const preSkip = header.readUInt16LE(10);
  const gain = 10 ** (header.readInt16LE(16) / (20 * 256));
  const mapping = header.readUInt8(18) !== 0 && {
    streamCount: header.readUInt8(19),
    coupledStreamCount: header.readUInt8(20),
    channelMappingTable: [...header.subarray(21, 21 + channels)],
  };
  if (channels === 0 || (channels > 2 && !mapping)) throw damaged(`its Opus header gives ${channels} channels`);
  const coded = packets.reduce((sum, packet) => sum + opusPacketSamples(packet), 0);
  const end = keptSamples(coded, OPUS_RATE, ending);

  async function decode(take: TakeBlock): Promise<void> {
    const { OpusDecoder } = await loadOpus();
    let decoded = 0;
    await withDecoder(new OpusDecoder({ channels, ...mapping }), async (decoder) => {
      for (const block of inBlocks(packets)) {
        const samples = await decodeStrictly(() => decoder.decodeFrames(block));
        const kept = samples.subarray(Math.max(0, preSkip - decoded), Math.max(0, end - decoded));
        decoded += samples.length;
        await take(gain === 1 ? kept : kept.map((sample) => sample * gain));
      }
    });
    if (decoded !== coded) throw damaged(`${decoded} of its ${coded} samples are intact`);
  }
  return { sampleRate: OPUS_RATE, sampleCount: Math.max(0, end - preSkip), decode };
}

/** `packets` start with the three headers: identification, comments and setup. */
export function openVorbis(packets: readonly Buffer[], ending: Ending): AudioStream {
  const [identification, , vorbisSetup] = packets;
  if (!identification || !vorbisSetup) throw damaged("its Vorbis headers are incomplete");
  const sampleRate = identification.readUInt32LE(12);

  async function decode(take: TakeBlock): Promise<void> {
    const { OggVorbisDecoder } = await loadVorbis();
    await withDecoder(new OggVorbisDecoder(), async (decoder) => {
      // What may turn out to be padding is held back until more follows it.
      let [given, held]: [number, Float32Array] = [0, new Float32Array(0)];
      for (const block of inBlocks(packets.slice(3))) {
        // The decoder takes packets only in the shape of parsed Ogg pages, of which it reads these fields.
        const codecFrames = block.map((data) => ({ data, header: { vorbisSetup } }));
        const pages = [{ data: identification, codecFrames }] as unknown as Parameters<
          typeof decoder.decodeOggPages
        >[0];
        const samples = concatenated([held, await decodeStrictly(() => decoder.decodeOggPages(pages))]);
        const count = keptSamples(given + samples.length, sampleRate, ending) - given;
        [given, held] = [
          given + count,
          given + count === ending.lastSample ? held.subarray(0, 0) : samples.subarray(count),
        ];
        await take(samples.subarray(0, count));
      }
    });
  }
  return { sampleRate, decode };
}
