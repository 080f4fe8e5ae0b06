import { statSync } from "node:fs";
import { basename } from "node:path";
import { OptionError, type Sample } from "@openstbench/core";
import { sampleFailure, skipOf, TimeLimit, usualLimitMs } from "@openstbench/streaming/internal";
import type { SystemKeys } from "../file/schema.ts";
import { filled, placeholdersIn, textOf } from "./placeholders.ts";
import { checkProgram, runProgram } from "./program.ts";
import { inLanes, type Job, type LiveSystem, type Output } from "./system.ts";

const SPEECH = "target_audio";
const SHELL = /^((ba|da|z|k|c|tc|fi|a)?sh|cmd|powershell|pwsh)(\.exe)?$/i;
const SCRIPT_FLAG = /^(-[a-z]*c|\/c|-command)$/i;
const PLAIN_WORD = /^[\p{L}\p{N}\p{M}_./:@+,-]*$/u;

export const isWritten = (path: string): boolean => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0;

/** The time that an offline system has for one sample. */
export const limitFor = (seconds: number | undefined, { durationMs = 0 }: Job, signal: AbortSignal) =>
  new TimeLimit(seconds === undefined ? usualLimitMs(durationMs) : seconds * 1000, signal, (limitMs) => {
    const problem = `the system had not finished after ${Number((limitMs / 1000).toFixed(1))} s`;
    return sampleFailure("time-limit", problem, "If it is only slow, raise its time_limit.");
  });

/** A command that starts a shell itself would have that shell run whatever a sample's text says. */
function checkShellScript(command: readonly string[], samples: readonly Sample[]): void {
  const shell = command.findIndex((word) => SHELL.test(basename(word)));
  const flag = shell === -1 ? -1 : command.findIndex((word, index) => index > shell && SCRIPT_FLAG.test(word));
  if (flag === -1) return;
  for (const name of placeholdersIn(command.slice(flag + 1, flag + 2))) {
    const risky = samples.find((sample) => !PLAIN_WORD.test(textOf(sample, name) ?? ""));
    if (risky === undefined) continue;
    throw new OptionError({
      problem: `{${name}} stands in a shell's script, which would take that of sample "${risky.id}" for code`,
      remedy: `Pass it as an argument: [sh, -c, 'program "$1"', sh, "{${name}}"].`,
    });
  }
}

/** A program that is run once per sample. What it prints is its text. */
export function commandSystem(keys: SystemKeys<"command">, folder: string): LiveSystem {
  const { command, concurrency = 1, time_limit: limitSeconds } = keys;
  const names = placeholdersIn(command);
  const speaks = names.includes(SPEECH);

  async function outputOf(job: Job, signal: AbortSignal): Promise<Output> {
    const textFor = (name: string) => (name === SPEECH ? job.speechPath : textOf(job.sample, name)!);
    const limit = limitFor(limitSeconds, job, signal);
    const line = command.map((word) => filled(word, textFor));
    const printed = await runProgram(line, { folder, signal: limit.signal, printsText: true }).finally(() =>
      limit.end(),
    );
    if (speaks && !isWritten(job.speechPath)) {
      throw sampleFailure("no-output", "the program wrote no speech", "It must write a file at {target_audio}.");
    }
    return { hypothesis: printed.trim(), speaks };
  }

  return {
    gives: speaks ? ["hypothesis", "targetAudio"] : ["hypothesis"],
    needs: names.filter((name) => name !== SPEECH),
    reads: ["source_audio", "source_lang"],
    commandLine: command,
    identity: async () => ({ command }),
    check(samples) {
      if (placeholdersIn(command.slice(0, 1)).length > 0) {
        throw new OptionError({ problem: "a sample cannot choose the program", remedy: "Name the program first." });
      }
      checkProgram(command, folder);
      checkShellScript(command, samples);
      return [];
    },
    run: (jobs, { signal, keep }) =>
      inLanes(jobs, concurrency, signal, async (job) => {
        const outcome = await outputOf(job, signal).catch(skipOf);
        if (!signal.aborted) keep(job, outcome);
      }),
  };
}
