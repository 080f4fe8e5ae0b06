import { randomUUID } from "node:crypto";
import type { AudioInput, Sample, SampleField } from "@openstbench/core";
import { hashFile, sha256 } from "@openstbench/core/internal/node";

/** Names samples by what they hold, never by id or path. Each file is read once. */
export class ContentKeys {
  readonly #files = new Map<string, string>();

  async keyOf(sample: Sample, fields: readonly SampleField[]): Promise<string> {
    const content: unknown[] = [];
    for (const field of fields) {
      const isAudio = field === "sourceAudio" || field === "targetAudio";
      content.push(field, isAudio ? await this.#audioDigest(sample[field]) : sample[field]);
    }
    return sha256(JSON.stringify(content));
  }

  async #audioDigest(audio: AudioInput | undefined): Promise<string | undefined> {
    if (audio === undefined) return undefined;
    if (audio instanceof Uint8Array) return sha256(audio);
    if (typeof audio !== "string") {
      const { buffer, byteOffset, byteLength } = Float32Array.from(audio.samples);
      return `${audio.sampleRate}:${sha256(new Uint8Array(buffer, byteOffset, byteLength))}`;
    }
    // An unreadable file matches nothing. The metric meets the same fault, and names it.
    const digest = this.#files.get(audio) ?? (await hashFile(audio).catch(() => randomUUID()));
    this.#files.set(audio, digest);
    return digest;
  }
}
