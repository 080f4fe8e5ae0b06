import { inspect } from "node:util";
import { isOpenSTBenchError, type Skip, SystemError } from "@openstbench/core";
import { messageOf, reasonOf, rethrowLoadFailure } from "@openstbench/core/internal";

type FailureCode =
  | "agent-error"
  | "agent-exited"
  | "bad-output"
  | "connection-lost"
  | "key-refused"
  | "no-output"
  | "rate-limited"
  | "time-limit";

/** A fault of the system under test, which costs the current sample only. */
export const sampleFailure = (skipped: FailureCode, problem: string, remedy: string): SystemError =>
  new SystemError({ skipped, problem, remedy });

export const badOutput = (problem: string, remedy: string) => sampleFailure("bad-output", problem, remedy);

/** A sample's failure that the agent's own process has already put into words. */
export class ReportedFailure extends Error {
  readonly skip: Skip;

  constructor(skip: Skip) {
    super(skip.reason);
    this.skip = skip;
  }
}

/** A short, printable form of a value that an agent or a server should not have given. */
export const preview = (value: unknown): string =>
  inspect(value, { depth: 1, maxArrayLength: 3, maxStringLength: 120, breakLength: Number.POSITIVE_INFINITY });

/** Whatever was thrown during a sample, as the reason why it has no output. */
export function describedSkip(error: unknown): Skip {
  if (error instanceof ReportedFailure) return error.skip;
  if (isOpenSTBenchError(error)) return { skipped: error.fault.skipped ?? "agent-error", reason: reasonOf(error) };
  const place = error instanceof Error ? /^\s+(at .*)$/m.exec(error.stack ?? "")?.[1] : undefined;
  return { skipped: "agent-error", reason: `the agent threw: ${messageOf(error)}${place ? ` (${place})` : ""}` };
}

/** The same, but a part of ours that cannot be loaded is no fault of the system under test, and ends the run. */
export function skipOf(error: unknown): Skip {
  rethrowLoadFailure(error);
  return describedSkip(error);
}
