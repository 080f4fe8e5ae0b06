import { basename, dirname } from "node:path";
import { isOpenSTBenchError, ModelError, type SignatureFields, type WorkContext } from "@openstbench/core";
import { type ModelOptions, type ModelSettings, type Precision, refuseOtherOptions } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";
import { damaged } from "../checkpoint/files.ts";
import { isOnProcessor } from "../graph/devices.ts";
import { checkSettings } from "../options.ts";
import { type Answers, proveDevice } from "./device-proof.ts";
import { digestOf } from "./digest.ts";
import { etagOf } from "./hub-cache.ts";
import { modelWord } from "./model-word.ts";
import { type Pins, pinOf, tellOfOtherCopy } from "./pins.ts";
import { type Address, type Aliases, addressOf, idOf, locateAt, type ModelSource, publishedAddress } from "./source.ts";

export type Closable = { close(): Promise<void> };

/** All that the runtime needs to know of a model to find, download, identify and load it. */
export interface ModelDefinition<Files, Network extends Closable> {
  /** Its name in `--model ROLE=…`. */
  readonly role: string;
  readonly label: string;
  /** A Hugging Face id or a key of `aliases`. Leave it out where there is no official download, and give `obtain`. */
  readonly defaultModel?: string;
  /** How a user gets the file where there is no default. */
  readonly obtain?: string;
  readonly aliases?: Aliases;
  /** Of the default model, and of any repository that it borrows from. */
  readonly pins?: Pins;
  /** Of the default model. */
  readonly downloadBytes: number;
  /** Of the default model's weights. */
  readonly licence: string;
  /** The licence of another published model, where it is known. It is shown before the download. */
  licenceOf?(id: string): string | undefined;
  /** Default: float32 only. */
  readonly precisions?: readonly Precision[];
  /**
   * The options that it takes beside the usual ones, none of which may change what is loaded. Any other is refused.
   * Without this list every option reaches `load`, so a loaded copy is never shared.
   */
  readonly ownOptions?: readonly string[];
  /** Asks `source` for every file that moves the numbers, small ones first, and reads no weights. */
  locate(source: ModelSource): Promise<Files>;
  load(files: Files, options: ModelOptions): Promise<Network>;
  /** Runs a small, fixed input through every graph of the model. A device must give what the processor gives. */
  probe?(network: Network): Promise<Answers>;
}

export type AnyModelDefinition = ModelDefinition<unknown, Closable>;

export type LocatedModel<Files> = {
  readonly files: Files;
  /** Of every file that moves the numbers. */
  readonly paths: readonly string[];
  /** Of a model from the Hub. */
  readonly commit?: string;
  /** The fields of a signature that identify the model. A single checkpoint's `sha256` begins as `sha256sum`'s does. */
  identify(context?: WorkContext): Promise<SignatureFields>;
};

/** `targetLang` is taken so that one options object serves every metric. */
const USUAL_OPTIONS = ["model", "device", "threads", "precision", "targetLang", "signal", "onProgress"];

export function checkModelOptions({ label, ownOptions }: AnyModelDefinition, options: object): void {
  if (ownOptions) refuseOtherOptions(label, options, [...USUAL_OPTIONS, ...ownOptions]);
}

/** Checks the settings and says where the model is, without touching the network. */
export function checkedAddress(definition: AnyModelDefinition, settings: ModelSettings): Address {
  const { role, label, defaultModel, aliases, obtain = "", precisions = ["float32"] } = definition;
  checkSettings(settings, label, precisions);
  if (settings.model !== undefined) return addressOf(settings.model, aliases);
  const address = defaultModel === undefined ? undefined : publishedAddress(defaultModel, aliases);
  if (address) return address;
  const remedy = `${obtain} Then name the file: ${modelWord(role)}.`.trim();
  throw new ModelError({ problem: `${label} has no checkpoint that can be downloaded automatically`, remedy });
}

/** Turns a failure of the file system, such as a file that may not be read, into a `ModelError`. */
async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (isOpenSTBenchError(error) || !(error instanceof Error && "syscall" in error)) throw error;
    const remedy = "Check the file's permissions and the free space on its disk. HF_HOME moves the cache of models.";
    throw new ModelError({ problem: `a model file cannot be used (${error.message})`, remedy }, { cause: error });
  }
}

/** A download's digest is on record, so a mismatch means damage. A user's own file has no digest to check against. */
async function digestIn(address: Address, file: string, { signal }: WorkContext): Promise<string> {
  const digest = await digestOf(file, signal);
  if (address.kind === "path") return digest;
  const expected = address.kind === "pinned" ? basename(dirname(file)) : await etagOf(file);
  if (!/^[0-9a-f]{64}$/.test(expected ?? "") || digest === expected) return digest;
  throw damaged(file, "the file has changed since it was downloaded");
}

/** Finds a model's files, and downloads those that are missing unless `offline` is set. */
export async function locateModel<Files>(
  definition: ModelDefinition<Files, Closable>,
  options: ModelOptions & { readonly offline?: boolean } = {},
): Promise<LocatedModel<Files>> {
  const { signal, onProgress, offline, ...settings } = options;
  checkModelOptions(definition, settings);
  const address = checkedAddress(definition, settings);
  const { defaultModel = "", aliases, pins } = definition;
  const defaultAddress = publishedAddress(defaultModel, aliases);
  const licenceOf = (id: string) =>
    defaultAddress && id === idOf(defaultAddress) ? definition.licence : definition.licenceOf?.(id);
  const fetching = { signal, onProgress, offline, licenceOf, pins };
  const { files, used, commit } = await explained(() => locateAt(address, fetching, (it) => definition.locate(it)));
  if (address.kind === "hub" && address.revision === undefined) {
    const pin = pinOf(address.repository, pins);
    if (pin && commit && commit !== pin) tellOfOtherCopy(address.repository, commit, pin, fetching);
  }

  async function identify(context: WorkContext = {}): Promise<SignatureFields> {
    const digest = async (paths: readonly string[]) => {
      const digests = await explained(() => Promise.all(paths.map((path) => digestIn(address, path, context))));
      return digests.length > 1 ? sha256(digests.join("\n")) : digests[0];
    };
    return {
      model: idOf(address) ?? "local",
      sha256: (await digest(used.weights))?.slice(0, 16),
      config: (await digest(used.others))?.slice(0, 8),
      precision: options.precision ?? "float32",
      device: isOnProcessor(options) ? undefined : options.device,
      // Keeps these scores, and the cache, apart from those of a device that was never put to the test.
      proof: isOnProcessor(options) || !definition.probe ? undefined : "cpu",
    };
  }
  return { files, paths: [...used.weights, ...used.others], commit, identify };
}

/** Loads files that were located before. */
export async function loadLocated<Files, Network extends Closable>(
  definition: ModelDefinition<Files, Network>,
  { files, paths }: LocatedModel<Files>,
  options: ModelOptions,
): Promise<Network> {
  function load(settings: ModelOptions): Promise<Network> {
    options.signal?.throwIfAborted();
    return explained(() => definition.load(files, settings));
  }
  const network = await load(options);
  if (isOnProcessor(options) || !definition.probe) return network;

  async function askProcessor(): Promise<Answers> {
    const copy = await load({ ...options, device: "cpu" });
    return definition.probe!(copy).finally(() => copy.close());
  }
  try {
    const askDevice = () => definition.probe!(network);
    await proveDevice({ label: definition.label, paths, settings: options, askDevice, askProcessor });
    return network;
  } catch (error) {
    await network.close();
    throw error;
  }
}

/** The body of a package's `load…` function. */
export async function loadModel<Files, Network extends Closable>(
  definition: ModelDefinition<Files, Network>,
  options: ModelOptions = {},
): Promise<Network> {
  return loadLocated(definition, await locateModel(definition, options), options);
}
