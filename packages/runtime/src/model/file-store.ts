import { basename, dirname, join } from "node:path";
import { ModelError, type WorkContext } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { huggingFaceHome, ifFile } from "../folders.ts";
import { rememberDigest } from "./digest.ts";
import { downloadFile } from "./download.ts";
import { isSwitchedOn } from "./hub-access.ts";
import { whileLocked } from "./lock.ts";
import { modelWord } from "./model-word.ts";
import type { Pins } from "./pins.ts";

/** A place that holds files by name. */
export interface FileStore {
  readonly name: string;
  /** A copy on disk, which is passed over if it lacks a required file. */
  readonly isCopy?: boolean;
  readonly adviceIfLacking?: string;
  /** The Hub's commit that its files are of, once that is known. */
  commit?(): string | undefined;
  /** The file's path, if it is on disk. */
  local(file: string): string | undefined;
  /** Downloads the file, if it exists. Offline, a `required` one is an error. */
  fetch(file: string, required: boolean): Promise<string | undefined>;
}

/** A single file at a fixed address. Its digest is checked before it takes its name. */
export type PinnedFile = {
  readonly name: string;
  readonly url: string;
  readonly sha256: string;
  readonly bytes?: number;
};

export type Fetching = WorkContext & {
  readonly offline?: boolean;
  readonly pins?: Pins;
  licenceOf(id: string): string | undefined;
};

export const isOffline = ({ offline }: Fetching) => offline || isSwitchedOn("HF_HUB_OFFLINE");

export function notCached(name: string, file: string): ModelError {
  return new ModelError({
    problem: `${file} of ${name} is not in the cache, and HF_HUB_OFFLINE forbids a download`,
    remedy: `Run ${optionWord("pull", undefined, "this once")} where there is a network, or name a local copy with ${modelWord()}.`,
  });
}

/** A failed download's usual advice, to name a local model, is no help for a file that only accompanies one. */
export const withRemedy = (error: unknown, remedy: string): unknown =>
  error instanceof ModelError ? new ModelError({ ...error.fault, remedy }, { cause: error }) : error;

/** Gives a function that tells the user a model's licence once, before the first byte of it is fetched. */
export function announcer(name: string, { licenceOf, onProgress }: Fetching): () => void {
  let isTold = false;
  return () => {
    const licence = isTold ? undefined : licenceOf(name);
    isTold = true;
    if (licence === undefined) return;
    onProgress?.({ task: name, done: 0, total: 0, unit: "bytes", note: `Downloading ${name}. Licence: ${licence}.` });
  };
}

export function folderStore(folder: string): FileStore {
  // Lightning saves checkpoints one folder below the model's other files.
  const folders = basename(folder) === "checkpoints" ? [folder, dirname(folder)] : [folder];
  const local = (file: string) => folders.map((place) => ifFile(join(place, file))).find(Boolean);
  return { name: folder, local, fetch: async () => undefined };
}

/** `assets` is where Hugging Face's cache lets other libraries keep files. */
export const pinnedPath = ({ sha256, name }: PinnedFile) =>
  join(huggingFaceHome(), "assets", "openstbench", sha256, name);

export function pinnedStore(name: string, files: readonly PinnedFile[], fetching: Fetching): FileStore {
  const named = (file: string) => files.find((pinned) => pinned.name === file);
  const announce = announcer(name, fetching);
  return {
    name,
    local(file) {
      const pinned = named(file);
      return pinned && ifFile(pinnedPath(pinned));
    },
    async fetch(file) {
      const pinned = named(file);
      if (pinned === undefined) return undefined;
      if (isOffline(fetching)) throw notCached(name, file);
      announce();
      const { url, sha256: digest, bytes } = pinned;
      const target = pinnedPath(pinned);
      await whileLocked(target, fetching.signal, async () => {
        if (ifFile(target)) return;
        await downloadFile({ url, target, task: file, bytes, digest }, fetching);
        await rememberDigest(target, digest);
      });
      return target;
    },
  };
}
