import type { Waveform } from "@openstbench/core";
import { fromPcm16 } from "@openstbench/streaming";
import { badOutput } from "@openstbench/streaming/internal";
import { NOT_THE_PROTOCOL } from "./message.ts";

/** Node would skip any other character, and give noise. */
const BASE64 = /^[\w+/-]*={0,2}$/;

/** Decodes one session's speech, whose messages may end in the middle of a sample. */
export class SpeechDecoder {
  #leftOver = Buffer.alloc(0);

  decode(base64: string, sampleRate: number): Waveform {
    if (!BASE64.test(base64)) throw badOutput("the service's speech is not base64", NOT_THE_PROTOCOL);
    const bytes = Buffer.concat([this.#leftOver, Buffer.from(base64, "base64")]);
    const whole = bytes.length - (bytes.length % 2);
    this.#leftOver = bytes.subarray(whole);
    return { samples: fromPcm16(bytes.subarray(0, whole)), sampleRate };
  }

  /** A byte too many at the end was lost or gained somewhere, and all that followed it is noise. */
  finish(): void {
    if (this.#leftOver.length > 0) throw badOutput("the service's speech has an odd number of bytes", NOT_THE_PROTOCOL);
  }
}
