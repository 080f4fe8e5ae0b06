import type { Description, Measurement, Outcome, Sample, SampleField, WorkContext } from "@openstbench/core";

/** A model-backed metric or preparation, as another process must make it. */
export type RunnerJob = {
  readonly description: Description;
  readonly targetLang?: string;
  /** The only fields of a sample that it reads. */
  readonly fields: readonly SampleField[];
  /** What its `signature()` gave where the run was started. */
  readonly signature: string;
  /** Its `costly.model`. Jobs with the same one may share a loaded model. */
  readonly model?: string;
};

/** A job's `model`. An object cannot name a model to another process. */
export const modelNameOf = ({ costly }: Measurement<unknown>) =>
  typeof costly?.model === "string" ? costly.model : undefined;

/** One job's batches. An error costs the batch, whose samples are then tried singly, but a `SystemError` ends the job. */
export interface RunnerSession {
  measure(samples: readonly Sample[], context?: WorkContext): Promise<Outcome<unknown>[]>;
  close(): Promise<void>;
}

/** Where model-backed work is done: in a child process by default, or on other machines. */
export interface Runner {
  /** How many batches may be under way at once. */
  readonly concurrency: number;
  open(job: RunnerJob): RunnerSession;
}
