import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";

async function changing(file: string, change: () => Promise<void>): Promise<void> {
  try {
    await change();
  } catch (cause) {
    const problem = `it cannot be written (${(cause as NodeJS.ErrnoException).code ?? messageOf(cause)})`;
    const remedy = "Free some space or choose a writable folder, and run the same command again.";
    throw new SystemError({ file, problem, remedy }, { cause });
  }
}

export const removeFile = (file: string) => changing(file, () => rm(file, { force: true }));

/** By a rename, so that nobody finds half of it. */
export const replaceFile = (file: string, text: string | Iterable<string>) =>
  changing(file, async () => {
    const partial = `${file}.${process.pid}.tmp`;
    await mkdir(dirname(file), { recursive: true });
    try {
      await writeFile(partial, text);
      await rename(partial, file);
    } finally {
      await rm(partial, { force: true });
    }
  });
