import {
  isSkip,
  type Measured,
  type Measurement,
  type Outcome,
  type ResultWarning,
  type Sample,
  type SampleField,
  type WorkContext,
} from "@openstbench/core";
import { groupedBy, messageOf } from "@openstbench/core/internal";
import { isPauseDue, pause } from "../pause.ts";
import type { Planned } from "../plan.ts";
import { measureInBatches } from "./batches.ts";
import type { ContentKeys } from "./content.ts";
import { inThisProcess, modelOf } from "./in-this-process.ts";
import { keeperOf } from "./keeper.ts";
import { modelNameOf, type Runner, type RunnerSession } from "./runner.ts";
import type { CachedStatistics } from "./statistics-cache.ts";

/** Small enough that the event loop gets a turn between the batches of a metric that has no model. */
const CHEAP_BATCH_SIZE = 256;

export type MeasurerOptions = WorkContext & {
  readonly cacheFolder: string | undefined;
  readonly runner: Runner;
  onWarning(warning: ResultWarning): void;
};

/** Gets the outcomes of one run's measurements the cheapest way: from a shared pass, from the cache, or by working. */
export class Measurer {
  readonly #options: MeasurerOptions;
  readonly #passes = new Map<string, Map<Sample, Outcome<unknown>>>();
  #contentKeys: ContentKeys | undefined;
  #session: RunnerSession | undefined;

  constructor(options: MeasurerOptions) {
    this.#options = options;
  }

  /** Does the steps of one model together and then releases it, so that each is loaded once and one is resident. */
  async modelByModel<Step extends { readonly planned: Planned<Measurement<unknown>> }, Value>(
    steps: readonly Step[],
    work: (step: Step) => Promise<Value>,
  ): Promise<Value[]> {
    const values = new Map<Step, Value>();
    for (const ofOneModel of groupedBy(steps, ({ planned }) => modelOf(planned.made)).values()) {
      try {
        for (const step of ofOneModel) values.set(step, await work(step));
      } finally {
        await this.#switchTo(undefined);
      }
    }
    return steps.map((step) => values.get(step)!);
  }

  signatureOf(made: Measurement<unknown>): Promise<string> {
    const { runner, signal, onProgress } = this.#options;
    return keeperOf(runner)?.signatureOf(made, signal) ?? made.signature({ signal, onProgress });
  }

  /** For a step of `modelByModel`. `samples` all have what the measurement needs. */
  async measure<Stats>(
    planned: Planned<Measurement<Stats>>,
    signature: string,
    samples: readonly Sample[],
  ): Promise<Outcome<Stats>[]> {
    const { pass, costly } = planned.made;
    const run = (some: readonly Sample[]) =>
      costly ? this.#measureCostly(planned, signature, some) : this.#measureCheap(planned.made, some);
    if (pass === undefined) return (await run(samples)) as Outcome<Stats>[];

    const shared = this.#passes.get(pass) ?? new Map<Sample, Outcome<unknown>>();
    this.#passes.set(pass, shared);
    const fresh = samples.filter((sample) => !shared.has(sample));
    if (fresh.length > 0)
      for (const [index, outcome] of (await run(fresh)).entries()) shared.set(fresh[index]!, outcome);
    return samples.map((sample) => shared.get(sample) as Outcome<Stats>);
  }

  async #measureCheap(made: Measurement<unknown>, samples: readonly Sample[]): Promise<Outcome<unknown>[]> {
    const all: Outcome<unknown>[] = [];
    const session = inThisProcess(made);
    await this.#switchTo(session);
    const work = { task: made.id, samples, session, batchSize: CHEAP_BATCH_SIZE, concurrency: 1 };
    await measureInBatches({ ...this.#options, ...work, onBatch: (_, outcomes) => all.push(...outcomes) });
    return all;
  }

  async #measureCostly(
    { made, description, targetLang }: Planned<Measurement<unknown>>,
    signature: string,
    samples: readonly Sample[],
  ): Promise<Outcome<unknown>[]> {
    const fields = [...new Set([...made.needs, ...made.reads])].sort();
    const keys = await this.#keysOf(fields, samples);
    const cache = made.costly?.cacheable === false ? undefined : await this.#openCache(`${made.id}\n${signature}`);
    const known = new Map<string, Outcome<unknown>>(await cache?.read(new Set(keys)));
    // Equal content is measured once, as when two systems give the same output.
    const pending = new Map(keys.flatMap((key, index) => (known.has(key) ? [] : [[key, samples[index]!] as const])));
    if (pending.size === 0) return keys.map((key) => known.get(key)!);

    const pendingKeys = [...pending.keys()];
    const runner = description && this.#options.runner;
    const model = modelNameOf(made);
    const open = () =>
      runner ? runner.open({ description, targetLang, signature, fields, model }) : inThisProcess(made);
    const session = keeperOf(this.#options.runner)?.sessionOf(made, signature, open) ?? open();
    await this.#switchTo(session);
    await measureInBatches({
      ...this.#options,
      task: made.id,
      samples: [...pending.values()],
      session,
      batchSize: Math.max(1, made.costly?.batchSize ?? 1),
      concurrency: runner?.concurrency ?? 1,
      onBatch: (start, outcomes) => {
        const entries = outcomes.map((outcome, index) => [pendingKeys[start + index]!, outcome] as const);
        for (const [key, outcome] of entries) known.set(key, outcome);
        if (cache) this.#store(cache, entries);
      },
    });
    return keys.map((key) => known.get(key)!);
  }

  /** The next session is open before the last one closes, so a model that they share stays loaded. */
  async #switchTo(next: RunnerSession | undefined): Promise<void> {
    const last = this.#session;
    this.#session = next;
    try {
      await last?.close();
    } catch (error) {
      this.#options.onWarning({ code: "close-failed", message: `A model could not be released: ${messageOf(error)}` });
    }
  }

  /** Hashing and the cache are imported on first use: a run with no model needs neither, and starts sooner. */
  async #keysOf(fields: readonly SampleField[], samples: readonly Sample[]): Promise<string[]> {
    this.#contentKeys ??= new (await import("./content.ts")).ContentKeys();
    const keys: string[] = [];
    for (const sample of samples) {
      keys.push(await this.#contentKeys.keyOf(sample, fields));
      if (isPauseDue()) await pause(this.#options.signal);
    }
    return keys;
  }

  async #openCache(name: string): Promise<CachedStatistics | undefined> {
    const folder = this.#options.cacheFolder;
    if (folder === undefined) return undefined;
    const keeper = keeperOf(this.#options.runner);
    return (
      keeper?.cacheNamed(folder, name) ?? new (await import("./statistics-cache.ts")).StatisticsCache(folder, name)
    );
  }

  /** A skip is not kept: its cause, such as a missing decoder or a server that is down, may be gone next time. */
  #store(cache: CachedStatistics, entries: readonly (readonly [string, Outcome<unknown>])[]): void {
    try {
      cache.write(entries.filter((entry): entry is [string, Measured<unknown>] => !isSkip(entry[1])));
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
      this.#options.onWarning({
        code: "cache-unwritable",
        message: `The cache cannot be written (${cause}), so this work is not kept. Set OPENSTBENCH_CACHE to a writable folder.`,
      });
    }
  }
}
