// Which folder holds a system's outputs. A changed system gets a new one, and one that is changed back finds its old one.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, type JsonObject } from "@openstbench/core";
import { isRecord, tryJson } from "@openstbench/core/internal";
import { hashFile, sha256 } from "@openstbench/core/internal/node";
import { scriptDigest } from "@openstbench/streaming/internal";
import { isPath, programFrom, SCRIPT } from "../systems/program.ts";
import { StoreError, writing } from "./writing.ts";

const FORMAT = 1;
const STATE_FILE = "system.json";
/** A larger file, such as a checkpoint, is known by its size and date. */
const LARGEST_HASHED_BYTES = 32_000_000;
const SCRIPT_WITH_IMPORTS = /\.(py|[cm]?[jt]s)$/i;

/** `files` has a digest for each file that the command line names. The command line itself may hold a key, and is not stored. */
type State = { format: number; name: string; definition: string; files: Record<string, string> };

type NamedFile = { readonly name: string; readonly path: string; readonly stamp: string; readonly isCode: boolean };

/** Nothing for a text that is no file's path. */
function stampOf(path: string): string | undefined {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : undefined;
}

function filesNamedIn([program, ...args]: readonly string[], folder: string): NamedFile[] {
  const names = args.flatMap((word) => [word, word.replace(/^[^=]*=/, "")]);
  const named = [...new Set(names)].map((name) => ({ name, path: resolve(folder, name), isCode: SCRIPT.test(name) }));
  if (program !== undefined && isPath(program))
    named.push({ name: program, path: programFrom(folder, program), isCode: true });
  return named.flatMap((file) => {
    const stamp = stampOf(file.path);
    return stamp === undefined ? [] : { ...file, stamp };
  });
}

function digestOf({ path, stamp }: NamedFile): Promise<string> | string {
  if (Number.parseInt(stamp, 10) > LARGEST_HASHED_BYTES) return stamp;
  return (SCRIPT_WITH_IMPORTS.test(path) ? scriptDigest(path) : hashFile(path)).catch(() => stamp);
}

function readState(folder: string): State | undefined {
  const file = join(folder, STATE_FILE);
  const state = existsSync(file) ? tryJson(readFileSync(file, "utf8")) : undefined;
  if (!isRecord(state) || !isRecord(state.files)) return undefined;
  if (state.format === FORMAT) return state as State;
  throw new InputError({ file, problem: "a later release stored these outputs", remedy: "Update openstbench." });
}

const numbersIn = (folder: string): number[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^[1-9]\d*$/.test(name))
    .map(Number)
    .sort((a, b) => b - a);

type Identity = { readonly name: string; readonly definition: JsonObject; readonly commandLine: readonly string[] };

function folderNameOf(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}._-]+|^\.|\.$/gu, "-").slice(0, 50);
  return plain === name ? name : `${plain}-${sha256(name).slice(0, 6)}`;
}

export class Version {
  /** Where it is, or will be. */
  readonly folder: string;
  /** For a system that has no outputs as it is now, but has some as it was: what is different. */
  readonly change: string | undefined;
  readonly #state: State;
  readonly #watched: readonly NamedFile[];
  #isStored = false;

  private constructor(folder: string, state: State, named: readonly NamedFile[], change?: string) {
    this.folder = folder;
    this.change = change;
    this.#state = state;
    this.#watched = named.filter(({ isCode }) => !isCode);
  }

  /** Writes nothing. */
  static async find(
    outputs: string,
    suiteFolder: string,
    { name, definition, commandLine }: Identity,
  ): Promise<Version> {
    const home = join(outputs, folderNameOf(name));
    const named = filesNamedIn(commandLine, suiteFolder);
    const files = Object.fromEntries(await Promise.all(named.map(async (file) => [file.name, await digestOf(file)])));
    const now: State = { format: FORMAT, name, definition: sha256(JSON.stringify(definition)), files };
    const numbers = numbersIn(home);
    let change: string | undefined;
    for (const folder of numbers.map((number) => join(home, String(number)))) {
      const state = readState(folder);
      if (state?.name !== name) continue;
      const isSame = state.definition === now.definition;
      const changedFile = Object.keys(state.files).find((file) => state.files[file] !== files[file]);
      change ??= isSame ? changedFile : "its definition";
      if (!isSame || changedFile !== undefined) continue;
      const found = new Version(folder, state, named);
      found.#isStored = true;
      return found;
    }
    return new Version(join(home, String((numbers[0] ?? 0) + 1)), now, named, change);
  }

  make(): void {
    if (this.#isStored) return;
    if (existsSync(this.folder)) {
      throw new StoreError({ file: this.folder, problem: "another run has just made this", remedy: "Try again." });
    }
    this.#store();
    this.#isStored = true;
  }

  /** A file that changes while the system runs, such as its log, is no part of the system. Gives the names of such files. */
  forgetWritten(): string[] {
    const written = this.#watched.filter(
      ({ name, path, stamp }) => name in this.#state.files && stampOf(path) !== stamp,
    );
    for (const { name } of written) delete this.#state.files[name];
    if (written.length > 0) this.#store();
    return written.map(({ name }) => name);
  }

  #store(): void {
    const file = join(this.folder, STATE_FILE);
    writing(file, () => {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(`${file}.partial`, `${JSON.stringify(this.#state, null, 2)}\n`);
      renameSync(`${file}.partial`, file);
    });
  }
}
