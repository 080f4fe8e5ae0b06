import { join } from "node:path";
import type { ResultWarning } from "@openstbench/core";
import { formatSuite, type SuiteRuns } from "@openstbench/report";
import { suitePagePieces } from "@openstbench/report/internal";
import { terminalLook } from "./deliver.ts";
import { type OutputFlags, pageOptionsOf } from "./flags.ts";
import { sayFailures, sayFigures, sayLinkedAudio, saySkips, sayWarningsOfSets, unsaid } from "./notices.ts";
import { FIGURES_FOLDER, otherRunsIn, writeSuite, writeSuiteFigures } from "./suite-files.ts";
import { EXIT, print, say } from "./terminal.ts";

/** Prints before it stores: if the disk is full, the scores are at least on the screen. */
async function printSuite(suite: SuiteRuns, flags: OutputFlags): Promise<void> {
  const { format = "table", out } = flags;
  print(
    format === "html"
      ? [
          ...(await suitePagePieces(suite, pageOptionsOf(flags, "."), out === undefined ? sayLinkedAudio : undefined)),
        ].join("")
      : formatSuite(suite, { format, ...terminalLook() }),
  );
}

async function storeSuite(suite: SuiteRuns, flags: OutputFlags): Promise<void> {
  const { out, figures = out === undefined ? undefined : join(out, FIGURES_FOLDER) } = flags;
  if (out !== undefined) {
    await writeSuite(out, suite, flags);
    say(`Stored in ${out}`);
    for (const folder of await otherRunsIn(out, suite))
      say(`warning: ${folder} holds the scores of an earlier call, and is no part of this report.`);
  }
  if (figures !== undefined) sayFigures(figures, await writeSuiteFigures(figures, suite, flags));
}

/** Prints a suite that was just scored, stores it with its figures, and sets the exit status. */
export async function deliverSuite(
  suite: SuiteRuns,
  flags: OutputFlags & { readonly out: string },
  alreadySaid: readonly ResultWarning[] = [],
): Promise<void> {
  sayWarningsOfSets([...suite.runs].map(([set, { result }]) => [set, unsaid(result.warnings, alreadySaid)]));
  for (const [set, run] of suite.runs) saySkips(run, set);
  await printSuite(suite, flags);
  const failed = [...suite.runs].filter(([set, run]) => sayFailures(run, set));
  await storeSuite(suite, flags);
  if (failed.length > 0) process.exitCode = EXIT.couldNotRun;
}

/** The same for stored runs, whose skips and failures are not this command's. */
export async function deliverStoredSuite(suite: SuiteRuns, flags: OutputFlags): Promise<void> {
  sayWarningsOfSets([...suite.runs].map(([set, { result }]) => [set, result.warnings]));
  await printSuite(suite, flags);
  await storeSuite(suite, flags);
}
