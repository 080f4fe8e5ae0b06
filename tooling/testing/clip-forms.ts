import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import type { AudioLike } from "@openstbench/core";

/** One audio file in each form that a caller may give, other than its path. */
export function formsOf(path: string): [name: string, clip: AudioLike][] {
  const bytes = Uint8Array.from(readFileSync(path));
  // A part of a larger buffer, made in another realm as Jest's sandbox would.
  const padded: Uint8Array = runInNewContext(`new Uint8Array(${bytes.length + 8})`);
  padded.set(bytes, 3);
  const foreign = padded.subarray(3, 3 + bytes.length);
  return [
    ["a Uint8Array", bytes],
    ["an ArrayBuffer", bytes.buffer],
    ["a Blob", new Blob([bytes])],
    ["a File", new File([bytes], "upload.bin")],
    ["a file URL", pathToFileURL(path)],
    ["a file URL's href", pathToFileURL(path).href],
    ["another realm's Uint8Array", foreign],
    ["another realm's ArrayBuffer", foreign.slice().buffer],
  ];
}

/** Values that are refused, each with its skip code and a part of its remedy. The URL is never opened. */
export const NOT_CLIPS: [name: string, value: AudioLike, skipped: string, remedy: string][] = [
  ["a web URL", new URL("https://example.invalid/a.wav"), "unreadable-audio", "Download the clip"],
  ["samples with no rate", new Float32Array(8) as never, "undecodable-audio", "{ samples: Float32Array, sampleRate }"],
  ["a number", 7 as never, "undecodable-audio", "Give a path"],
  ["null", null as never, "undecodable-audio", "Give a path"],
  [
    "a Blob that cannot be read",
    { size: 1, arrayBuffer: () => Promise.reject(new Error("its file has changed")) },
    "unreadable-audio",
    "its file has changed",
  ],
];
