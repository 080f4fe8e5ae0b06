import { mkdir, open, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";

/** `content` is asked for when the files before it have been written. */
export type NewFile = { readonly path: string; content(): Iterable<string> | string };

const PENDING_SUFFIX = /^\.\d+-[a-z\d]+\.tmp$/;

/** The files that were written to replace `path`, and have not. */
export async function pendingFor(path: string): Promise<string[]> {
  const [folder, name] = [dirname(path), basename(path)];
  const isPending = (other: string) => other.startsWith(name) && PENDING_SUFFIX.test(other.slice(name.length));
  return (await readdir(folder)).filter(isPending).map((other) => join(folder, other));
}

function writeError(file: string, cause: unknown, state: string): SystemError {
  const { code } = cause as NodeJS.ErrnoException;
  const isFull = code === "ENOSPC" || code === "EDQUOT";
  const problem = isFull ? "the disk is full" : `it cannot be written (${code ?? messageOf(cause)})`;
  const remedy = `${isFull ? "Free some space" : "Choose a writable folder"}, and run the same command again. ${state}`;
  return new SystemError({ file, problem, remedy }, { cause });
}

/** So that a power cut keeps the order of the renames. Windows cannot do this for a folder. */
async function flushFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** Removes what killed writers left. A file that has changed since `startMs` belongs to one that is still at work. */
async function removeAbandoned(path: string, startMs: number): Promise<void> {
  for (const pending of await pendingFor(path)) if ((await stat(pending)).mtimeMs < startMs) await rm(pending);
}

/**
 * Replaces a run's files, where no system can rename two at once. All are written under other names, and the renaming of
 * `index` is the one moment at which the new run takes over. If `data` is not renamed after it, a reader finds it by
 * `pendingFor` and the digest in `index`. `derived` files carry no digest, so the old ones go first.
 */
export async function replaceFiles(index: NewFile, data: NewFile, derived: readonly NewFile[]): Promise<void> {
  const startMs = Date.now();
  const suffix = `.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const files = [...derived, data, index];
  let current = "";
  const each = async (some: readonly NewFile[], step: (file: NewFile) => Promise<unknown>) => {
    for (const file of some) {
      current = file.path;
      await step(file);
    }
  };
  const putInPlace = ({ path }: NewFile) => rename(path + suffix, path);
  try {
    await each(files, async ({ path, content }) => {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path + suffix, content(), { flush: true });
    });
    await each(derived, ({ path }) => rm(path, { force: true }));
    await each([index], putInPlace);
  } catch (cause) {
    await Promise.allSettled(files.map(({ path }) => rm(path + suffix, { force: true })));
    throw writeError(current, cause, "Any earlier run there still opens.");
  }
  // Some network file systems refuse, and the run is whole without it.
  await flushFolder(dirname(index.path)).catch(() => {});
  try {
    await each([data, ...derived], putInPlace);
  } catch (cause) {
    throw writeError(current, cause, "The new run is stored, and opens.");
  }
  await Promise.allSettled(files.map(({ path }) => removeAbandoned(path, startMs)));
}
