// The Opus and Vorbis codecs, over packets from either container.
import { concatenated } from "@openstbench/core/internal";
import { damaged } from "../faults.ts";
import { type AudioStream, textAt } from "./stream.ts";
import { decodeStrictly, withDecoder } from "./wasm-decoder.ts";

/** How a container marks the encoder's padding: by the position of the last real sample, or by its duration. */
export type Ending = { readonly lastSample?: number; readonly paddingSeconds?: number };

const OPUS_RATE = 48_000;
const PACKETS_PER_CALL = 1000;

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

  async function decode(): Promise<Float32Array> {
    const { OpusDecoder } = await import("opus-decoder");
    const samples = await withDecoder(new OpusDecoder({ channels, ...mapping }), (decoder) =>
      decodeStrictly(() => decoder.decodeFrames([...packets])),
    );
    if (samples.length !== coded) throw damaged(`${samples.length} of its ${coded} samples are intact`);
    const kept = samples.subarray(preSkip, end);
    return gain === 1 ? kept : kept.map((sample) => sample * gain);
  }
  return { sampleRate: OPUS_RATE, sampleCount: Math.max(0, end - preSkip), decode };
}

/** `packets` start with the three headers: identification, comments and setup. */
export function openVorbis(packets: readonly Buffer[], ending: Ending): AudioStream {
  const [identification, , vorbisSetup] = packets;
  if (!identification || !vorbisSetup) throw damaged("its Vorbis headers are incomplete");
  const sampleRate = identification.readUInt32LE(12);

  async function decode(maxSamples: number): Promise<Float32Array> {
    const { OggVorbisDecoder } = await import("@wasm-audio-decoders/ogg-vorbis");
    const pieces: Float32Array[] = [];
    await withDecoder(new OggVorbisDecoder(), async (decoder) => {
      for (let first = 3, length = 0; first < packets.length && length <= maxSamples; first += PACKETS_PER_CALL) {
        // The decoder takes packets only in the shape of parsed Ogg pages, of which it reads these fields.
        const codecFrames = packets
          .slice(first, first + PACKETS_PER_CALL)
          .map((data) => ({ data, header: { vorbisSetup } }));
        const pages = [{ data: identification, codecFrames }] as unknown as Parameters<
          typeof decoder.decodeOggPages
        >[0];
        pieces.push(await decodeStrictly(() => decoder.decodeOggPages(pages)));
        length += pieces.at(-1)!.length;
      }
    });
    const samples = concatenated(pieces);
    return samples.length > maxSamples ? samples : samples.subarray(0, keptSamples(samples.length, sampleRate, ending));
  }
  return { sampleRate, decode };
}
