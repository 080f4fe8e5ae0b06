import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { basename, isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { AudioTally, Clip } from "./page-types.ts";

const HEADER_BYTES = 12;

/** By the first bytes, in hexadecimal. */
const MEDIA_TYPES: readonly (readonly [RegExp, string])[] = [
  [/^(52494646|52463634).{8}57415645/, "audio/wav"], // RIFF or RF64, then WAVE
  [/^664c6143[08]0/, "audio/flac"], // fLaC, then the stream's description
  [/^4f67675300/, "audio/ogg"], // OggS, version 0
  [/^4944330[234]00/, "audio/mpeg"], // an ID3 tag
  [/^ff(e[2-5]|f[2-5a-d])[0-9a-e][0-9ab]/, "audio/mpeg"], // a frame of layer II or III; layer I looks like UTF-16 text
  [/^fff[0189]/, "audio/aac"],
  [/^0000.{4}66747970(4d34[45]|6d7034|69736f|646173)/, "audio/mp4"], // ftyp, then M4…, mp4…, iso… or das…
  [/^1a45dfa3/, "audio/webm"],
  [/^464f524d.{8}4149464[36]/, "audio/aiff"], // FORM, then AIFC or AIFF
];

/** A stored run may be somebody else's and name any file, so only what begins like audio gets into the page. */
function mediaTypeOf(path: string): string | undefined {
  const header = Buffer.alloc(HEADER_BYTES);
  const file = openSync(path, "r");
  try {
    const hex = header.toString("hex", 0, readSync(file, header));
    return MEDIA_TYPES.find(([pattern]) => pattern.test(hex))?.[1];
  } finally {
    closeSync(file);
  }
}

function linkTo(path: string, folder: string | undefined): string {
  const way = folder === undefined ? undefined : relative(folder, path);
  // On Windows there is no relative way to another drive.
  if (way === undefined || isAbsolute(way)) return pathToFileURL(path).href;
  return way.split(sep).map(encodeURIComponent).join("/");
}

/** A clip for each path. The earlier ones are embedded, as far as they fit. */
export function gatherClips(paths: readonly string[], budgetBytes: number, folder: string | undefined) {
  let leftBytes = budgetBytes;
  const tally = { clips: 0, linked: 0, neededBytes: 0 };
  function clipAt(path: string): Clip {
    const name = basename(path);
    try {
      const status = statSync(path);
      // Opening a pipe would wait for ever.
      const type = status.isFile() ? mediaTypeOf(path) : undefined;
      if (type === undefined) return { name, problem: "is not an audio file" };
      const base64Bytes = 4 * Math.ceil(status.size / 3);
      tally.clips++;
      tally.neededBytes += base64Bytes;
      if (base64Bytes > leftBytes) {
        tally.linked++;
        return { name, url: linkTo(path, folder) };
      }
      const url = `data:${type};base64,${readFileSync(path, "base64")}`;
      leftBytes -= base64Bytes;
      return { name, url };
    } catch (error) {
      const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
      return { name, problem: missing ? "was not found" : "could not be read" };
    }
  }
  return { clips: paths.map(clipAt), tally: tally satisfies AudioTally };
}
