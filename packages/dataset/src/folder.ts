import { readdirSync, type Stats, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError } from "@openstbench/core";
import { unreadable } from "./text-file.ts";
import { quoteSome } from "./wording.ts";

const AUDIO_EXTENSIONS = ".wav .flac .mp3 .ogg .oga .opus .webm .m4a .aac .mp4 .aif .aiff .wma .sph".split(" ");

export const hasAudioExtension = (path: string): boolean => AUDIO_EXTENSIONS.includes(extname(path).toLowerCase());

/** Logs also name recordings in formats that a folder is not searched for. */
export const namesClip = (path: string): boolean => hasAudioExtension(path) || /\.(wave|mkv|pcm|raw)$/i.test(path);

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A file's name without its folders, on any system, and without its extension. */
export const stemOf = (path: string): string =>
  path
    .slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)
    .replace(/(?<=.)\.\w+$/, "")
    .normalize("NFC");

/** Sorts as a person would, with `2` before `10`, and the same in every locale. */
export function inNaturalOrder(names: readonly string[]): string[] {
  const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);
  const keyed = names.map((name) => ({
    name,
    key: stemOf(name).replace(/\d+/g, (digits) => digits.padStart(24, "0")),
  }));
  return keyed.sort((a, b) => compare(a.key, b.key) || compare(a.name, b.name)).map(({ name }) => name);
}

/** The absolute paths of a folder's files with one of `extensions` in any case, in natural order, without hidden files. */
export function listFolder(folder: string, extensions: readonly string[] = AUDIO_EXTENSIONS): string[] {
  const wanted = extensions.map((extension) => extension.toLowerCase().replace(/^\.?/, "."));
  const entries = entriesOf(folder).filter(({ name }) => !name.startsWith("."));
  const files = entries.filter((entry) => !entry.isDirectory() && wanted.includes(extname(entry.name).toLowerCase()));
  if (files.length > 0) return inNaturalOrder(files.map(({ name }) => name)).map((name) => resolve(folder, name));

  const inner = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  let remedy = "Check the path.";
  if (inner.length > 0) remedy = `Folders within it are not searched. Give one of them: ${quoteSome(inner)}.`;
  if (entries.some(({ name }) => name === "wav.scp")) remedy = 'Of a Kaldi folder, give the file "text" or "wav.scp".';
  throw new InputError({ file: folder, problem: `this folder has no ${wanted.slice(0, 6).join(", ")} file`, remedy });
}

export function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw unreadable(folder, error);
  }
}
