import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { isDrawnFigure } from "@openstbench/report/internal";
import { removeFile, replaceFile } from "./replace-file.ts";

/** Only files that we drew under this very name: a copy that the user renamed, or a drawing of their own, stays. */
export async function removeFigures(folder: string): Promise<void> {
  for (const name of (await readdir(folder).catch(() => [])).filter((it) => it.endsWith(".svg"))) {
    const file = join(folder, name);
    if (isDrawnFigure(name, await readFile(file, "utf8").catch(() => ""))) await removeFile(file);
  }
}

/** In the place of those that an earlier call drew there. Gives the names of the files. */
export async function writeFigures(folder: string, figures: ReadonlyMap<string, string>): Promise<string[]> {
  await removeFigures(folder);
  for (const [name, svg] of figures) await replaceFile(join(folder, name), svg);
  return [...figures.keys()];
}
