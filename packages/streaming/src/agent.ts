import { types } from "node:util";
import { InputError, type Waveform } from "@openstbench/core";

/** A piece of the source. `finished` marks the last, which may be shorter. */
export type AudioChunk = Waveform & { readonly finished: boolean };

/** Something that a system shows or says. A string is short for `{ text }`. */
export type AgentOutput =
  | string
  /** Whole words. A space is put between them and the text so far. */
  | { readonly text: string }
  /** Takes `erase` off the end of the text so far, then adds `append` with no separator. */
  | { readonly append: string; readonly erase?: string }
  /** The whole text so far, as in a vendor's interim results. What follows its first change counts as erased. */
  | { readonly replace: string }
  /** The next piece of speech, and what it says if the system knows. */
  | { readonly audio: Waveform; readonly transcript?: string }
  /** Likewise, for a transcript that comes as deltas: `append` is added to it with no separator. */
  | { readonly audio: Waveform; readonly append: string };

/** What an agent is told of the sample that it is being fed. */
export type AgentContext = {
  readonly id: string;
  readonly sampleRate: number;
  readonly sourceLang?: string;
  readonly targetLang?: string;
  /** Fires when the sample is over, for whatever reason: close sockets then. */
  readonly signal: AbortSignal;
  /** Adds to the time that `model-rtf` reports. */
  recordModelInferenceTime(seconds: number): void;
};

/**
 * A system as one function, called once per sample: audio chunks in, outputs out. The clock starts when the first chunk
 * is asked for, and an output's delay is the length of the chunks taken so far.
 */
export type StreamingAgent = (audio: AsyncIterable<AudioChunk>, context: AgentContext) => AsyncIterable<AgentOutput>;

/** Headerless 16-bit little-endian PCM, which most streaming services take. */
export function toPcm16(samples: Float32Array): Buffer {
  const bytes = Buffer.allocUnsafe(samples.length * 2);
  for (let i = 0; i < samples.length; i++) {
    bytes.writeInt16LE(Math.max(-32768, Math.min(32767, Math.round(samples[i]! * 32768))), i * 2);
  }
  return bytes;
}

/** The inverse of `toPcm16`, for the speech that such a service sends back. */
export function fromPcm16(bytes: Uint8Array): Float32Array {
  if (!types.isUint8Array(bytes)) {
    const remedy = "Wrap an ArrayBuffer, or the buffer of an Int16Array, in Buffer.from().";
    throw new InputError({ problem: "16-bit PCM must be a Buffer or a Uint8Array", remedy });
  }
  if (bytes.length % 2 !== 0) {
    const remedy = "Keep the last byte for the next call.";
    throw new InputError({ problem: "16-bit PCM must be an even number of bytes", remedy });
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const samples = new Float32Array(bytes.length / 2);
  for (let i = 0; i < samples.length; i++) samples[i] = view.getInt16(i * 2, true) / 32768;
  return samples;
}

export const toBase64 = ({ buffer, byteOffset, byteLength }: Float32Array): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString("base64");

/** Copies the bytes, since a pooled buffer need not be aligned. */
export const fromBase64 = (text: string): Float32Array =>
  new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);
