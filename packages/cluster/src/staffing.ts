import { SystemError } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { BEAT_MS, labelOf, type Offer, workersOn } from "./board.ts";
import type { Server } from "./connection.ts";

/** How long a suitable worker is given to appear among unsuitable ones. */
const REFUSED_MS = 5 * BEAT_MS;

/** Tells a run whether anybody will do its work. It outlives a session, so an empty cluster is waited for only once. */
export class Staffing {
  readonly waitMs: number;
  readonly #server: Server;
  readonly #said = new Set<string>();
  #lastChance: { readonly queue: string; at: number } | undefined;
  #emptySince: number | undefined;

  constructor(server: Server, waitMs: number) {
    this.#server = server;
    this.waitMs = waitMs;
  }

  /** Gives the reason to stop waiting, once there is one. */
  async check(offer: Offer, say: (note: string) => void): Promise<SystemError | undefined> {
    const { live: workers } = await workersOn(this.#server.redis).read();
    const now = performance.now();
    const sayOnce = (note: string) => {
      if (!this.#said.has(note)) say(note);
      this.#said.add(note);
    };
    const refusals = workers.flatMap(({ name, refusals }) =>
      refusals[offer.queue] === undefined ? [] : [`${name} refuses ${labelOf(offer)}: ${refusals[offer.queue]}`],
    );
    for (const refusal of refusals) sayOnce(`Worker ${refusal}`);
    if (this.#lastChance?.queue !== offer.queue || refusals.length < workers.length) {
      this.#lastChance = { queue: offer.queue, at: now };
    }
    this.#emptySince = workers.length === 0 ? (this.#emptySince ?? now) : undefined;

    if (this.#emptySince !== undefined) {
      const { name } = this.#server;
      if (now - this.#emptySince > 2 * BEAT_MS) sayOnce(`No worker is connected to ${name}. Waiting for one.`);
      if (now - this.#emptySince < this.waitMs) return undefined;
      const problem = `no worker has connected to ${name} in ${this.waitMs / 1000} s`;
      const worker = optionWord("startWorker", undefined, "a worker, by startWorker() or startQueueWorker(),");
      return new SystemError({ problem, remedy: `Start ${worker} with the same ${optionWord("url")}.` });
    }
    if (refusals.length < workers.length || now - this.#lastChance.at < Math.min(this.waitMs, REFUSED_MS)) {
      return undefined;
    }
    const remedy =
      "Give the workers this run's version, models, device and plugins, and the audio under the same paths.";
    return new SystemError({ problem: `no worker will do this work. Worker ${refusals[0]}`, remedy });
  }
}
