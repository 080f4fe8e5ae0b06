// The folder of unpacked clips. Each is named by its content, so no download chooses a path or overwrites another's clip.
import { randomUUID } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { SystemError } from "@openstbench/core";
import { frontEndWord, isRecord, messageOf, tryJson } from "@openstbench/core/internal";
import { defaultCacheFolder, sha256 } from "@openstbench/core/internal/node";
import { statOf } from "../folder.ts";

const NAME_LENGTH = 24;
const CLIP_NAME = new RegExp(String.raw`^[\da-f]{${NAME_LENGTH}}\.\w+$`);

/** By a file's first bytes. Our decoder needs no extension, but the programs that are handed a clip may. */
const EXTENSIONS: readonly (readonly [mark: RegExp, extension: string])[] = [
  [/^(RIFF|RIFX|RF64|BW64)/, "wav"],
  [/^fLaC/, "flac"],
  [/^OggS/, "ogg"],
  [/^.E\xdf\xa3/s, "webm"],
  [/^.{4}ftyp/s, "m4a"],
  [/^FORM/, "aiff"],
  [/^\xff[\xf0\xf1\xf8\xf9]/, "aac"],
  [/^(ID3|\xff[\xe0-\xff])/, "mp3"],
];

const digestOf = (content: string | Uint8Array) => sha256(content).slice(0, NAME_LENGTH);

/** For each place in a pack, the name of its clip, or `null` if there is none. */
export type Contents = Map<string, string | null>;

export class ClipStore {
  readonly #folder: string;

  /** The default is the folder that the engine's `clearCache` empties. */
  constructor(folder = join(defaultCacheFolder(), "clips-1")) {
    this.#folder = resolve(folder);
  }

  pathOf(name: string): string {
    return join(this.#folder, name);
  }

  /** Gives the clip's name. */
  async add(bytes: Uint8Array): Promise<string> {
    const start = String.fromCharCode(...bytes.subarray(0, 8));
    const name = `${digestOf(bytes)}.${EXTENSIONS.find(([mark]) => mark.test(start))?.[1] ?? "bin"}`;
    if (statOf(this.pathOf(name))?.size !== bytes.length) await this.#write(name, bytes);
    return name;
  }

  /** What was unpacked from this file as it is now, and is still here. It spares a later load from reading the audio. */
  contentsOf(file: string): { readonly contents: Contents; save(): Promise<void> } {
    const { size, mtimeMs, ctimeMs } = statSync(file);
    const list = `${digestOf(JSON.stringify([realpathSync(file), size, mtimeMs, ctimeMs]))}.json`;
    const saved = statOf(this.pathOf(list))?.isFile() ? tryJson(readFileSync(this.pathOf(list), "utf8")) : undefined;
    const isHere = (entry: [string, unknown]): entry is [string, string | null] => {
      const name = entry[1];
      return (
        name === null || (typeof name === "string" && CLIP_NAME.test(name) && Boolean(statOf(this.pathOf(name))?.size))
      );
    };
    const contents: Contents = new Map(Object.entries(isRecord(saved) ? saved : {}).filter(isHere));
    return { contents, save: () => this.#write(list, JSON.stringify(Object.fromEntries(contents))) };
  }

  async #write(name: string, content: string | Uint8Array): Promise<void> {
    const partial = this.pathOf(`${name}.${randomUUID()}.tmp`);
    try {
      await mkdir(this.#folder, { recursive: true });
      await writeFile(partial, content);
      await rename(partial, this.pathOf(name));
    } catch (cause) {
      await rm(partial, { force: true }).catch(() => {});
      const problem = `the data set's clips cannot be unpacked here (${messageOf(cause)})`;
      // No front end lets its user choose this folder.
      const option = frontEndWord("clipFolder") === null ? '"clipFolder" or ' : "";
      const remedy = `Make room, or choose another folder with ${option}OPENSTBENCH_CACHE.`;
      throw new SystemError({ file: this.#folder, problem, remedy }, { cause });
    }
  }
}
