import { readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { hashFile, sha256 } from "@openstbench/core/internal/node";
import { scratchFolder } from "../folders.ts";
import { writeAtomically } from "./atomic-file.ts";

const SMALLEST_REMEMBERED_BYTES = 2 ** 22;

/** Changes with the file, so that a checkpoint which was saved again is not mistaken for the one before. */
export async function stampOf(path: string): Promise<string> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return [path, stats?.size, stats?.mtimeNs, stats?.ctimeNs].join();
}

/** Where a large file's digest is noted. The name holds `ctime` too, since a rewrite can put `mtime` back. */
async function notePath(file: string): Promise<string | undefined> {
  const { size, mtimeNs, ctimeNs } = await stat(file, { bigint: true });
  if (size < SMALLEST_REMEMBERED_BYTES) return undefined;
  return join(scratchFolder("digests"), sha256([await realpath(file), size, mtimeNs, ctimeNs].join("\n")));
}

async function writeNote(note: string | undefined, digest: string): Promise<void> {
  // Without a writable cache the digest is computed again next time.
  if (note !== undefined) await writeAtomically(note, digest).catch(() => {});
}

export const rememberDigest = async (file: string, digest: string) => writeNote(await notePath(file), digest);

async function digestFromDisk(file: string, signal?: AbortSignal): Promise<string> {
  const note = await notePath(file);
  const known = note && (await readFile(note, "utf8").catch(() => ""));
  if (known && /^[0-9a-f]{64}$/.test(known)) return known;
  const digest = await hashFile(file, { signal });
  await writeNote(note, digest);
  return digest;
}

/** A file's times may be this coarse, so a write that follows sooner need not change them. */
const SETTLED_AFTER_MS = 2000;

/** A scorer asks for each call, which must cost no more than a look at the file's times. */
const lastSeen = new Map<string, { readonly stamp: string; readonly digest: string }>();

/** A file's SHA-256. That of a large file is computed once, and remembered until the file changes. */
export async function digestOf(file: string, signal?: AbortSignal): Promise<string> {
  const { ino, size, mtimeNs, ctimeNs, ctimeMs } = await stat(file, { bigint: true });
  const stamp = [ino, size, mtimeNs, ctimeNs].join();
  const seen = lastSeen.get(file);
  if (seen?.stamp === stamp) return seen.digest;
  const isSettled = Date.now() - Number(ctimeMs) > SETTLED_AFTER_MS;
  const digest = await digestFromDisk(file, signal);
  if (isSettled) lastSeen.set(file, { stamp, digest });
  return digest;
}
