/** Writes a suite's folder and its figures. */
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { writeRun } from "@openstbench/engine";
import { reportFigures, type SuiteRuns, suiteFigures } from "@openstbench/report";
import { reportPagePieces, suitePagePieces } from "@openstbench/report/internal";
import { removeFigures, writeFigures } from "./figure-files.ts";
import { chartOptionsOf, type OutputFlags, pageOptionsOf } from "./flags.ts";
import { sayLinkedAudio } from "./notices.ts";
import { removeFile, replaceFile } from "./replace-file.ts";
import { checkSuiteFolder, PAGE_FILE, SUITE_FILE, suiteFileText } from "./suite-folder.ts";

export const FIGURES_FOLDER = "figures";

/** The charts over all sets, and in a folder for each set its own. Gives the paths of the files, from `folder`. */
export async function writeSuiteFigures(folder: string, suite: SuiteRuns, flags: OutputFlags): Promise<string[]> {
  const options = chartOptionsOf(flags);
  const paths = await writeFigures(folder, await suiteFigures(suite, options));
  for (const [set, run] of suite.runs) {
    const names = await writeFigures(join(folder, set), await reportFigures(run, options));
    paths.push(...names.map((name) => join(set, name)));
  }
  return paths;
}

/** The runs of sets that the suite no longer has, which a gate could still be reading. */
export async function otherRunsIn(out: string, { runs }: SuiteRuns): Promise<string[]> {
  const others = (await readdir(out)).filter((name) => !runs.has(name)).map((name) => join(out, name));
  return others.filter((folder) => existsSync(join(folder, "result.json")));
}

/**
 * The sets' names must be safe as folders'. What covers all sets is removed first and written last, so a crash never leaves it over the sets of two calls.
 */
export async function writeSuite(out: string, suite: SuiteRuns, flags: OutputFlags): Promise<void> {
  await checkSuiteFolder(out);
  for (const name of [SUITE_FILE, PAGE_FILE]) await removeFile(join(out, name));
  for (const set of ["", ...suite.runs.keys()]) await removeFigures(join(out, FIGURES_FOLDER, set));
  for (const [set, run] of suite.runs) {
    const folder = join(out, set);
    await writeRun(folder, run, { [PAGE_FILE]: await reportPagePieces(run, pageOptionsOf(flags, folder)) });
  }
  const { runs, systems = [], aspects = {}, unscored } = suite;
  await replaceFile(join(out, SUITE_FILE), suiteFileText({ sets: [...runs.keys()], systems, aspects, unscored }));
  await replaceFile(join(out, PAGE_FILE), await suitePagePieces(suite, pageOptionsOf(flags, out), sayLinkedAudio));
}
