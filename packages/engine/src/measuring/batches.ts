import {
  isOpenSTBenchError,
  type Measured,
  type Outcome,
  type Sample,
  type Skip,
  skipForError,
  type WorkContext,
} from "@openstbench/core";
import { reasonOf } from "@openstbench/core/internal";
import { isPauseDue, pause } from "../pause.ts";
import type { RunnerSession } from "./runner.ts";

/** After this many samples in a row have failed on their own, the fault is the metric's and not theirs. */
const MOST_FAILURES_IN_A_ROW = 5;

export type BatchWork = WorkContext & {
  readonly task: string;
  readonly samples: readonly Sample[];
  readonly session: Pick<RunnerSession, "measure">;
  readonly batchSize: number;
  readonly concurrency: number;
  /** Called as each batch ends, with the index of its first sample. */
  onBatch(start: number, outcomes: readonly Outcome<unknown>[]): void;
};

/** No sample causes these: a bad setting, a full disk. */
export const endsTheJob = (error: unknown) =>
  isOpenSTBenchError(error) && (error.code === "OPENSTBENCH_OPTION" || error.code === "OPENSTBENCH_SYSTEM");

const isOutcome = (it: Partial<Measured<unknown> & Skip> | undefined) =>
  it?.stats !== undefined || (typeof it?.skipped === "string" && typeof it.reason === "string");

/** Measures in batches. A batch that throws is tried again sample by sample, so that a bad one costs only itself. */
export async function measureInBatches(work: BatchWork): Promise<void> {
  const { task, samples, session, batchSize, signal, onProgress } = work;
  const state = { next: 0, done: 0, failuresInARow: 0, stopped: false };
  const total = samples.length;
  const report = (inBatch = 0) =>
    onProgress?.({ task, done: Math.min(state.done + inBatch, total), total, unit: "samples" });

  async function attempt(batch: readonly Sample[]): Promise<Outcome<unknown>[]> {
    const outcomes = await session.measure(batch, {
      signal,
      onProgress: onProgress && ((event) => (event.unit === "samples" ? report(event.done) : onProgress(event))),
    });
    if (outcomes?.length !== batch.length || !outcomes.every(isOutcome)) {
      throw new Error(`the measure() of ${task} must give each sample { stats } or { skipped, reason }`);
    }
    state.failuresInARow = 0;
    return outcomes;
  }

  async function measure(batch: readonly Sample[]): Promise<Outcome<unknown>[]> {
    try {
      return await attempt(batch);
    } catch (error) {
      signal?.throwIfAborted();
      if (state.stopped || endsTheJob(error)) throw error;
      if (batch.length > 1) {
        const outcomes: Outcome<unknown>[] = [];
        for (const sample of batch) outcomes.push(...(await measure([sample])));
        return outcomes;
      }
      if (isOpenSTBenchError(error) && error.code === "OPENSTBENCH_INPUT") return [skipForError(error)];
      if (++state.failuresInARow >= Math.min(MOST_FAILURES_IN_A_ROW, total)) throw error;
      return [{ skipped: "metric-error", reason: reasonOf(error) }];
    }
  }

  async function takeBatches(): Promise<void> {
    while (!state.stopped && state.next < total) {
      const start = state.next;
      state.next += batchSize;
      const outcomes = await measure(samples.slice(start, start + batchSize));
      work.onBatch(start, outcomes);
      state.done += outcomes.length;
      report();
      if (isPauseDue()) await pause(signal);
    }
  }

  report();
  try {
    await Promise.all(Array.from({ length: work.concurrency }, takeBatches));
  } finally {
    state.stopped = true;
  }
}
