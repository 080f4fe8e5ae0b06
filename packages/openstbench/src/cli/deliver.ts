import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { OptionError, type ResultWarning, type Run } from "@openstbench/core";
import { writeRun } from "@openstbench/engine";
import { formatResult, reportFigures } from "@openstbench/report";
import { reportPagePieces } from "@openstbench/report/internal";
import { chartOptionsOf, type OutputFlags, pageOptionsOf } from "./flags.ts";
import type { Gate } from "./gate.ts";
import { sayFailures, sayFigures, sayLinkedAudio, saySkips, sayWarnings, unsaid } from "./notices.ts";
import { EXIT, print, say } from "./terminal.ts";

/** Finds out before hours of work that their result could not be stored. Nothing is created. */
export function checkOutFolder(out: string | undefined, flag = "--out"): void {
  if (out === undefined) return;
  let existing = resolve(out);
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  const refuse = (problem: string) =>
    new OptionError({ file: existing, problem, remedy: `Give ${flag} a folder that you can write to.` });
  if (!statSync(existing).isDirectory()) throw refuse("this is a file, not a folder");
  try {
    accessSync(existing, constants.W_OK);
  } catch {
    throw refuse("this folder cannot be written to");
  }
}

export function checkOutFolders({ out, figures }: OutputFlags): void {
  checkOutFolder(out);
  checkOutFolder(figures, "--figures");
}

export const terminalLook = () => ({
  width: process.stdout.columns,
  color: process.stdout.isTTY && process.stdout.hasColors(),
});

type Delivery = {
  readonly gate?: Gate;
  readonly alreadySaid?: readonly ResultWarning[];
  /** The run is only being shown again, so its skips and failures are not this command's. */
  readonly isStored?: boolean;
};

/** Prints a run, stores it, passes it through the gate and sets the exit status. */
export async function deliver(
  run: Run,
  flags: OutputFlags,
  { gate, alreadySaid = [], isStored = false }: Delivery = {},
): Promise<void> {
  const { format = "table", out, figures } = flags;
  const pageIn = (folder: string, onAudio?: typeof sayLinkedAudio) =>
    reportPagePieces(run, pageOptionsOf(flags, folder), onAudio);

  sayWarnings(unsaid(run.result.warnings, alreadySaid));
  if (!isStored) saySkips(run);
  // Printed first: if the disk is full, the scores are at least on the screen.
  print(
    format === "html"
      ? [...(await pageIn(".", out === undefined ? sayLinkedAudio : undefined))].join("")
      : formatResult(run.result, { format, ...terminalLook() }),
  );
  const anyFailed = !isStored && sayFailures(run);
  if (out !== undefined) {
    await writeRun(out, run, run.result.shard ? {} : { "report.html": await pageIn(out, sayLinkedAudio) });
    say(`Stored in ${out}`);
  }
  if (figures !== undefined) {
    const { writeFigures } = await import("./figure-files.ts");
    sayFigures(figures, await writeFigures(figures, await reportFigures(run, chartOptionsOf(flags))));
  }

  const misses = (await gate?.missesOf(run)) ?? [];
  for (const { message } of misses) say(`failed: ${message}`);
  if (misses.some(({ undecided }) => !undecided)) process.exitCode = EXIT.requirementMissed;
  else if (anyFailed || misses.length > 0) process.exitCode = EXIT.couldNotRun;
}
