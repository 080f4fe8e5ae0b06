import type { Waveform } from "@openstbench/core";
import { checkOptions, oneOf } from "@openstbench/core/internal";
import { checkSampleRate } from "./faults.ts";

/** How `encodeWav` stores each sample. */
export type WavOptions = {
  /** `int16`, the default, clips to [-1, 1); `float32` keeps every sample as it is. */
  readonly encoding?: "int16" | "float32";
};

const HEADER_BYTES = 44;

/** The bytes of a mono WAV file. */
export function encodeWav({ samples, sampleRate }: Waveform, options: WavOptions = {}): Uint8Array {
  checkOptions("encodeWav", options, { encoding: oneOf(["int16", "float32"]) });
  checkSampleRate(sampleRate);
  const isFloat = options.encoding === "float32";
  const sampleBytes = isFloat ? 4 : 2;
  const wav = Buffer.alloc(HEADER_BYTES + samples.length * sampleBytes);
  wav.write("RIFF");
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.write("WAVEfmt ", 8);
  wav.writeUInt32LE(16, 16); // size of the format chunk
  wav.writeUInt16LE(isFloat ? 3 : 1, 20); // format tag
  wav.writeUInt16LE(1, 22); // channels
  wav.writeUInt32LE(sampleRate, 24);
  wav.writeUInt32LE(sampleRate * sampleBytes, 28);
  wav.writeUInt16LE(sampleBytes, 32);
  wav.writeUInt16LE(sampleBytes * 8, 34);
  wav.write("data", 36);
  wav.writeUInt32LE(wav.length - HEADER_BYTES, 40);

  const data = new DataView(wav.buffer, wav.byteOffset + HEADER_BYTES);
  for (let i = 0; i < samples.length; i++) {
    if (isFloat) data.setFloat32(4 * i, samples[i]!, true);
    else data.setInt16(2 * i, Math.max(-32768, Math.min(32767, Math.round(samples[i]! * 32768))), true);
  }
  return wav;
}
