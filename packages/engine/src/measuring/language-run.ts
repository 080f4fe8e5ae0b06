import {
  type Finding,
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
import {
  asPreferredBy,
  COLUMNS,
  groupedBy,
  hasField,
  isExcusable,
  isOutputField,
  messageOf,
  NOT_RUN,
  preferredIn,
  SIGNATURE_JOINT,
} from "@openstbench/core/internal";
import type { Entry } from "../entries.ts";
import { type Provenance, sampleScoreOf } from "../measurements.ts";
import type { Planned } from "../plan.ts";
import type { Measurer } from "./measurer.ts";

type Context = WorkContext & { readonly measurer: Measurer };

/** One outcome per entry. */
type Outcomes<Stats> = Provenance & { readonly outcomes: readonly Outcome<Stats>[] };

/** Where some fields of a system's samples came from. */
type Origin = Provenance & { readonly system: string; readonly fields: readonly SampleField[] };

/** What a preparation works for: a metric, or a caller who wants the fields themselves. */
export type Reader = Pick<Metric, "needs" | "reads">;

/** The samples to which a preparation would add a field that is read. */
function lackingPreparation(preparation: Preparation, readers: readonly Reader[], entries: readonly Entry[]) {
  const read = new Set(readers.flatMap(({ needs, reads }) => [...needs, ...reads]));
  const wanted = preparation.provides.filter((field) => read.has(field));
  return entries.filter(({ sample }) => wanted.some((field) => !hasField(sample, field)));
}

/** Whether one of those samples also has what the preparation needs. */
export const hasWork = (preparation: Preparation, readers: readonly Reader[], entries: readonly Entry[]) =>
  lackingPreparation(preparation, readers, entries).some(({ sample }) => !skipIfLacking(sample, preparation.needs));

/** Prepares and measures all systems' samples of one target language, writing into their entries. */
export class LanguageRun {
  readonly warnings: ResultWarning[] = [];
  readonly #measured = new Map<Metric, Outcomes<unknown>>();
  readonly #entries: readonly Entry[];
  readonly #context: Context;
  readonly #origins: Origin[];

  constructor(entries: readonly Entry[], systems: readonly Pick<System, "name" | "origins">[], context: Context) {
    this.#entries = entries;
    this.#context = context;
    this.#origins = systems.flatMap(({ name: system, origins = {} }) =>
      Object.entries(origins).map(([field, signature]) => ({ system, fields: [field as SampleField], signature })),
    );
  }

  async prepare(planned: Planned<Preparation>, readers: readonly Reader[]): Promise<Provenance> {
    const { provides, needs } = planned.made;
    const entries = lackingPreparation(planned.made, readers, this.#entries);
    const usable = entries.filter(({ sample }) => skipIfLacking(sample, needs) === undefined);
    const { outcomes, ...provenance } = await this.#measure(planned, entries);
    this.#keepWarnings(planned.made.id, entries, outcomes);
    for (const system of new Set(usable.map((entry) => entry.system))) {
      // A transcript also depends on whatever made the clip.
      const inherited = this.#originsOf(system, needs).map((origin) => ({ ...origin, fields: provides }));
      this.#origins.push({ ...provenance, system, fields: provides }, ...inherited);
    }
    for (const [index, entry] of entries.entries())
      entry.sample = withPrepared(entry.sample, provides, outcomes[index]!);
    return provenance;
  }

  async measure(planned: Planned<Metric>): Promise<void> {
    const metric = planned.made;
    this.#measured.set(metric, await this.#measure(planned, this.#entries, () => metric.beforeMissing?.()));
  }

  /**
   * Writes what was measured into the entries, and returns each system's provenance; one with no scored sample has no
   * signature. It is a step of its own so that records list the metrics in the order asked, not in the models' order.
   */
  enter(metric: Metric): (system: string) => Provenance {
    const { outcomes, signature, failure } = this.#measured.get(metric)!;
    this.#measured.delete(metric);
    this.#keepWarnings(metric.id, this.#entries, outcomes);
    for (let at = 0; at < outcomes.length; at++) enterOutcome(this.#entries[at]!, metric, outcomes[at]!);
    const scored = this.#entries.filter(({ stats }) => metric.id in stats);
    const scoredBySystem = groupedBy(scored, ({ system }) => system);

    const fields = [...metric.needs, ...metric.reads];
    return (system) => {
      const origins = this.#originsOf(system, fields);
      const failed = { failure: origins.find((origin) => origin.failure)?.failure ?? failure };
      const own = scoredBySystem.get(system);
      if (own === undefined) return failed;
      const ofData = metric.dataSignature?.(own.map(({ stats }) => stats[metric.id]));
      // A score that reads a transcript also depends on the recogniser that made it.
      const parts = new Set([
        signature,
        ofData,
        ...preferencesIn(own, metric),
        ...origins.map((origin) => origin.signature),
      ]);
      return { ...failed, signature: [...parts].filter(Boolean).join(SIGNATURE_JOINT) };
    };
  }

  #originsOf(system: string, fields: readonly SampleField[]): Origin[] {
    return this.#origins.filter((it) => it.system === system && it.fields.some((field) => fields.includes(field)));
  }

  #keepWarnings(metric: string, entries: readonly Entry[], outcomes: readonly Outcome<unknown>[]): void {
    for (let index = 0; index < outcomes.length; index++) {
      const outcome = outcomes[index]!;
      if (isSkip(outcome) || outcome.warnings === undefined) continue;
      const { system, sample } = entries[index]!;
      for (const warning of outcome.warnings) this.warnings.push({ ...warning, samples: [sample.id], system, metric });
    }
  }

  /** No model is fetched unless some sample has what it needs. */
  async #measure<Stats>(
    planned: Planned<Measurement<Stats>>,
    entries: readonly Entry[],
    beforehand?: () => Promise<void> | undefined,
  ): Promise<Outcomes<Stats>> {
    const { measurer, signal } = this.#context;
    const { id, needs } = planned.made;
    const seen = entries.map(({ sample }) => asPreferredBy(planned.made, sample));
    const skips = seen.map((sample) => skipIfLacking(sample, needs));
    const usable = seen.filter((_, index) => skips[index] === undefined);
    try {
      await beforehand?.();
      if (usable.length === 0) return { outcomes: skips as Skip[] };
      const signature = await measurer.signatureOf(planned.made);
      const measured = await measurer.measure(planned, signature, usable);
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

/** Which fields took the place of others, as parts of a signature. */
function preferencesIn(entries: readonly Entry[], metric: Metric): string[] {
  if (metric.prefers === undefined) return [];
  const pairs = entries.flatMap(({ sample }) => preferredIn(sample, metric));
  return pairs.map(([usual, preferred]) => `${COLUMNS[usual]}:${COLUMNS[preferred]}`);
}

/** Fields that the user gave are kept. */
function withPrepared(sample: Sample, fields: Preparation["provides"], outcome: Outcome<Prepared>): Sample {
  const lacking = fields.filter((field) => !hasField(sample, field));
  if (!isSkip(outcome)) return { ...sample, ...Object.fromEntries(lacking.map((it) => [it, outcome.stats[it]])) };
  return { ...sample, absent: { ...Object.fromEntries(lacking.map((field) => [field, outcome])), ...sample.absent } };
}

type Scored = { readonly score: number | null; readonly stats: unknown; readonly findings?: readonly Finding[] };

/** A sample's own score, or why its statistics are of no use. */
function scoreOrSkip(metric: Metric, stats: unknown): Scored | Skip {
  try {
    const unusable = metric.skipOf?.(stats);
    if (unusable) return unusable;
    const score = sampleScoreOf(metric, stats);
    if (score === null || Number.isFinite(score)) return { score, stats, findings: metric.findings?.(stats) };
    return { skipped: "not-a-number", reason: `${metric.id} gave ${score}` };
  } catch (error) {
    return { skipped: "metric-error", reason: `${metric.id} threw: ${messageOf(error)}` };
  }
}

function enterOutcome(entry: Entry, metric: Metric, outcome: Outcome<unknown>): void {
  const verdict = isSkip(outcome) ? outcome : scoreOrSkip(metric, outcome.stats);
  if ("score" in verdict) {
    entry.scores[metric.id] = verdict.score;
    entry.stats[metric.id] = verdict.stats;
    if (verdict.findings?.length) entry.findings = { ...entry.findings, [metric.id]: verdict.findings };
    return;
  }
  const { skipped, reason } = verdict;
  entry.scores[metric.id] = null;
  entry.skipped ??= {};
  entry.skipped[metric.id] = {
    skipped,
    reason,
    stats: statsWithoutOutput(metric, asPreferredBy(metric, entry.sample), skipped),
  };
}

/** What a skipped sample counts as in `valueOverAll`. It counts only if the system, not the test set, is at fault. */
function statsWithoutOutput(metric: Metric, sample: Sample, skipped: string): unknown {
  if (isExcusable(skipped)) return undefined;
  if (!metric.needs.every((field) => isOutputField(field) || hasField(sample, field))) return undefined;
  try {
    return metric.missing?.(sample);
  } catch {
    // The sample stays counted as skipped, and out of `valueOverAll`.
    return undefined;
  }
}
