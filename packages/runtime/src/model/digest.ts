import { createHash, randomUUID } from "node:crypto";
import { mkdir, open, readFile, realpath, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { scratchFolder } from "../folders.ts";

const CHUNK_BYTES = 2 ** 22;
const SMALLEST_REMEMBERED_BYTES = 2 ** 22;

export const sha256Of = (text: string) => createHash("sha256").update(text).digest("hex");

/** Hashes `header`, then the file. */
export async function hashFile(file: string, algorithm = "sha256", header = "", signal?: AbortSignal): Promise<string> {
  const hash = createHash(algorithm).update(header);
  const handle = await open(file);
  try {
    // Two buffers, so that one is read while the other is hashed.
    let [ready, spare] = [Buffer.allocUnsafe(CHUNK_BYTES), Buffer.allocUnsafe(CHUNK_BYTES)];
    for (let { bytesRead } = await handle.read(ready); bytesRead > 0; [ready, spare] = [spare, ready]) {
      signal?.throwIfAborted();
      const next = handle.read(spare);
      hash.update(ready.subarray(0, bytesRead));
      ({ bytesRead } = await next);
    }
  } finally {
    await handle.close();
  }
  return hash.digest("hex");
}

/** Where the digest of this very state of a file is kept. `ctime` catches a rewrite that put `mtime` back. */
async function notePath(file: string): Promise<string | undefined> {
  const { size, mtimeNs, ctimeNs } = await stat(file, { bigint: true });
  if (size < SMALLEST_REMEMBERED_BYTES) return undefined;
  return join(scratchFolder("digests"), sha256Of([await realpath(file), size, mtimeNs, ctimeNs].join("\n")));
}

async function writeNote(note: string | undefined, digest: string): Promise<void> {
  if (note === undefined) return;
  try {
    await mkdir(dirname(note), { recursive: true });
    const draft = `${note}.${randomUUID()}`;
    await writeFile(draft, digest);
    await rename(draft, note);
  } catch {
    // Without a writable cache the digest is only slower to get.
  }
}

export const rememberDigest = async (file: string, digest: string) => writeNote(await notePath(file), digest);

/** A file's SHA-256. That of a large file is computed once, and remembered until the file changes. */
export async function digestOf(file: string, signal?: AbortSignal): Promise<string> {
  const note = await notePath(file);
  const known = note && (await readFile(note, "utf8").catch(() => ""));
  if (known && /^[0-9a-f]{64}$/.test(known)) return known;
  const digest = await hashFile(file, "sha256", "", signal);
  await writeNote(note, digest);
  return digest;
}
