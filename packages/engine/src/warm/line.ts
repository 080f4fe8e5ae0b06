import { setImmediate } from "node:timers/promises";
import { type Measurement, type Outcome, type Sample, SystemError } from "@openstbench/core";
import { untilAborted } from "@openstbench/core/internal";
import { isCrash } from "../child-runner.ts";
import type { RunnerSession } from "../measuring/runner.ts";

/** A measurement under one signature. Only the samples of the same task share a batch. */
export type Task = {
  readonly made: Measurement<unknown>;
  readonly signature: string;
  /** Whether the signature was still the measurement's when that was last asked. */
  isCurrent(): boolean;
  signAgain(): Promise<unknown>;
  open(): RunnerSession;
};

/** One call's samples, which are no more than a batch. */
type Part = {
  readonly task: Task;
  readonly samples: readonly Sample[];
  resolve(outcomes: Outcome<unknown>[]): void;
  reject(error: unknown): void;
};

const isSameTask = (a: Task, b: Task) => a.made === b.made && a.signature === b.signature;

/** The calls that wait for one model. It holds the model between them, and hands over those that wait as one batch. */
export class Line {
  readonly #waiting = new Set<Part>();
  readonly #running = new Set<Part>();
  #draining: Promise<void> | undefined;
  #held: { readonly task: Task; readonly session: RunnerSession } | undefined;
  /** The signatures under which the loaded model has worked. */
  #signatures = new WeakMap<Measurement<unknown>, string>();

  get isUnused(): boolean {
    return this.#draining === undefined && this.#held === undefined;
  }

  /** An abort never reaches the model, which would be killed with the others' work in it. */
  measure(task: Task, samples: readonly Sample[], signal?: AbortSignal): Promise<Outcome<unknown>[]> {
    signal?.throwIfAborted();
    let part: Part;
    const outcomes = new Promise<Outcome<unknown>[]>((resolve, reject) => {
      part = { task, samples, resolve, reject };
      this.#waiting.add(part);
    });
    this.#draining ??= this.#drain();
    return untilAborted(outcomes, signal).finally(() => this.#waiting.delete(part) || this.#running.delete(part));
  }

  /** Releases the model once the work that waits is done. */
  async closeWhenIdle(): Promise<void> {
    while (this.#draining) await this.#draining;
    await this.#release();
  }

  /** Releases the model now. Whoever still waits gets `reason`. */
  async close(reason: unknown): Promise<void> {
    for (const part of [...this.#waiting, ...this.#running]) part.reject(reason);
    this.#waiting.clear();
    this.#running.clear();
    await this.#release();
  }

  async #drain(): Promise<void> {
    // Calls that were made together arrive within one turn of the event loop.
    for (await setImmediate(); this.#waiting.size > 0; await setImmediate()) await this.#run(this.#takeBatch());
    this.#draining = undefined;
  }

  #takeBatch(): Part[] {
    const { task } = this.#waiting.values().next().value!;
    const batch: Part[] = [];
    let room = task.made.costly?.batchSize ?? 1;
    for (const part of this.#waiting) {
      if (!isSameTask(part.task, task)) continue;
      room -= part.samples.length;
      if (room < 0 && batch.length > 0) break;
      batch.push(part);
      this.#waiting.delete(part);
      this.#running.add(part);
    }
    return batch;
  }

  /**
   * No call gets another's error: the calls of a batch that fails are tried again one by one. So is, once, a lone call
   * whose process died, since it may have been killed from outside.
   */
  async #run(parts: readonly Part[], hasCrashed = false): Promise<void> {
    try {
      const samples = parts.flatMap((part) => part.samples);
      const { task } = parts[0]!;
      await this.#matchModelTo(task);
      // The line may have been closed meanwhile, and must not take the model again.
      if (!parts.some((part) => this.#running.has(part))) return;
      const outcomes = await this.#measure(task, samples);
      if (parts.length === 1) return parts[0]!.resolve(outcomes);
      // With one too few, nobody knows whose the others are.
      if (outcomes.length !== samples.length) throw new Error("the outcomes do not match the samples");
      let next = 0;
      for (const { samples, resolve } of parts) resolve(samples.map(() => outcomes[next++]!));
    } catch (error) {
      if (parts.length === 1 && (hasCrashed || !isCrash(error))) return parts[0]!.reject(error);
      for (const part of parts) if (this.#running.has(part)) await this.#run([part], isCrash(error));
    }
  }

  /** A new signature means that the model's files have changed, as when a checkpoint is saved again. */
  async #matchModelTo(task: Task): Promise<void> {
    const { made, signature } = task;
    const [last, known] = [this.#held?.task, this.#signatures.get(made)];
    // A newcomer's signature says nothing of the loaded copy, and may be older than the files by now.
    if (known === undefined) await Promise.allSettled([task.signAgain(), last?.signAgain()]);
    if (!task.isCurrent())
      throw new SystemError({ problem: `the model of ${made.id} changed while it scored`, remedy: "Score again." });
    if (known === undefined ? last?.isCurrent() === false : known !== signature) await this.#release();
    this.#signatures.set(made, signature);
  }

  async #measure(task: Task, samples: readonly Sample[]): Promise<Outcome<unknown>[]> {
    const last = this.#held;
    if (last && isSameTask(last.task, task)) return last.session.measure(samples, {});
    this.#held = { task, session: task.open() };
    // The last session closes after the next has opened, so the model that they share stays loaded.
    const [outcomes] = await Promise.all([this.#held.session.measure(samples, {}), last?.session.close()]);
    return outcomes;
  }

  async #release(): Promise<void> {
    const held = this.#held;
    this.#held = undefined;
    this.#signatures = new WeakMap();
    await held?.session.close();
  }
}
