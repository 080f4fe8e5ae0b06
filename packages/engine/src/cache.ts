import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { SystemError } from "@openstbench/core";
import { defaultCacheFolder } from "@openstbench/core/internal/node";

// Only these two subfolders are ever cleared, whatever else the user keeps beside them.
export const statisticsFolder = (folder: string) => join(folder, "statistics-1");
/** For the clips that were cut for a run which has no folder of its own. */
export const clipsFolder = (folder: string) => join(folder, "clips-1");

export const filesIn = async (folder: string) =>
  (await readdir(folder).catch(() => [])).map((name) => join(folder, name));

/** The size on disk of what `clearCache` would remove. Downloaded models do not count. */
export async function cacheSizeBytes(folder: string = defaultCacheFolder()): Promise<number> {
  let bytes = 0;
  for (const subfolder of [...(await filesIn(statisticsFolder(folder))), clipsFolder(folder)]) {
    for (const file of await filesIn(subfolder)) bytes += (await stat(file).catch(() => undefined))?.size ?? 0;
  }
  return bytes;
}

/** Forgets all statistics, transcripts and cut clips. Downloaded models stay. */
export async function clearCache(folder: string = defaultCacheFolder()): Promise<void> {
  const removals = [statisticsFolder, clipsFolder].map((within) =>
    rm(within(folder), { recursive: true, force: true }),
  );
  await Promise.all(removals).catch((cause: NodeJS.ErrnoException) => {
    const problem = `the cache cannot be cleared (${cause.code ?? cause.message})`;
    throw new SystemError({ file: folder, problem, remedy: "Check the folder and its permissions." }, { cause });
  });
}
