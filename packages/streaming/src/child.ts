import type { ChildProcess } from "node:child_process";
import { sampleFailure } from "./failure.ts";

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
  readonly #ended: Promise<void>;
  #death: Error | undefined;
  #pending: { resolve(reply: Reply): void; reject(error: unknown): void } | undefined;

  constructor(child: ChildProcess) {
    this.#child = child;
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
    const giveUp = () => this.#pending?.reject(signal?.reason);
    signal?.addEventListener("abort", giveUp);
    return new Promise<Reply>((resolve, reject) => {
      this.#pending = { resolve, reject };
    }).finally(() => signal?.removeEventListener("abort", giveUp));
  }

  /** Lets an idle agent tidy up after `hangUp`; one that still owes a reply is past asking. */
  async close(hangUp: () => void): Promise<void> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), this.#pending ? 0 : FAREWELL_MS);
    if (!this.#pending && !this.#death) hangUp();
    await this.#ended;
    clearTimeout(timer);
  }
}
