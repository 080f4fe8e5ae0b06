// What to do when a remote system turns a sample away: try again, lose the sample, or give the system up.
import { setTimeout } from "node:timers/promises";
import { type Fault, isOpenSTBenchError, SystemError } from "@openstbench/core";
import { retryAfterSeconds } from "@openstbench/core/internal";

const STOPPED = "system-stopped";
/** The failures that may pass, and how fast their waits grow. Rate limits are often counted by the minute. */
const WAIT_GROWTH = new Map([
  ["rate-limited", 4],
  ["connection-lost", 2],
]);
const MOST_RETRIES = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
/** So many samples in a row may be turned away before the system is given up. */
const MOST_IN_A_ROW = 3;

/** A failure that comes with the wait that the server asked for. */
class Deferred extends SystemError {
  readonly waitMs: number;

  constructor(fault: Fault, waitMs: number) {
    super(fault);
    this.waitMs = waitMs;
  }
}

/** The failure for an HTTP status that is no success. `said` must hold no key. */
export function refusalFor(status: number, said: string, retryAfter?: string): SystemError {
  const problem = `the server answered with status ${status}${said && ` (${said})`}`;
  if (status === 401 || status === 403) {
    return new SystemError({
      skipped: "key-refused",
      problem,
      remedy: "Check the key, and that it may use this model.",
    });
  }
  if (status !== 408 && status !== 429 && status < 500) {
    return new SystemError({
      skipped: "agent-error",
      problem,
      remedy: "Check the address, the model and the languages.",
    });
  }
  const fault = { skipped: status === 429 ? "rate-limited" : "connection-lost", problem, remedy: "Try again later." };
  const waitMs = retryAfterSeconds(retryAfter) * 1000;
  return waitMs > 0 ? new Deferred(fault, waitMs) : new SystemError(fault);
}

const codeOf = (error: unknown) => (isOpenSTBenchError(error) ? error.fault.skipped : undefined) ?? "";

/** Whether this error ends all work on its system, and not one sample alone. */
export const isSystemStopped = (error: unknown): boolean => codeOf(error) === STOPPED;

/** One for each system, shared by its samples in flight. */
export class Retrying {
  #turnedAway = 0;
  #stopped: SystemError | undefined;

  /** Makes one sample's attempts, each from the start. Throws the last failure, or one that `isSystemStopped`. */
  async run<Value>(attempt: () => Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
    for (let retries = 0; ; retries++) {
      if (this.#stopped) throw this.#stopped;
      try {
        const value = await attempt();
        this.#turnedAway = 0;
        return value;
      } catch (error) {
        signal?.throwIfAborted();
        const growth = WAIT_GROWTH.get(codeOf(error));
        if (growth === undefined || retries === MOST_RETRIES) throw this.#counted(error);
        const waitMs = error instanceof Deferred ? error.waitMs : FIRST_WAIT_MS * growth ** retries;
        // The timer's own error would hide why the run was cancelled.
        await setTimeout(Math.min(waitMs, LONGEST_WAIT_MS), undefined, { signal }).catch(() =>
          signal?.throwIfAborted(),
        );
      }
    }
  }

  #counted(error: unknown): unknown {
    this.#turnedAway = [...WAIT_GROWTH.keys(), "key-refused"].includes(codeOf(error)) ? this.#turnedAway + 1 : 0;
    if (this.#turnedAway < MOST_IN_A_ROW) return error;
    const { problem, remedy } = (error as SystemError).fault;
    this.#stopped ??= new SystemError({
      skipped: STOPPED,
      problem: `${MOST_IN_A_ROW} samples in a row were turned away: ${problem}`,
      remedy,
    });
    return this.#stopped;
  }
}
