import type { JsonObject, Sample, SampleField, Skip, Trace, Warning } from "@openstbench/core";
import { isSecretName } from "@openstbench/streaming/internal";

/** One sample that a system is to do. */
export type Job = {
  readonly sample: Sample;
  /** Changes with all that the system is given of the sample. */
  readonly key: string;
  /** Where its speech goes. The name comes from `key`, so no id chooses a path. */
  readonly speechPath: string;
  /** Of its source audio, where there is some that can be read. */
  readonly durationMs?: number | undefined;
  readonly hasFailedBefore: boolean;
};

/** With `speaks`, the job's `speechPath` has the speech. */
export type Output = { readonly hypothesis?: string; readonly speaks?: boolean; readonly trace?: Trace };

export type Work = {
  readonly signal: AbortSignal;
  /** The folder of this system's outputs for this set. */
  readonly folder: string;
  /** Stores a job's outcome before it returns. */
  keep(job: Job, outcome: Output | Skip): void;
  /** For a system whose outcomes come late: how many jobs it has finished beyond those that were kept. */
  progress(finished: number): void;
};

/** What every kind of system that is run has in common. */
export interface LiveSystem {
  /** All that it may give. */
  readonly gives: readonly SampleField[];
  /** Set where only its outputs tell whether it writes, speaks or does both. */
  readonly isUndeclared?: boolean;
  /** The columns without which a sample cannot be sent. */
  readonly needs: readonly string[];
  /** Further columns that it is given. A sample is run again when one of either changes. */
  reads(sample: Sample): readonly string[];
  /** Its program and arguments, some of which may name files. */
  readonly commandLine?: readonly string[];
  /** All else that tells it from another version of itself. Only a digest is stored. */
  identity(): Promise<JsonObject>;
  /** Throws what would keep it from running these jobs. It starts nothing and contacts nobody. */
  check(jobs: readonly Job[]): readonly Warning[];
  /** What a call that was killed had finished in `folder` and not yet kept, by key. */
  recover?(folder: string): Map<string, Output>;
  /** Throws only where the system cannot go on at all. */
  run(jobs: readonly Job[], work: Work): Promise<void>;
  close?(): Promise<void>;
}

/** What an address's query adds to a system's identity. A new key is no new system. */
export const queryOf = (address = ""): string[][] =>
  URL.canParse(address) ? [...new URL(address).searchParams].filter(([name]) => !isSecretName(name)) : [];

/** Does the jobs in order, `concurrency` at a time. After an error, those in flight end and no more start. */
export async function inLanes(
  jobs: readonly Job[],
  concurrency: number,
  signal: AbortSignal,
  doOne: (job: Job, lane: number) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  let next = 0;
  async function lane(index: number): Promise<void> {
    while (next < jobs.length && errors.length === 0 && !signal.aborted) {
      await doOne(jobs[next++]!, index).catch((error) => errors.push(error));
    }
  }
  await Promise.all(jobs.slice(0, concurrency).map((_, index) => lane(index)));
  signal.throwIfAborted();
  if (errors.length > 0) throw errors[0];
}
