import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { SystemError } from "@openstbench/core";
import { defaultCacheFolder } from "@openstbench/core/internal/node";

/** Only this subfolder is ever cleared, whatever else the user keeps beside it. */
export const statisticsFolder = (folder: string) => join(folder, "statistics-1");

export const filesIn = async (folder: string) =>
  (await readdir(folder).catch(() => [])).map((name) => join(folder, name));

export async function cacheSizeBytes(folder: string = defaultCacheFolder()): Promise<number> {
  let bytes = 0;
  for (const subfolder of await filesIn(statisticsFolder(folder))) {
    for (const file of await filesIn(subfolder)) bytes += (await stat(file).catch(() => undefined))?.size ?? 0;
  }
  return bytes;
}

/** Forgets all statistics and transcripts. Downloaded models stay. */
export async function clearCache(folder: string = defaultCacheFolder()): Promise<void> {
  await rm(statisticsFolder(folder), { recursive: true, force: true }).catch((cause: NodeJS.ErrnoException) => {
    const problem = `the cache cannot be cleared (${cause.code ?? cause.message})`;
    throw new SystemError({ file: folder, problem, remedy: "Check the folder and its permissions." }, { cause });
  });
}
