import type { ChildProcess } from "node:child_process";
import { untilAborted } from "@openstbench/core/internal";
import { sampleFailure } from "./failure.ts";
import { endWithUs } from "./process-groups.ts";

const FAREWELL_MS = 2000;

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
    endWithUs(child);
    this.#ended = new Promise((resolve) => {
      const end = (how: string) => {
        this.#death ??= sampleFailure("agent-exited", `the agent's process ${how}`, "See what it printed above.");
        this.#pending?.reject(this.#death);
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
