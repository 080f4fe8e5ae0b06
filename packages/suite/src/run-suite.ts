import type { WorkContext } from "@openstbench/core";
import { checkOptions, FLAG, loadPart, wholeNumber } from "@openstbench/core/internal";
import { collectOutputs } from "./collect.ts";
import type { SetOutputs } from "./set-outputs.ts";

/** Where a suite's outputs are kept, and which samples are run. A sample that has its output is not run again. */
export type RunSuiteOptions = WorkContext & {
  /** Outputs are kept in its folder `outputs`, where a later call finds them. */
  readonly out: string;
  /** At most so many samples of each set. */
  readonly limit?: number;
  /** Whether samples that failed in an earlier call are run again. Default: true. */
  readonly retry?: boolean;
};

/** Every system's outputs for each set, not yet scored. */
export type SuiteOutputs = {
  /** By name, in the file's order. */
  readonly sets: ReadonlyMap<string, SetOutputs>;
  /** By name, why systems did not finish, as when their key was refused. */
  readonly stopped: ReadonlyMap<string, string>;
};

/** Runs a suite file's systems on the samples that have no output yet, and gives all outputs. Nothing is scored. */
export async function runSuite(file: string, options: RunSuiteOptions): Promise<SuiteOutputs> {
  checkOptions(
    "runSuite",
    { ...options, out: options?.out ?? null },
    {
      out: [(value) => typeof value === "string", "a folder"],
      limit: wholeNumber(1, Number.MAX_SAFE_INTEGER),
      retry: FLAG,
      signal: [(value) => value instanceof AbortSignal, "an AbortSignal"],
      onProgress: [(value) => typeof value === "function", "a function"],
    },
  );
  // Imported here, so that a program which runs no suite does not load its parsers.
  const { openSuite, planSuite, runPlan } = await loadPart("the suite's parsers", () => import("./internal.ts"));
  const plan = await planSuite(await openSuite(file, options), options);
  if (plan.faults.length > 0) throw plan.faults[0];
  const stopped = await runPlan(plan, options);
  return { sets: await collectOutputs(plan, stopped), stopped };
}
