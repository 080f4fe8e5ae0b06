// What the kinds of system that do not stream have in common.
import { statSync } from "node:fs";
import { audioDuration } from "@openstbench/audio";
import { isOpenSTBenchError } from "@openstbench/core";
import { messageOf, rethrowLoadFailure } from "@openstbench/core/internal";
import { sampleFailure, TimeLimit, usualLimitMs } from "@openstbench/streaming/internal";
import type { Job } from "./system.ts";

export const isWritten = (path: string): boolean => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0;

/** A file that is kept is never asked for again, so one that is no audio must be a failure now. */
export async function checkSpeech({ speechPath }: Job): Promise<void> {
  await audioDuration(speechPath).catch((error) => {
    rethrowLoadFailure(error);
    const why = isOpenSTBenchError(error) ? error.fault.problem : messageOf(error);
    throw sampleFailure("bad-output", `its speech cannot be read (${why})`, "It must give a whole audio file.");
  });
}

export const overdue = (what: string, limitMs: number) =>
  sampleFailure(
    "time-limit",
    `${what} ${Number((limitMs / 1000).toFixed(1))} s`,
    "If it is only slow, raise its time_limit.",
  );

/** The time that a system has for one sample. */
export const limitFor = (seconds: number | undefined, { durationMs = 0 }: Job, signal: AbortSignal) =>
  new TimeLimit(seconds === undefined ? usualLimitMs(durationMs) : seconds * 1000, signal, (limitMs) =>
    overdue("the system had not finished after", limitMs),
  );
