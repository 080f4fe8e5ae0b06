import { randomUUID } from "node:crypto";
import { mkdir, readFile, realpath, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hashFile, sha256 } from "@openstbench/core/internal/node";
import { scratchFolder } from "../folders.ts";

const SMALLEST_REMEMBERED_BYTES = 2 ** 22;

/** Where the digest of this very state of a file is kept. `ctime` catches a rewrite that put `mtime` back. */
async function notePath(file: string): Promise<string | undefined> {
  const { size, mtimeNs, ctimeNs } = await stat(file, { bigint: true });
  if (size < SMALLEST_REMEMBERED_BYTES) return undefined;
  return join(scratchFolder("digests"), sha256([await realpath(file), size, mtimeNs, ctimeNs].join("\n")));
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
  const digest = await hashFile(file, { signal });
  await writeNote(note, digest);
  return digest;
}
