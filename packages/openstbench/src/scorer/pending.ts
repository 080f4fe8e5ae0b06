import { OpenSTBenchError } from "@openstbench/core";

export const MAX_PENDING_SAMPLES = 10_000;

/** A scorer has as much work as it takes. Nothing is wrong with the call, which can be made again later. */
export class ScorerBusyError extends OpenSTBenchError {
  override readonly name = "ScorerBusyError";
  constructor(pendingSamples: number, maxPendingSamples: number) {
    super("OPENSTBENCH_SYSTEM", {
      problem: `the scorer is busy with ${pendingSamples} of at most ${maxPendingSamples} samples`,
      remedy: "Call again when earlier calls have finished, or raise maxPendingSamples.",
    });
  }
}

/** Counts the samples of the calls that have not finished. */
export class Pending {
  samples = 0;
  #calls = 0;
  #waiters: (() => void)[] = [];

  /** A call of any size fits when it is alone, or it could never be made. */
  hasRoomFor(samples: number, most: number): boolean {
    return this.#calls === 0 || this.samples + samples <= most;
  }

  async during<Value>(samples: number, work: () => Promise<Value>): Promise<Value> {
    this.#calls++;
    this.samples += samples;
    try {
      return await work();
    } finally {
      this.#calls--;
      this.samples -= samples;
      for (const wake of this.#waiters.splice(0)) wake();
    }
  }

  async untilRoomFor(samples: number, most: number): Promise<void> {
    while (!this.hasRoomFor(samples, most)) await new Promise<void>((wake) => this.#waiters.push(wake));
  }

  untilIdle(): Promise<void> {
    return this.untilRoomFor(1, 0);
  }
}
