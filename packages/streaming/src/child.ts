import type { ChildProcess } from "node:child_process";
import { sampleFailure } from "./failure.ts";
import { untilAborted } from "./time-limit.ts";

const FAREWELL_MS = 2000;

/** An agent's process leads a group of its own, so that whatever it starts, such as a model's server, ends with it. */
export const OWN_GROUP = process.platform !== "win32";

function killGroup(child: ChildProcess): void {
  try {
    if (child.pid !== undefined) process.kill(OWN_GROUP ? -child.pid : child.pid, "SIGKILL");
  } catch {
    // Nothing was left to kill.
  }
}

/** A process that holds an agent, and answers one request at a time. */
export class AgentProcess<Reply> {
  readonly #child: ChildProcess;
  readonly #hangUp: () => void;
  readonly #ended: Promise<void>;
  #death: Error | undefined;
  #pending: { resolve(reply: Reply): void; reject(error: unknown): void } | undefined;

  /** `hangUp` tells an idle agent to end. */
  constructor(child: ChildProcess, hangUp: () => void) {
    this.#child = child;
    this.#hangUp = hangUp;
    // A busy agent would not notice that its pipe has closed, and would outlive us.
    const kill = () => killGroup(child);
    process.once("exit", kill);
    this.#ended = new Promise((resolve) => {
      const end = (how: string) => {
        this.#death ??= sampleFailure("agent-exited", `the agent's process ${how}`, "See what it printed above.");
        this.#pending?.reject(this.#death);
        process.off("exit", kill);
        if (OWN_GROUP) kill();
        resolve();
      };
      child.once("exit", (code, signal) => end(signal ? `was killed by ${signal}` : `ended with status ${code}`));
      child.on("error", (error) => end(`failed: ${error.message}`));
    });
  }

  receive(reply: Reply): void {
    this.#pending?.resolve(reply);
    this.#pending = undefined;
  }

  /** Waits for the next reply. */
  reply(signal?: AbortSignal): Promise<Reply> {
    signal?.throwIfAborted();
    if (this.#death) return Promise.reject(this.#death);
    const reply = new Promise<Reply>((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
    return untilAborted(reply, signal);
  }

  /** Waits until the agent has loaded. The process is ended if that fails, or if `check` throws at its first reply. */
  async loaded(signal: AbortSignal | undefined, check: (first: Reply) => void): Promise<void> {
    try {
      check(await this.reply(signal));
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** An idle agent gets time to tidy up. One that still owes a reply is killed at once. */
  async close(): Promise<void> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), this.#pending ? 0 : FAREWELL_MS);
    if (!this.#pending && !this.#death) this.#hangUp();
    await this.#ended;
    clearTimeout(timer);
  }
}
