import type { Measurement, Progress } from "@openstbench/core";
import { untilAborted } from "@openstbench/core/internal";
import { ownProcessRunner } from "../child-runner.ts";
import type { ModuleResolver } from "../descriptions.ts";
import { inThisProcess, modelOf } from "../measuring/in-this-process.ts";
import type { Keeper, KeepingRunner } from "../measuring/keeper.ts";
import type { RunnerSession } from "../measuring/runner.ts";
import type { CachedStatistics } from "../measuring/statistics-cache.ts";
import { CacheIndex } from "./cache-index.ts";
import { Line } from "./line.ts";
import { MOST_KEPT_METRICS, Recent } from "./recent.ts";

export type WarmOptions = {
  readonly resolveModule: ModuleResolver;
  /** The metric objects and functions to keep, as every description is. Others are closed after their run. */
  readonly ownRecipes: readonly unknown[];
  /** Of the work that belongs to no single run: downloads. */
  readonly onProgress?: Progress;
};

type Signing = { pending?: Promise<string>; latest?: string };

class WarmKeeper implements Keeper {
  readonly #options: WarmOptions;
  readonly #closing = new AbortController();
  readonly #made = new Recent<string, Promise<Measurement<unknown>>>(MOST_KEPT_METRICS, (made) => {
    // Nobody is left to tell of a failure.
    made.then((it) => this.#drop(it)).catch(() => {});
  });
  /** Has an entry for each measurement that was ever kept. */
  readonly #signings = new WeakMap<Measurement<unknown>, Signing>();
  /** By model. */
  readonly #lines = new Map<unknown, Line>();
  /** Each keeps a metric with no model from being closed between runs. */
  readonly #holds = new Map<Measurement<unknown>, RunnerSession>();
  #index: CacheIndex | undefined;

  constructor(options: WarmOptions) {
    this.#options = options;
  }

  made<Made extends Measurement<unknown>>(recipe: unknown, targetLang: string | undefined, make: () => Promise<Made>) {
    const name = typeof recipe === "string" ? recipe : this.#options.ownRecipes.indexOf(recipe);
    if (name === -1) return undefined;
    // A child reads relative paths from the folder that it was started in.
    const key = JSON.stringify([name, targetLang, process.cwd()]);
    const made = this.#made.get(key) ?? this.#keep(key, make);
    this.#made.set(key, made);
    return made as Promise<Made>;
  }

  /** It is asked anew for each run, so that a model whose files change is never scored under its old name. */
  signatureOf(made: Measurement<unknown>, signal: AbortSignal | undefined) {
    const signing = this.#signings.get(made);
    return signing && untilAborted(this.#sign(made, signing), signal);
  }

  sessionOf(made: Measurement<unknown>, signature: string, open: () => RunnerSession): RunnerSession | undefined {
    const signing = this.#signings.get(made);
    if (signing === undefined) return undefined;
    const task = {
      made,
      signature,
      open,
      isCurrent: () => signing.latest === signature,
      signAgain: () => this.#sign(made, signing),
    };
    return {
      measure: async (samples, { signal } = {}) => this.#lineOf(made).measure(task, samples, signal),
      close: async () => {},
    };
  }

  cacheNamed(folder: string, name: string): CachedStatistics {
    this.#index ??= new CacheIndex();
    return this.#index.cacheNamed(folder, name);
  }

  async close(reason: unknown): Promise<void> {
    this.#closing.abort(reason);
    const lines = [...this.#lines.values()].map((line) => line.close(reason));
    const holds = [...this.#holds.values()].map((hold) => hold.close());
    for (const kept of [this.#lines, this.#holds, this.#made]) kept.clear();
    this.#index = undefined;
    await Promise.all([...lines, ...holds]);
  }

  #keep(key: string, make: () => Promise<Measurement<unknown>>): Promise<Measurement<unknown>> {
    const kept = make().then((made) => {
      this.#closing.signal.throwIfAborted();
      // An object serves all languages, and so comes here once for each.
      if (this.#signings.has(made)) return made;
      this.#signings.set(made, {});
      if (!made.costly) this.#holds.set(made, inThisProcess(made));
      return made;
    });
    kept.catch(() => this.#made.delete(key));
    return kept;
  }

  /** A model with a name stays, since other measurements may share it. */
  async #drop(made: Measurement<unknown>): Promise<void> {
    const [line, hold] = [this.#lines.get(made), this.#holds.get(made)];
    this.#holds.delete(made);
    await Promise.all([line?.closeWhenIdle(), hold?.close()]);
    if (line?.isUnused) this.#lines.delete(made);
  }

  /** Runs that ask together share the answer, and a download is not cut short by the run that started it. */
  #sign(made: Measurement<unknown>, signing: Signing): Promise<string> {
    const ask = async () => made.signature({ signal: this.#closing.signal, onProgress: this.#options.onProgress });
    // Files that were there have gone. Closed, the metric looks for them anew, and finds them or says what is missing.
    const askAnew = async (error: unknown) => {
      if (signing.latest === undefined) throw error;
      signing.latest = undefined;
      await made.close?.();
      return ask();
    };
    signing.pending ??= ask()
      .catch(askAnew)
      .then((signature) => Object.assign(signing, { latest: signature }).latest)
      .finally(() => {
        signing.pending = undefined;
      });
    return signing.pending;
  }

  #lineOf(made: Measurement<unknown>): Line {
    this.#closing.signal.throwIfAborted();
    const line = this.#lines.get(modelOf(made)) ?? new Line();
    this.#lines.set(modelOf(made), line);
    return line;
  }
}

/**
 * A runner whose runs leave their metrics made, their models loaded and the cache indexed, and may overlap. `close`
 * ends the work that is left with its `reason`.
 */
export function warmRunner(options: WarmOptions): KeepingRunner & { close(reason: unknown): Promise<void> } {
  const keeper = new WarmKeeper(options);
  return { ...ownProcessRunner(options.resolveModule), keeper, close: (reason) => keeper.close(reason) };
}
