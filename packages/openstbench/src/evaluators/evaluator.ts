import { type Metric, OptionError, type Preparation, type Run, type Warning } from "@openstbench/core";
import { type DatasetInputs, type LoadedSystems, loadSystems } from "@openstbench/dataset";
import { evaluate, type Recipe } from "@openstbench/engine";
import { resolveWithBuiltIns } from "../built-in-module.ts";
import { describeMetric } from "../catalogue/describe.ts";
import type { MetricSettings } from "../catalogue/settings.ts";
import type { EvaluatorOptions } from "./options.ts";
import type { KeyedScore } from "./results.ts";

/** A metric under its result key. Without `metric` it is the built-in one with this id. */
export type Wanted<Key extends string> = { readonly key: Key; readonly id: string; readonly metric?: Recipe<Metric> };

export type Scored<Key extends string> = {
  readonly run: Run;
  readonly scores: readonly (KeyedScore<Key> & { readonly failed?: true })[];
  readonly warnings: readonly Warning[];
};

/** What the evaluators share: one call of `evaluate()`, and its scores under OpenSTBench 1.3.0's keys. */
export abstract class Evaluator {
  /** The whole of the latest evaluation: signatures, unrounded and per-sample scores. `writeRun` stores it. */
  lastRun: Run | undefined;
  protected readonly shared: EvaluatorOptions;

  constructor({ device, threads, cache, signal, onProgress }: EvaluatorOptions) {
    this.shared = { device, threads, cache, signal, onProgress };
  }

  /** Built-in models are released when a call ends, so only what the caller handed over is left to clean up. */
  async cleanup(): Promise<void> {
    this.lastRun = undefined;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.cleanup();
  }

  protected async score<Key extends string>(
    { systems, warnings }: LoadedSystems,
    wanted: readonly Wanted<Key>[],
    { preparations, ...settings }: MetricSettings & { readonly preparations?: readonly Recipe<Preparation>[] } = {},
  ): Promise<Scored<Key>> {
    const { device, threads, ...context } = this.shared;
    const metrics = await Promise.all(
      wanted.map(({ id, metric }) => metric ?? describeMetric(id, { device, threads, ...settings })),
    );
    const running = { ...context, draws: 0, resolveModule: resolveWithBuiltIns };
    const run = await evaluate({ ...running, systems, warnings, metrics, preparations });
    this.lastRun = run;
    const { scores, samples } = run.result.systems[0]!;
    const keyed = wanted.map(({ key, id }) => {
      const score = scores[id]!;
      return { ...score, key, coverage: score.failed ? undefined : score.scored / samples };
    });
    return { run, scores: keyed, warnings: [...run.result.warnings, ...skipWarnings(run)] };
  }
}

/** One example of each reason for which samples were left out. */
function skipWarnings({ samples }: Run): Warning[] {
  const examples = new Map<string, string>();
  for (const { id, skipped = {} } of samples) {
    for (const { skipped: code, reason } of Object.values(skipped)) {
      if (code !== "not-run" && !examples.has(code))
        examples.set(code, `Samples were left out, such as "${id}": ${reason}`);
    }
  }
  return [...examples].map(([code, message]) => ({ code, message }));
}

export const lackingInput = (what: string, inputs: string) =>
  new OptionError({ problem: `${what} needs ${inputs}`, remedy: "Pass that, or turn off the metric that needs it." });

export const nothingSwitchedOn = (switches: string) =>
  new OptionError({ problem: "every metric is switched off", remedy: `Set ${switches} to true.` });

/** An optional input as the list of systems' inputs that `loadSystems` takes. */
export const oneSystem = <Input>(input: Input | undefined) => (input === undefined ? [] : [{ name: "system", input }]);

/** OpenSTBench pairs a folder or a list of clips by its order, whatever the names. These classes keep to that, and warn. */
export function inOpenSTBenchOrder(inputs: DatasetInputs): DatasetInputs {
  const clips = [inputs.sourceAudio, ...(inputs.targetAudio ?? []).map(({ input }) => input)];
  return { ...inputs, pairInOrder: clips.some((input) => typeof input === "string" || "href" in Object(input)) };
}

export const loadForEvaluator = (inputs: DatasetInputs) => loadSystems(inOpenSTBenchOrder(inputs));
