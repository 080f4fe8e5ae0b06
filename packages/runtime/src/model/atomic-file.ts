import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** Makes a file or link under a temporary name and renames it, so that no reader finds it half made. */
export async function makeAtomically(path: string, make: (temporaryPath: string) => Promise<void>): Promise<void> {
  const temporaryPath = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await make(temporaryPath);
    await rename(temporaryPath, path);
  } finally {
    await rm(temporaryPath, { force: true });
  }
}

/** Not write-file-atomic, which takes a write that a full disk cut short for a whole one. */
export const writeAtomically = (path: string, text: string) => makeAtomically(path, (file) => writeFile(file, text));
