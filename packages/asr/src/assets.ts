import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { loadPart } from "@openstbench/core/internal";

/**
 * Each path is written out: given a template, Turbopack quietly reads the first file that fits it. This module stays
 * directly in `src/`, so that the paths also hold in `dist/`.
 */
const PLACES = {
  "gpt2.tiktoken": () => new URL("../assets/gpt2.tiktoken.gz", import.meta.url),
  "multilingual.tiktoken": () => new URL("../assets/multilingual.tiktoken.gz", import.meta.url),
};

/** The text of a shipped vocabulary. */
export const readAsset = (name: keyof typeof PLACES): Promise<string> =>
  loadPart(`Whisper's ${name}`, async () => gunzipSync(await readFile(PLACES[name]())).toString("latin1"));

/** The FLAC file whose transcripts `models verify` knows. */
export const readKnownClip = (): Promise<Uint8Array> =>
  loadPart("Whisper's known clip", () => readFile(new URL("../assets/known-clip.flac", import.meta.url)));
