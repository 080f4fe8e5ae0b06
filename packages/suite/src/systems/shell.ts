// We start no shell, but a user's command may, and that would run whatever a sample's text says.
import { basename } from "node:path";
import { OptionError } from "@openstbench/core";
import { placeholdersIn } from "./placeholders.ts";
import { SCRIPT } from "./program.ts";
import type { Job } from "./system.ts";

/** Each kind of interpreter, and the flag after which its script stands. */
const INTERPRETERS = [
  { name: /^(ba|da|z|k|c|tc|fi|a)?sh(\.exe)?$/i, flag: /^-[a-z]*c[a-z]*$/, takesAllWords: false },
  { name: /^(python[\d.]*|node|perl|ruby)(\.exe)?$/i, flag: /^-(\w?[cep]|-eval)$/, takesAllWords: false },
  { name: /^(cmd|powershell|pwsh)(\.exe)?$/i, flag: /^[-/]c(ommand)?$/i, takesAllWords: true },
];
const PLAIN_WORD = /^[\p{L}\p{N}\p{M}_./:@+,-]*$/u;

/** The words that an interpreter would run as code, as after `sh -c`. */
export function inlineScriptsIn(command: readonly string[]): string[] {
  return command.flatMap((word, place) => {
    const interpreter = INTERPRETERS.find(({ name }) => name.test(basename(word)));
    if (interpreter === undefined) return [];
    const rest = command.slice(place + 1);
    // Flags that follow a script's file or a module are that program's own.
    const flag = rest.findIndex((it) => interpreter.flag.test(it) || SCRIPT.test(it) || it === "-m");
    if (!interpreter.flag.test(rest[flag] ?? "")) return [];
    const after = rest.slice(flag + 1);
    return interpreter.takesAllWords ? after : (after.find((it) => !/^[-+]/.test(it)) ?? []);
  });
}

export function checkInlineScripts(
  command: readonly string[],
  jobs: readonly Job[],
  textFor: (job: Job, name: string) => string,
): void {
  for (const name of placeholdersIn(inlineScriptsIn(command))) {
    const risky = jobs.find((job) => !PLAIN_WORD.test(textFor(job, name)));
    if (risky === undefined) continue;
    throw new OptionError({
      problem: `{${name}} stands in a script, which would take that of sample "${risky.sample.id}" for code`,
      remedy: `Pass it as an argument, as in [sh, -c, 'program "$1"', sh, "{${name}}"].`,
    });
  }
}
