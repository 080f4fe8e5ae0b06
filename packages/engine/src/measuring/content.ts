import { createHash, randomUUID } from "node:crypto";
import { open } from "node:fs/promises";
import type { AudioInput, Sample, SampleField } from "@openstbench/core";

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

async function fileDigest(path: string): Promise<string> {
  const file = await open(path);
  try {
    if (!(await file.stat()).isFile()) throw new Error(`${path} is not a regular file`);
    const hash = createHash("sha256");
    for await (const chunk of file.createReadStream({ autoClose: false })) hash.update(chunk);
    return hash.digest("hex");
  } finally {
    await file.close();
  }
}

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
    const digest = this.#files.get(audio) ?? (await fileDigest(audio).catch(() => randomUUID()));
    this.#files.set(audio, digest);
    return digest;
  }
}
