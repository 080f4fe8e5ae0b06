import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ModelError, type Progress, type Sample, SystemError, type WorkContext } from "@openstbench/core";
import { messageOf, reasonOf } from "@openstbench/core/internal";
import type { RunnerJob, RunnerSession } from "@openstbench/engine";
import { Queue } from "bullmq";
import { packBatch } from "./batch.ts";
import { type Batch, BEAT_MS, labelOf, type Offer, type Outcomes, offersOn, PREFIX, VERSION } from "./board.ts";
import { atMost, type Server } from "./connection.ts";
import type { Staffing } from "./staffing.ts";

const ATTEMPTS = 3;
const COLLECT_MS = 100;

type Pending = { readonly batch: Batch; resolve(outcomes: Outcomes): void; reject(error: unknown): void };

/** One model's batches. Results are collected, not waited for as events, which a restart of the server would lose. */
export class QueueSession implements RunnerSession {
  readonly #server: Server;
  readonly #staffing: Staffing;
  readonly #offer: Offer;
  readonly #queue: Queue<Batch, Outcomes>;
  readonly #pending = new Map<string, Pending>();
  readonly #ended = new AbortController();
  /** Counts beats, not time, so that a run that was suspended does not blame the server when it wakes. */
  readonly #silence = setInterval(() => {
    if (this.#silentBeats++ * BEAT_MS > this.#staffing.waitMs) this.#end(this.#serverGone());
  }, BEAT_MS);
  #silentBeats = 0;
  #onProgress: Progress | undefined;
  #runSignal: AbortSignal | undefined;

  constructor(server: Server, job: RunnerJob, staffing: Staffing) {
    this.#server = server;
    this.#staffing = staffing;
    this.#offer = { ...job, queue: randomUUID(), version: VERSION, postedAt: Date.now() };
    this.#queue = new Queue(this.#offer.queue, { connection: server.redis, prefix: PREFIX });
    this.#queue.on("error", () => {});
    this.#attend().catch((error) => this.#end(this.#serverFault(error)));
  }

  async measure(samples: readonly Sample[], { signal, onProgress }: WorkContext = {}): Promise<Outcomes> {
    const batch = await packBatch(samples, this.#offer.fields);
    signal?.throwIfAborted();
    this.#ended.signal.throwIfAborted();
    this.#onProgress = onProgress;
    // Every batch brings the run's signal, and adding the same listener again does nothing.
    this.#runSignal = signal;
    signal?.addEventListener("abort", this.#cancel);
    const id = randomUUID();
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { batch, resolve, reject });
      this.#submit(id, batch).catch((error) => this.#end(this.#serverFault(error)));
    });
  }

  async close(): Promise<void> {
    this.#end(new Error("the session is closed"));
    const withdrawn = offersOn(this.#server.redis).withdraw(this.#offer.queue);
    await atMost(BEAT_MS, Promise.all([withdrawn, this.#queue.obliterate({ force: true })]));
    await atMost(BEAT_MS, this.#queue.close());
  }

  readonly #cancel = () => this.#end(this.#runSignal?.reason);

  /** Adding an id that the server still has does nothing. */
  #submit(jobId: string, batch: Batch) {
    return this.#queue.add("batch", batch, { jobId, attempts: ATTEMPTS });
  }

  async #attend(): Promise<void> {
    for (let lastBeat = Number.NEGATIVE_INFINITY; !this.#ended.signal.aborted; ) {
      try {
        await this.#collect();
        if (performance.now() - lastBeat >= BEAT_MS) {
          await this.#beat();
          lastBeat = performance.now();
        }
      } catch (error) {
        // A server that is reading its data back refuses commands for a while.
        if (!messageOf(error).startsWith("LOADING")) throw error;
      }
      await sleep(COLLECT_MS);
    }
  }

  async #collect(): Promise<void> {
    for (const job of await this.#queue.getJobs(["completed", "failed"])) {
      if (job?.id === undefined) continue;
      const pending = this.#pending.get(job.id);
      this.#pending.delete(job.id);
      if (Array.isArray(job.returnvalue)) pending?.resolve(job.returnvalue);
      else pending?.reject(batchFailure(job.failedReason));
      await job.remove();
    }
  }

  async #beat(): Promise<void> {
    if (this.#ended.signal.aborted) return;
    await offersOn(this.#server.redis).post(this.#offer.queue, this.#offer);
    const expected = this.#pending.size;
    const counts = await this.#queue.getJobCounts();
    // The server has lost batches, as one that keeps nothing on disk does when it restarts.
    if (Object.values(counts).reduce((sum, count) => sum + count, 0) < expected) {
      await Promise.all([...this.#pending].map(([id, { batch }]) => this.#submit(id, batch)));
    }
    const say = (note: string) => this.#onProgress?.({ task: "queue", done: 0, total: 0, unit: "bytes", note });
    const failure = await this.#staffing.check(this.#offer, say);
    if (failure) this.#end(failure);
    this.#silentBeats = 0;
  }

  #end(reason: unknown): void {
    this.#ended.abort(reason);
    this.#runSignal?.removeEventListener("abort", this.#cancel);
    clearInterval(this.#silence);
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #serverGone(): SystemError {
    const problem = `the queue at ${this.#server.name} has not answered for ${this.#staffing.waitMs / 1000} s`;
    return new SystemError({ problem, remedy: "Start it again and repeat the command: finished batches are cached." });
  }

  #serverFault(error: unknown): SystemError {
    const problem = `the queue at ${this.#server.name} failed during ${labelOf(this.#offer)} (${messageOf(error)})`;
    return new SystemError({ problem, remedy: "See the server's log. It must be Redis 6.2 or later, or Valkey." });
  }
}

const batchFailure = (reason: string | undefined) =>
  new ModelError({
    problem: `the workers gave up after ${ATTEMPTS} attempts: ${reasonOf(reason)}`,
    remedy: "See the workers' logs.",
  });
