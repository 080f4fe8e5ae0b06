#!/usr/bin/env node
import manifest from "../package.json" with { type: "json" };
import { createProgram, exitStatusFor } from "./cli/program.ts";
import { EXIT, say } from "./cli/terminal.ts";

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no fault.
  if (code === "EPIPE") return;
  say(`error: standard output cannot be written (${message})`);
  process.exit(EXIT.couldNotRun);
});

try {
  await createProgram(manifest.version).parseAsync();
} catch (error) {
  process.exitCode = exitStatusFor(error);
}
