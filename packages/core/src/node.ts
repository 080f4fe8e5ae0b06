// For the sibling packages that run on Node. It promises nothing, and is the only part of core that a browser cannot load.
import { accessSync, existsSync, readFileSync } from "node:fs";
import { open, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { loadFailure } from "./loading.ts";

/**
 * The path of a file in one of the folders at the top of the package `owner`. In a bundle `locate` throws, or leads to
 * the user's project, whose own `dist` may hold a file of the same name.
 */
export function shippedFile(owner: string, name: string, locate: () => URL): string {
  try {
    const file = fileURLToPath(locate());
    accessSync(file);
    const manifest = join(file, "../../package.json");
    if (existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).name === owner) return file;
    throw new Error(`${file} is not in that package`);
  } catch (cause) {
    throw loadFailure(`${name} of ${owner}`, cause);
  }
}

/** Where statistics and transcripts are kept: `OPENSTBENCH_CACHE`, or the user's cache folder. */
export function defaultCacheFolder(): string {
  const { OPENSTBENCH_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return resolve(OPENSTBENCH_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "openstbench"));
}

const CHUNK_BYTES = 2 ** 22;

/** Loaded on first use: a run with no model hashes nothing, and starts sooner without it. */
export const createHash = (algorithm: string) => process.getBuiltinModule("node:crypto").createHash(algorithm);

export const sha256 = (data: string | NodeJS.ArrayBufferView): string =>
  createHash("sha256").update(data).digest("hex");

type Hashing = { readonly algorithm?: string; readonly header?: string; readonly signal?: AbortSignal };

/** Hashes `header`, then a regular file. A pipe is refused, since reading would empty it or never end. */
export async function hashFile(path: string, { algorithm = "sha256", header = "", signal }: Hashing = {}) {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
  const hash = createHash(algorithm).update(header);
  const file = await open(path);
  try {
    // Two buffers, so that one is read while the other is hashed.
    const buffer = () => Buffer.allocUnsafe(Math.min(CHUNK_BYTES, stats.size + 1));
    let [ready, spare] = [buffer(), buffer()];
    for (let { bytesRead } = await file.read(ready); bytesRead > 0; [ready, spare] = [spare, ready]) {
      signal?.throwIfAborted();
      const next = file.read(spare);
      hash.update(ready.subarray(0, bytesRead));
      ({ bytesRead } = await next);
    }
  } finally {
    await file.close();
  }
  return hash.digest("hex");
}
