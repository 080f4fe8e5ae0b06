import { createContext, Script } from "node:vm";
import { sampleFailure } from "./failure.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

let interruptible: { script: Script; context: { call?: () => unknown } } | undefined;

function unfinishedAfter(limitMs: number): Error {
  const problem = `the system had not finished after ${Number((limitMs / 1000).toFixed(1))} s`;
  const remedy = "An agent must mark its last output as finished. If it is only slow, raise the time limit.";
  return sampleFailure("time-limit", problem, remedy);
}

/** The time that one sample, or one restart, may take. */
export class TimeLimit {
  readonly #controller = new AbortController();
  readonly #expire: () => void;
  readonly #endsAt: number;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #outer: AbortSignal | undefined;
  readonly #follow = () => this.#controller.abort(this.#outer?.reason);
  /** Fires when the time is up, the run is cancelled, or the sample has ended. */
  readonly signal: AbortSignal = this.#controller.signal;

  constructor(limitMs: number, outer?: AbortSignal, overdue = unfinishedAfter) {
    this.#expire = () => this.#controller.abort(overdue(limitMs));
    this.#endsAt = performance.now() + limitMs;
    this.#timer = limitMs < LONGEST_TIMER_MS ? setTimeout(this.#expire, limitMs) : undefined;
    this.#outer = outer;
    outer?.addEventListener("abort", this.#follow);
    if (outer?.aborted) this.#follow();
  }

  /** Reads the clock itself, because no timer fires while an agent keeps the event loop busy. */
  check(): void {
    if (performance.now() > this.#endsAt) this.#expire();
    this.signal.throwIfAborted();
  }

  /** Calls into an agent on this thread. Only `vm`'s watchdog can break a loop that never yields. */
  interrupting<Value>(call: () => Value): Value {
    this.check();
    if (this.#timer === undefined) return call();
    interruptible ??= { script: new Script("call()"), context: createContext({}) };
    interruptible.context.call = call;
    const timeout = Math.max(1, Math.ceil(this.#endsAt - performance.now()));
    try {
      return interruptible.script.runInContext(interruptible.context, { timeout, displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") this.#expire();
      throw this.signal.aborted ? this.signal.reason : error;
    }
  }

  /** Unlike `end`, leaves the signal to follow the outer one. */
  stopTimer(): void {
    clearTimeout(this.#timer);
  }

  end(): void {
    this.stopTimer();
    this.#outer?.removeEventListener("abort", this.#follow);
    this.#controller.abort();
  }
}
