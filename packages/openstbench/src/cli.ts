#!/usr/bin/env node
import { spellOptions } from "@openstbench/core/internal";
import manifest from "../package.json" with { type: "json" };
import { optimiseOnlyHotCode } from "./cli/optimiser.ts";
import { wordsOfCommand } from "./cli/option-words.ts";
import { createProgram, exitStatusFor } from "./cli/program.ts";
import { EXIT, say } from "./cli/terminal.ts";

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no fault.
  if (code === "EPIPE") return;
  say(`error: standard output cannot be written (${message})`);
  process.exit(EXIT.couldNotRun);
});

// With nobody left to read the messages, the run goes on to its own status.
process.stderr.on("error", () => {});

// Node would exit with 1, which here means a missed gate.
process.on("uncaughtException", (error) => process.exit(exitStatusFor(error)));

optimiseOnlyHotCode();

try {
  await createProgram(manifest.version)
    .hook("preAction", async (_, command) => spellOptions(await wordsOfCommand(command.name())))
    .parseAsync();
} catch (error) {
  process.exitCode = exitStatusFor(error);
}
