import { randomUUID } from "node:crypto";
import type { AudioInput, Sample, SampleField } from "@openstbench/core";
import { FIELDS } from "@openstbench/core/internal";
import { hashFile, sha256 } from "@openstbench/core/internal/node";

/** Names samples by what they hold, never by id or path. Each file is read once. */
export class ContentKeys {
  readonly #files = new Map<string, string>();

  async keyOf(sample: Sample, fields: readonly SampleField[]): Promise<string> {
    const content: unknown[] = [];
    for (const field of fields) {
      const value = sample[field];
      content.push(field, FIELDS[field].kind === "clip" ? await this.#audioDigest(value as AudioInput) : value);
    }
    return sha256(JSON.stringify(content));
  }

  async #audioDigest(audio: AudioInput | undefined): Promise<string | undefined> {
    if (audio === undefined) return undefined;
    if (audio instanceof Uint8Array) return sha256(audio);
    if (typeof audio !== "string") return `${audio.sampleRate}:${sha256(Float32Array.from(audio.samples))}`;
    // An unreadable file gets a random key, so that it is never found in the cache and the metric reports the fault.
    const digest = this.#files.get(audio) ?? (await hashFile(audio).catch(() => randomUUID()));
    this.#files.set(audio, digest);
    return digest;
  }
}
