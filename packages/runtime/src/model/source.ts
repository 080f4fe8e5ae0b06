import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { ModelError, OptionError } from "@openstbench/core";
import { isRecord } from "@openstbench/core/internal";
import { damaged, readModelJson } from "../checkpoint/files.ts";
import { expandHome } from "../folders.ts";
import { type Fetching, type FileStore, folderStore, type PinnedFile, pinnedStore, withRemedy } from "./file-store.ts";
import { type HubAddress, hubId, hubStores } from "./hub.ts";

/** What a short name stands for: a Hugging Face id, with `@revision` if wanted, or files with known digests. */
export type Aliases = Readonly<Record<string, string | PinnedFile | readonly PinnedFile[]>>;

/** Where a model's files are. Of pinned files, the first is the checkpoint. */
export type Address =
  | { readonly kind: "path"; readonly folder: string; readonly file?: string }
  | ({ readonly kind: "hub" } & HubAddress)
  | { readonly kind: "pinned"; readonly name: string; readonly files: readonly PinnedFile[] };

const HUB_ID = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w./-]*))?$/;
const CHECKPOINT_NAME = /\.(ckpt|bin|pt|pth|safetensors|json|onnx)$/i;

function hubAddress(id: string): Address | undefined {
  const [, repository, revision] = HUB_ID.exec(id) ?? [];
  return repository === undefined || id.includes("..") ? undefined : { kind: "hub", repository, revision };
}

/** Never a path, so that a file in the working folder cannot replace a model that the code names. */
export function publishedAddress(name: string, aliases: Aliases = {}): Address | undefined {
  const target = Object.hasOwn(aliases, name) ? aliases[name]! : name;
  return typeof target === "string" ? hubAddress(target) : { kind: "pinned", name, files: [target].flat() };
}

/** A user's model is a path if that path exists, else a short name or a Hugging Face id. */
export function addressOf(model: string, aliases: Aliases = {}): Address {
  const path = resolve(expandHome(model));
  if (existsSync(path)) {
    if (statSync(path).isDirectory()) return { kind: "path", folder: path };
    return { kind: "path", folder: dirname(path), file: path };
  }
  // `models/comet` is a mistyped path, not a Hugging Face id, where `models` is a folder.
  const looksLikePath = CHECKPOINT_NAME.test(model) || (model.includes("/") && existsSync(dirname(path)));
  const address = Object.hasOwn(aliases, model) || !looksLikePath ? publishedAddress(model, aliases) : undefined;
  if (address) return address;
  const names = Object.keys(aliases);
  const others = `a Hugging Face id (owner/name)${names.length > 0 ? `, or one of ${names.join(", ")}` : ""}`;
  throw new OptionError({
    problem: `there is no model at "${model}"`,
    remedy: `Give the path of a checkpoint or its folder, or ${others}.`,
  });
}

/** The Hugging Face id or short name; `undefined` for a user's own path. */
export function idOf(address: Address): string | undefined {
  if (address.kind === "path") return undefined;
  return address.kind === "hub" ? hubId(address) : address.name;
}

function storesOf(address: Address, fetching: Fetching): FileStore[] {
  if (address.kind === "hub") return hubStores(address, fetching);
  return [address.kind === "path" ? folderStore(address.folder) : pinnedStore(address.name, address.files, fetching)];
}

class IncompleteCopy extends Error {}

/** Has `locate` take its files from the first copy on disk that has them all, or else download them. */
export async function locateAt<Files>(
  address: Address,
  fetching: Fetching,
  locate: (source: ModelSource) => Promise<Files>,
): Promise<{ files: Files; used: UsedFiles; commit: string | undefined }> {
  const stores = storesOf(address, fetching);
  for (;;) {
    const [store, used] = [stores.shift()!, { weights: [], others: [] }];
    try {
      return { files: await locate(new ModelSource(address, store, fetching, used)), used, commit: store.commit?.() };
    } catch (error) {
      if (!(error instanceof IncompleteCopy)) throw error;
    }
  }
}

/** The files that were handed out, which are the ones that the signature covers. */
export type UsedFiles = { readonly weights: string[]; readonly others: string[] };

/** One model's files, on disk or to be downloaded. */
export class ModelSource {
  /** The Hugging Face id or short name; `undefined` for a user's own path. */
  readonly id: string | undefined;
  readonly #address: Address;
  readonly #store: FileStore;
  readonly #fetching: Fetching;
  readonly #used: UsedFiles;

  constructor(address: Address, store: FileStore, fetching: Fetching, used: UsedFiles) {
    this.id = idOf(address);
    this.#address = address;
    this.#store = store;
    this.#fetching = fetching;
    this.#used = used;
  }

  /**
   * The checkpoint, as one file or its shards: the file that the user named, else the first of `names` that exists.
   * A name that ends in `.index.json` lists shards.
   */
  async weights(...names: string[]): Promise<string[]> {
    const address = this.#address;
    const wanted = address.kind === "pinned" ? [address.files[0]!.name] : names;
    const file = (address.kind === "path" && address.file) || (await this.#require(wanted));
    const shards: string[] = [];
    for (const name of file.endsWith(".index.json") ? shardNames(file) : []) shards.push(await this.#require([name]));
    const files = shards.length > 0 ? shards : [file];
    this.#used.weights.push(...files);
    return files;
  }

  /** The first of `names` that exists, such as `config.json`. Lacking them all is an error. */
  async file(...names: string[]): Promise<string> {
    const file = await this.#require(names);
    this.#used.others.push(file);
    return file;
  }

  /** The same for a file that the model can do without. */
  async optional(...names: string[]): Promise<string | undefined> {
    const file = await this.#find(names, false);
    if (file !== undefined) this.#used.others.push(file);
    return file;
  }

  /**
   * The first of `names` in a second repository, such as the tokenizer's. A user's own folder, or its `encoder/`, may hold
   * the file instead. A cached repository may not: which extra files it has depends on who downloaded it.
   */
  async borrowed(repository: string, ...names: string[]): Promise<string> {
    const isOwn = this.#address.kind === "path";
    const places = isOwn ? [...names.map((name) => `encoder/${name}`), ...names] : [];
    const own = places.map(this.#store.local).find(Boolean);
    if (own !== undefined) {
      this.#used.others.push(own);
      return own;
    }
    const folder = isOwn ? this.#store.name : "a local copy of the model";
    const remedy = `Put the ${names[0]} of ${repository} in ${folder}.`;
    const address = hubAddress(repository);
    if (address === undefined)
      throw new ModelError({
        problem: `${this.#store.name} needs "${repository}", which is no Hugging Face id`,
        remedy,
      });
    // Who asks for `@main` may be behind a mirror that has nothing else, and has no way to name this repository.
    const followsMain = this.#address.kind === "hub" && this.#address.revision === "main";
    const fetching = followsMain ? { ...this.#fetching, pins: {} } : this.#fetching;
    const { files: file } = await locateAt(address, fetching, (it) => it.file(...names)).catch((error: unknown) => {
      throw isOwn ? withRemedy(error, `${remedy} Or run once where Hugging Face can be reached.`) : error;
    });
    this.#used.others.push(file);
    return file;
  }

  /** What is on disk wins, so a model that was fetched once never needs the network again. */
  async #find(names: readonly string[], required: boolean): Promise<string | undefined> {
    const local = names.map(this.#store.local).find(Boolean);
    if (local !== undefined) return local;
    for (const name of names) {
      const file = await this.#store.fetch(name, required);
      if (file !== undefined) return file;
    }
    return undefined;
  }

  async #require(names: readonly string[]): Promise<string> {
    const file = await this.#find(names, true);
    if (file !== undefined) return file;
    if (this.#store.isCopy) throw new IncompleteCopy();
    const { name, adviceIfLacking = "" } = this.#store;
    throw new ModelError({
      problem: `${name} has no ${names.join(" or ")}`,
      remedy:
        `Check that this is the right model for the metric, and that all its files are there. ${adviceIfLacking}`.trim(),
    });
  }
}

function shardNames(index: string): string[] {
  const map = readModelJson(index).weight_map;
  const names = [...new Set(isRecord(map) ? Object.values(map) : [])];
  const isPlainName = (name: unknown): name is string => typeof name === "string" && name === basename(name);
  if (names.length === 0 || !names.every(isPlainName)) throw damaged(index, '"weight_map" does not list shards');
  return names.sort();
}
