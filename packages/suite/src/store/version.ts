// Which folder holds a system's outputs. A changed system gets a new one, and one that is changed back finds its old one.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, type JsonObject, SystemError } from "@openstbench/core";
import { isRecord, tryJson } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";
import { digestsOf, filesNamedIn, isCode, type NamedFile, stampOf } from "./named-files.ts";
import { StoreError, writing } from "./writing.ts";

const FORMAT = 1;
const STATE_FILE = "system.json";

/** The command line itself may hold a key, and is not stored. */
type State = {
  format: number;
  name: string;
  definition: string;
  /** A digest for each file that the command line leads to. */
  files: Record<string, string>;
  /** The files that changed while the system ran, such as its log. They are no part of it. */
  written: string[];
};

const changedFileOf = ({ files, written }: State, now: State["files"]) =>
  Object.keys({ ...files, ...now }).find((file) => !written.includes(file) && files[file] !== now[file]);

function readState(folder: string): State | undefined {
  const file = join(folder, STATE_FILE);
  const state = existsSync(file) ? tryJson(readFileSync(file, "utf8")) : undefined;
  if (!isRecord(state)) return undefined;
  if (state.format === FORMAT)
    return isRecord(state.files) && Array.isArray(state.written) ? (state as State) : undefined;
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
  readonly #named: readonly NamedFile[];
  readonly #suiteFolder: string;
  /** Of the files that are not code, as they were when the system started. */
  #stamps = new Map<NamedFile, string | undefined>();
  #isStored = false;

  private constructor(folder: string, state: State, named: readonly NamedFile[], suiteFolder: string, change?: string) {
    this.folder = folder;
    this.change = change;
    this.#state = state;
    this.#named = named;
    this.#suiteFolder = suiteFolder;
  }

  get written(): readonly string[] {
    return this.#state.written;
  }

  /** The files in which a change is seen. */
  get watched(): string[] {
    return Object.keys(this.#state.files);
  }

  /** Writes nothing. */
  static async find(
    outputs: string,
    suiteFolder: string,
    { name, definition, commandLine }: Identity,
  ): Promise<Version> {
    const home = join(outputs, folderNameOf(name));
    const named = filesNamedIn(commandLine, suiteFolder);
    const files = await digestsOf(named, suiteFolder);
    const now: State = { format: FORMAT, name, definition: sha256(JSON.stringify(definition)), files, written: [] };
    const numbers = numbersIn(home);
    let change: string | undefined;
    for (const folder of numbers.map((number) => join(home, String(number)))) {
      const state = readState(folder);
      if (state?.name !== name) continue;
      const isSame = state.definition === now.definition;
      const changedFile = changedFileOf(state, files);
      change ??= isSame ? changedFile : "its definition";
      if (!isSame || changedFile !== undefined) continue;
      const found = new Version(folder, state, named, suiteFolder);
      found.#isStored = true;
      return found;
    }
    return new Version(join(home, String((numbers[0] ?? 0) + 1)), now, named, suiteFolder, change);
  }

  /** For when the system starts, which may be hours after it was found. */
  async begin(): Promise<void> {
    this.#stamps = new Map(this.#named.filter((file) => !isCode(file)).map((file) => [file, stampOf(file.path)]));
    const files = await digestsOf(this.#named, this.#suiteFolder);
    if (this.#isStored) {
      const changed = changedFileOf(this.#state, files);
      if (changed === undefined) return;
      const problem = `${changed} has changed since this call began`;
      throw new SystemError({ problem, remedy: "Its outputs so far are of the earlier file." });
    }
    this.#state.files = files;
    if (existsSync(this.folder)) {
      throw new StoreError({ file: this.folder, problem: "another run has just made this", remedy: "Try again." });
    }
    this.#store();
    this.#isStored = true;
  }

  /** Gives the names of the files that have changed since the system started, and stops watching them. */
  forgetWritten(): string[] {
    const changed = [...this.#stamps].filter(([{ path }, stamp]) => stampOf(path) !== stamp);
    const names = changed.map(([{ name }]) => name).filter((name) => !this.written.includes(name));
    for (const name of names) delete this.#state.files[name];
    this.#state.written.push(...names);
    if (names.length > 0) this.#store();
    return names;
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
