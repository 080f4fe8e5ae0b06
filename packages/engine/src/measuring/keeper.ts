import type { Measurement } from "@openstbench/core";
import type { Runner, RunnerSession } from "./runner.ts";
import type { CachedStatistics } from "./statistics-cache.ts";

/** Keeps between runs what each would otherwise make, load and read anew. `undefined` leaves that to the run. */
export interface Keeper {
  /** `recipe` is the metric, the function that makes it, or its description as JSON. */
  made<Made extends Measurement<unknown>>(
    recipe: unknown,
    targetLang: string | undefined,
    make: () => Promise<Made>,
  ): Promise<Made> | undefined;
  signatureOf(made: Measurement<unknown>, signal: AbortSignal | undefined): Promise<string> | undefined;
  /** `open` gives the session that the run would have had to itself. */
  sessionOf(made: Measurement<unknown>, signature: string, open: () => RunnerSession): RunnerSession | undefined;
  cacheNamed(folder: string, name: string): CachedStatistics;
}

/** A keeper travels with its runner, and so reaches every step that runs a model. */
export type KeepingRunner = Runner & { readonly keeper: Keeper };

export const keeperOf = (runner: Runner | undefined): Keeper | undefined =>
  (runner as Partial<KeepingRunner> | undefined)?.keeper;
