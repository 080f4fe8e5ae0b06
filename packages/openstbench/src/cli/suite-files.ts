/** Writes a suite's folder and its figures. */
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { writeRun } from "@openstbench/engine";
import { type SuiteRuns, suiteFigures } from "@openstbench/report";
import { isDrawnFigure, isFigureName, reportPagePieces, suitePagePieces } from "@openstbench/report/internal";
import { checkSuiteFolder, PAGE_FILE, SUITE_FILE, suiteFileText } from "./suite-folder.ts";

export const FIGURES_FOLDER = "figures";

async function changing(file: string, change: () => Promise<void>): Promise<void> {
  try {
    await change();
  } catch (cause) {
    const problem = `it cannot be written (${(cause as NodeJS.ErrnoException).code ?? messageOf(cause)})`;
    const remedy = "Free some space or choose a writable folder, and run the same command again.";
    throw new SystemError({ file, problem, remedy }, { cause });
  }
}

const remove = (file: string) => changing(file, () => rm(file, { force: true }));

/** By a rename, so that nobody finds half of it. */
const replace = (file: string, text: string | Iterable<string>) =>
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

/** Only files with both our name and our mark: a copy that the user renamed, or a drawing of their own, stays. */
async function removeFigures(folder: string): Promise<void> {
  for (const name of (await readdir(folder).catch(() => [])).filter(isFigureName)) {
    const file = join(folder, name);
    if (isDrawnFigure(await readFile(file, "utf8").catch(() => ""))) await remove(file);
  }
}

/** Gives the names of the files. */
export async function writeFigures(folder: string, suite: SuiteRuns): Promise<string[]> {
  await removeFigures(folder);
  const figures = await suiteFigures(suite);
  for (const [name, svg] of figures) await replace(join(folder, name), svg);
  return [...figures.keys()];
}

/** The runs of sets that the suite no longer has, which a gate could still be reading. */
export async function otherRunsIn(out: string, { runs }: SuiteRuns): Promise<string[]> {
  const others = (await readdir(out)).filter((name) => !runs.has(name)).map((name) => join(out, name));
  return others.filter((folder) => existsSync(join(folder, "result.json")));
}

/**
 * The sets' names must be safe as folders'. What covers all sets is removed first and written last, so a crash never leaves it over the sets of two calls.
 */
export async function writeSuite(out: string, suite: SuiteRuns, audioBudgetBytes?: number): Promise<void> {
  await checkSuiteFolder(out);
  for (const name of [SUITE_FILE, PAGE_FILE]) await remove(join(out, name));
  await removeFigures(join(out, FIGURES_FOLDER));
  for (const [set, run] of suite.runs) {
    const folder = join(out, set);
    await writeRun(folder, run, { [PAGE_FILE]: await reportPagePieces(run, { folder, audioBudgetBytes }) });
  }
  const { runs, systems = [], aspects = {}, unscored } = suite;
  await replace(join(out, SUITE_FILE), suiteFileText({ sets: [...runs.keys()], systems, aspects, unscored }));
  await replace(join(out, PAGE_FILE), await suitePagePieces(suite, { folder: out, audioBudgetBytes }));
}
