import { OptionError } from "@openstbench/core";
import { sampleFailure, skipOf } from "@openstbench/streaming/internal";
import { withHome } from "../file/read-suite.ts";
import type { SystemKeys } from "../file/schema.ts";
import { checkSpeech, isWritten, limitFor } from "./offline.ts";
import { filled, placeholdersIn, textOf } from "./placeholders.ts";
import { checkProgram, runProgram } from "./program.ts";
import { checkInlineScripts } from "./shell.ts";
import { inLanes, type Job, type LiveSystem, type Output } from "./system.ts";

const SPEECH = "target_audio";

const textFor = (job: Job, name: string) => (name === SPEECH ? job.speechPath : textOf(job.sample, name)!);

/** A program that is run once per sample. What it prints is its text. */
export function commandSystem(keys: SystemKeys<"command">, folder: string): LiveSystem {
  const { command, concurrency = 1, time_limit: limitSeconds } = keys;
  const names = placeholdersIn(command);
  const speaks = names.includes(SPEECH);

  async function outputOf(job: Job, signal: AbortSignal): Promise<Output> {
    const limit = limitFor(limitSeconds, job, signal);
    const line = command.map((word) => filled(withHome(word), (name) => textFor(job, name)));
    const printed = await runProgram(line, { folder, signal: limit.signal, printsText: true }).finally(() =>
      limit.end(),
    );
    if (speaks && !isWritten(job.speechPath)) {
      throw sampleFailure("no-output", "the program wrote no speech", "It must write a file at {target_audio}.");
    }
    if (speaks) await checkSpeech(job);
    return { hypothesis: printed.trim(), speaks };
  }

  return {
    gives: speaks ? ["hypothesis", "targetAudio"] : ["hypothesis"],
    needs: names.filter((name) => name !== SPEECH),
    reads: () => ["source_audio", "source_lang"],
    commandLine: command,
    identity: async () => ({ command }),
    check(jobs) {
      if (placeholdersIn(command.slice(0, 1)).length > 0) {
        throw new OptionError({ problem: "a sample cannot choose the program", remedy: "Name the program first." });
      }
      checkProgram(command, folder);
      checkInlineScripts(command, jobs, textFor);
      return [];
    },
    run: (jobs, { signal, keep }) =>
      inLanes(jobs, concurrency, signal, async (job) => {
        const outcome = await outputOf(job, signal).catch(skipOf);
        if (!signal.aborted) keep(job, outcome);
      }),
  };
}
