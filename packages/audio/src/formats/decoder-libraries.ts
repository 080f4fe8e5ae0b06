/**
 * The libraries that decode compressed audio. Turbopack fails the build on a worker inside them, so where Next.js
 * bundles this file, which is when it replaces NEXT_RUNTIME, they are left for Node to find. The plain imports stay for
 * other bundlers, and for the tracing of a server's files.
 */
import { loadPart } from "@openstbench/core/internal";

/** They share their base, so they go by one name. */
const loading =
  <Library>(load: () => Promise<Library>) =>
  () =>
    loadPart("the decoder of compressed audio", load);

export const loadFlac = loading(() =>
  process.env.NEXT_RUNTIME
    ? import(/* turbopackIgnore: true */ "@wasm-audio-decoders/flac")
    : import("@wasm-audio-decoders/flac"),
);

export const loadMp3 = loading(() =>
  process.env.NEXT_RUNTIME ? import(/* turbopackIgnore: true */ "mpg123-decoder") : import("mpg123-decoder"),
);

export const loadOpus = loading(() =>
  process.env.NEXT_RUNTIME ? import(/* turbopackIgnore: true */ "opus-decoder") : import("opus-decoder"),
);

export const loadVorbis = loading(() =>
  process.env.NEXT_RUNTIME
    ? import(/* turbopackIgnore: true */ "@wasm-audio-decoders/ogg-vorbis")
    : import("@wasm-audio-decoders/ogg-vorbis"),
);
