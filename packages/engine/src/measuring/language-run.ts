import {
  isOpenSTBenchError,
  isSkip,
  type Measurement,
  type Metric,
  type Outcome,
  type Preparation,
  type Prepared,
  type ResultWarning,
  type Sample,
  type SampleField,
  type Skip,
  type System,
  skipIfLacking,
  type WorkContext,
} from "@openstbench/core";
import { groupedBy, hasField, isOutputField, messageOf, SIGNATURE_JOINT } from "@openstbench/core/internal";
import type { Entry } from "../entries.ts";
import type { Provenance } from "../measurements.ts";
import type { Planned } from "../plan.ts";
import type { Measurer } from "./measurer.ts";

type Context = WorkContext & { readonly measurer: Measurer; onWarning(warning: ResultWarning): void };

const NOT_RUN = "not-run";

/** Where some fields of a system's samples came from. */
type Origin = Provenance & { readonly system: string; readonly fields: readonly SampleField[] };

/** The samples to which a preparation would add a field that one of the metrics reads. */
function lackingPreparation(preparation: Preparation, metrics: readonly Metric[], entries: readonly Entry[]) {
  const read = new Set(metrics.flatMap(({ needs, reads }) => [...needs, ...reads]));
  const wanted = preparation.provides.filter((field) => read.has(field));
  return entries.filter(({ sample }) => wanted.some((field) => !hasField(sample, field)));
}

/** Whether one of those samples also has what the preparation needs. */
export const hasWork = (preparation: Preparation, metrics: readonly Metric[], entries: readonly Entry[]) =>
  lackingPreparation(preparation, metrics, entries).some(({ sample }) => !skipIfLacking(sample, preparation.needs));

/** Prepares and measures all systems' samples of one target language, writing into their entries. */
export class LanguageRun {
  readonly #entries: readonly Entry[];
  readonly #context: Context;
  readonly #origins: Origin[];

  constructor(entries: readonly Entry[], systems: readonly System[], context: Context) {
    this.#entries = entries;
    this.#context = context;
    this.#origins = systems.flatMap(({ name, origins = {} }) =>
      Object.entries(origins).map(([field, signature]) => ({
        system: name,
        fields: [field as SampleField],
        signature,
      })),
    );
  }

  async prepare(planned: Planned<Preparation>, metrics: readonly Metric[]): Promise<void> {
    const { provides, needs } = planned.made;
    const entries = lackingPreparation(planned.made, metrics, this.#entries);
    const usable = entries.filter(({ sample }) => skipIfLacking(sample, needs) === undefined);
    const { outcomes, ...provenance } = await this.#measure(planned, entries);
    for (const system of new Set(usable.map((entry) => entry.system))) {
      this.#origins.push({ ...provenance, system, fields: provides });
    }
    for (const [index, entry] of entries.entries())
      entry.sample = withPrepared(entry.sample, provides, outcomes[index]!);
  }

  /** Returns each system's provenance. One with no scored sample has no signature. */
  async score(planned: Planned<Metric>): Promise<(system: string) => Provenance> {
    const metric = planned.made;
    const { outcomes, signature, failure } = await this.#measure(planned, this.#entries);
    for (const [index, entry] of this.#entries.entries()) enter(entry, metric, outcomes[index]!);
    const scored = groupedBy(
      this.#entries.filter(({ stats }) => metric.id in stats),
      ({ system }) => system,
    );

    const fields = [...metric.needs, ...metric.reads];
    return (system) => {
      const origins = this.#origins.filter((it) => it.system === system && it.fields.some((f) => fields.includes(f)));
      const failed = { failure: origins.find((origin) => origin.failure)?.failure ?? failure };
      const own = scored.get(system);
      if (own === undefined) return failed;
      const ofData = metric.dataSignature?.(own.map(({ stats }) => stats[metric.id]));
      // A score that reads a transcript also depends on the recogniser that made it.
      const parts = new Set([signature, ofData, ...origins.map((origin) => origin.signature)]);
      return { ...failed, signature: [...parts].filter(Boolean).join(SIGNATURE_JOINT) };
    };
  }

  /** One outcome per entry. No model is fetched unless some sample has what it needs. */
  async #measure<Stats>(
    planned: Planned<Measurement<Stats>>,
    entries: readonly Entry[],
  ): Promise<Provenance & { outcomes: Outcome<Stats>[] }> {
    const { measurer, signal, onProgress, onWarning } = this.#context;
    const { id, needs } = planned.made;
    const skips = entries.map(({ sample }) => skipIfLacking(sample, needs));
    const usable = entries.filter((_, index) => skips[index] === undefined);
    try {
      if (usable.length === 0) {
        // `missing` may rely on what `measure` loads, such as a dictionary.
        if (entries.length > 0 && !planned.made.costly) await planned.made.measure([]);
        return { outcomes: skips as Skip[] };
      }
      const signature = await planned.made.signature({ signal, onProgress });
      const samples = usable.map((entry) => entry.sample);
      const measured = await measurer.measure(planned, signature, samples);
      for (const [index, outcome] of measured.entries()) {
        if (isSkip(outcome) || outcome.warnings === undefined) continue;
        const { system, sample } = usable[index]!;
        for (const warning of outcome.warnings) onWarning({ ...warning, samples: [sample.id], system, metric: id });
      }
      let next = 0;
      return { signature, outcomes: skips.map((skip) => skip ?? measured[next++]!) };
    } catch (error) {
      signal?.throwIfAborted();
      if (isOpenSTBenchError(error) && error.code === "OPENSTBENCH_OPTION") throw error;
      const failed = { skipped: NOT_RUN, reason: `${id} could not run` };
      return { failure: messageOf(error), outcomes: skips.map(() => failed) };
    }
  }
}

/** Fields that the user gave are kept. */
function withPrepared(sample: Sample, fields: Preparation["provides"], outcome: Outcome<Prepared>): Sample {
  const lacking = fields.filter((field) => !hasField(sample, field));
  if (!isSkip(outcome)) return { ...sample, ...Object.fromEntries(lacking.map((it) => [it, outcome.stats[it]])) };
  return { ...sample, absent: { ...Object.fromEntries(lacking.map((field) => [field, outcome])), ...sample.absent } };
}

/** A sample's own score, or why its statistics are of no use. */
function scoreOrSkip(metric: Metric, stats: unknown): { score: number | null; stats: unknown } | Skip {
  try {
    const unusable = metric.skipOf?.(stats);
    if (unusable) return unusable;
    const score = metric.scoreSample ? metric.scoreSample(stats) : metric.aggregate([stats]);
    if (score === null || Number.isFinite(score)) return { score, stats };
    return { skipped: "not-a-number", reason: `${metric.id} gave ${score}` };
  } catch (error) {
    return { skipped: "metric-error", reason: `${metric.id} threw: ${messageOf(error)}` };
  }
}

function enter(entry: Entry, metric: Metric, outcome: Outcome<unknown>): void {
  const verdict = isSkip(outcome) ? outcome : scoreOrSkip(metric, outcome.stats);
  if ("score" in verdict) {
    entry.scores[metric.id] = verdict.score;
    entry.stats[metric.id] = verdict.stats;
    return;
  }
  const { skipped, reason } = verdict;
  entry.scores[metric.id] = null;
  entry.skipped ??= {};
  entry.skipped[metric.id] = { skipped, reason, stats: statsWithoutOutput(metric, entry.sample, skipped) };
}

/** A gap in the test set is not held against the system. */
function statsWithoutOutput(metric: Metric, sample: Sample, skipped: string): unknown {
  if (skipped === NOT_RUN || skipped.startsWith("source-")) return undefined;
  if (!metric.needs.every((field) => isOutputField(field) || hasField(sample, field))) return undefined;
  try {
    return metric.missing?.(sample);
  } catch {
    // The sample stays counted as skipped, and out of `valueOverAll`.
    return undefined;
  }
}
