import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { skipForError } from "@openstbench/core";
import { messageOf, reasonOf } from "@openstbench/core/internal";
import { childProcessRunner, type RunnerJob, type RunnerSession } from "@openstbench/engine";
import { endsTheJob } from "@openstbench/engine/internal";
import { type Job, Queue, WaitingError, Worker } from "bullmq";
import { findUnsharedAudio } from "./batch.ts";
import { type Batch, BEAT_MS, labelOf, type Offer, type Outcomes, offersOn, PREFIX, workersOn } from "./board.ts";
import { atMost, type Server } from "./connection.ts";
import { canShareModel, type Verdict, vet } from "./vetting.ts";
import type { QueueWorkerOptions } from "./worker.ts";

const LOOK_MS = 200;
/** A batch is given up once this many workers have died holding it. */
const MOST_STALLS = 3;
/** More failures than one bad sample can cause. With no success among them, the fault is this machine's. */
const MOST_FAILURES = 10;

/** A model's process, and how it has done. */
type Model = { readonly job: RunnerJob; readonly session: RunnerSession; failures: number; hasWorked: boolean };

/** Serves the oldest offer that it accepts, one batch at a time. The model runs in a child process, and stays loaded. */
export class Attendant {
  readonly #id = randomUUID();
  readonly #server: Server;
  readonly #options: Required<QueueWorkerOptions>;
  readonly #leaving = new AbortController();
  readonly #verdicts = new Map<string, Verdict>();
  readonly #heartbeat = setInterval(() => this.#announce(), BEAT_MS);
  #serving: { readonly queue: string; readonly worker: Worker } | undefined;
  #warm: Model | undefined;
  #inHand: Promise<unknown> = Promise.resolve();

  constructor(server: Server, options: Required<QueueWorkerOptions>) {
    this.#server = server;
    this.#options = options;
    this.#announce();
  }

  async attend(): Promise<void> {
    while (!this.#leaving.signal.aborted) {
      await this.#look().catch((error) => this.#leaving.signal.aborted || this.#options.onLog(messageOf(error)));
      await sleep(LOOK_MS);
    }
  }

  async close(): Promise<void> {
    this.#leaving.abort();
    clearInterval(this.#heartbeat);
    await atMost(BEAT_MS, Promise.all([workersOn(this.#server.redis).withdraw(this.#id), this.#stopServing()]));
    await this.#warm?.session.close();
    this.#server.redis.disconnect();
  }

  #announce(): void {
    const { redis } = this.#server;
    if (redis.status !== "ready") return;
    const refusals = [...this.#verdicts].flatMap(([queue, it]) => ("refusal" in it ? [[queue, it.refusal]] : []));
    const presence = { name: this.#options.name, refusals: Object.fromEntries(refusals) };
    workersOn(redis)
      .post(this.#id, presence)
      .catch(() => {}); // The next beat tries again.
  }

  async #look(): Promise<void> {
    const { live, lapsed } = await offersOn(this.#server.redis).read();
    for (const queue of lapsed) await this.#clearAway(queue);
    for (const queue of this.#verdicts.keys()) {
      if (!live.some((offer) => offer.queue === queue)) this.#verdicts.delete(queue);
    }
    for (const offer of live.sort((first, second) => first.postedAt - second.postedAt)) {
      const verdict = this.#verdicts.get(offer.queue) ?? (await this.#judge(offer));
      if ("job" in verdict) return this.#serve(offer.queue, verdict.job);
    }
    await this.#stopServing();
  }

  async #judge(offer: Offer): Promise<Verdict> {
    const { accept, resolveModule: resolver } = this.#options;
    const verdict = await vet(offer, { accept, resolver, signal: this.#leaving.signal });
    if ("refusal" in verdict) this.#refuse(offer.queue, offer, verdict.refusal);
    else this.#verdicts.set(offer.queue, verdict);
    return verdict;
  }

  #refuse(queue: string, job: RunnerJob, refusal: string): void {
    this.#verdicts.set(queue, { refusal });
    this.#options.onLog(`Refused ${labelOf(job)}: ${refusal}`);
  }

  async #serve(queue: string, job: RunnerJob): Promise<void> {
    if (this.#serving?.queue === queue) return;
    await this.#stopServing();
    if (!isDeepStrictEqual(job, this.#warm?.job)) await this.#changeModel(job);
    if (this.#leaving.signal.aborted) return;
    const model = this.#warm!;
    model.failures = 0;
    const { lockMs } = this.#options;

    const take = async (taken: Job<Batch>, token?: string) => {
      const outcomes = await this.#measure(queue, job, model, taken.data);
      if (outcomes !== undefined) return outcomes;
      // Handing a batch back costs it no attempt.
      await worker.pause(true);
      await taken.moveToWait(token);
      throw new WaitingError();
    };
    const worker = new Worker<Batch, Outcomes>(queue, (taken, token) => (this.#inHand = take(taken, token)), {
      connection: this.#server.redis,
      prefix: PREFIX,
      lockDuration: lockMs,
      stalledInterval: lockMs / 3,
      maxStalledCount: MOST_STALLS - 1,
    });
    // These are lost connections and lost locks. The run notices what they cost it, and submits that again.
    worker.on("error", () => {});
    this.#serving = { queue, worker };
  }

  async #changeModel(job: RunnerJob): Promise<void> {
    const { resolveModule: resolver } = this.#options;
    const { signal } = this.#leaving;
    const last = this.#warm;
    // A process lives while any session of its model is open, so closing first ends it and closing last keeps it.
    if (last && !(await canShareModel(last.job, job, { resolver, signal }))) await last.session.close();
    if (signal.aborted) return;
    this.#warm = { job, session: childProcessRunner(resolver).open(job), failures: 0, hasWorked: false };
    await last?.session.close();
  }

  /** `undefined` if the batch is for another worker after all. */
  async #measure(queue: string, job: RunnerJob, model: Model, batch: Batch): Promise<Outcomes | undefined> {
    const unshared = await findUnsharedAudio(batch);
    if (unshared !== undefined) {
      this.#refuse(queue, job, `it lacks ${unshared}, or has other content there`);
      return undefined;
    }
    const { samples } = batch;
    const startedAt = performance.now();
    try {
      const outcomes = await model.session.measure(samples, { signal: this.#leaving.signal });
      model.hasWorked = true;
      const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
      this.#options.onLog(`${labelOf(job)}: a batch of ${samples.length} in ${seconds} s`);
      return outcomes;
    } catch (error) {
      if (this.#leaving.signal.aborted) return undefined;
      // A worker that fails at once would otherwise use up the attempts of every batch while the others work.
      if (endsTheJob(error) || (!model.hasWorked && ++model.failures >= MOST_FAILURES)) {
        this.#refuse(queue, job, `it cannot run it: ${reasonOf(error)}`);
        return undefined;
      }
      this.#options.onLog(`${labelOf(job)}: a batch of ${samples.length} failed: ${messageOf(error)}`);
      if (samples.length > 1) throw error;
      return [skipForError(error)];
    }
  }

  async #stopServing(): Promise<void> {
    const worker = this.#serving?.worker;
    this.#serving = undefined;
    await worker?.pause(true);
    await this.#inHand.catch(() => {});
    await worker?.close();
  }

  /** Removes the queue of a run that died. One that was only asleep finds its batches gone, and submits them again. */
  async #clearAway(name: string): Promise<void> {
    const queue = new Queue(name, { connection: this.#server.redis, prefix: PREFIX }).on("error", () => {});
    await queue.obliterate({ force: true }).finally(() => queue.close());
  }
}
