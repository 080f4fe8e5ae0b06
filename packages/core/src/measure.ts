import { isOpenSTBenchError, reasonOf } from "./errors.ts";
import { isSkip, type Outcome, type Warning, type WorkContext } from "./metric.ts";
import { type Sample, type SampleField, type SampleWith, type Skip, skipIfLacking } from "./sample.ts";

/** Turns a fault in one sample's data into its skip. Any other error concerns the whole run, and is thrown on. */
export function skipForError(error: unknown): Skip {
  if (!isOpenSTBenchError(error) || error.code !== "OPENSTBENCH_INPUT") throw error;
  return { skipped: error.fault.skipped ?? "bad-input", reason: reasonOf(error) };
}

/** Adds warnings to a sample that was measured. A skip stays as it is, and an outcome with none gets no empty list. */
export function withWarnings<Stats>(outcome: Outcome<Stats>, warnings: readonly Warning[]): Outcome<Stats> {
  if (isSkip(outcome) || warnings.length === 0) return outcome;
  return { ...outcome, warnings: [...(outcome.warnings ?? []), ...warnings] };
}

// Not `instanceof`, which misses a promise from another realm, such as a test's in Jest.
const isPending = (value: unknown): value is Promise<unknown> =>
  typeof (value as Promise<unknown> | undefined)?.then === "function";

/** The usual body of `measure`: one sample at a time, where a lacking field or an `InputError` costs only that sample. */
export async function measureEach<Needs extends SampleField, Stats>(
  { id, needs }: { readonly id: string; readonly needs: readonly Needs[] },
  samples: readonly Sample[],
  measureOne: (sample: SampleWith<Needs>) => Outcome<Stats> | Promise<Outcome<Stats>>,
  context: WorkContext = {},
): Promise<Outcome<Stats>[]> {
  const outcomes: Outcome<Stats>[] = [];
  for (const sample of samples) {
    context.signal?.throwIfAborted();
    try {
      const outcome = skipIfLacking(sample, needs) ?? measureOne(sample as SampleWith<Needs>);
      outcomes.push(isPending(outcome) ? await outcome : outcome);
    } catch (error) {
      outcomes.push(skipForError(error));
    }
    context.onProgress?.({ task: id, done: outcomes.length, total: samples.length, unit: "samples" });
  }
  return outcomes;
}

/** The body of `measure` for batched work: `measureAll` sees only the samples that have `needs`. */
export async function measureTogether<Needs extends SampleField, Stats>(
  needs: readonly Needs[],
  samples: readonly Sample[],
  measureAll: (samples: SampleWith<Needs>[]) => Outcome<Stats>[] | Promise<Outcome<Stats>[]>,
): Promise<Outcome<Stats>[]> {
  const skips = samples.map((sample) => skipIfLacking(sample, needs));
  const usable = samples.filter((_, index) => skips[index] === undefined) as SampleWith<Needs>[];
  const outcomes = usable.length === 0 ? [] : await measureAll(usable);
  let next = 0;
  return skips.map((skip) => skip ?? outcomes[next++]!);
}
