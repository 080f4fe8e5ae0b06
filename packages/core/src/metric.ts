import type { Json, JsonObject } from "./json.ts";
import type { Pooling } from "./pooling.ts";
import type { AudioInput, Sample, SampleField, Skip } from "./sample.ts";

export const DIMENSIONS = ["translation", "speech", "temporal"] as const;
/** The side of a system that a metric judges. Reports group metrics by it. */
export type Dimension = (typeof DIMENSIONS)[number];

/** Something a reader of the score should know. Equal warnings of several samples are merged in the result. */
export type Warning = {
  readonly code: string;
  readonly message: string;
  readonly samples?: readonly string[];
  /** Set where the input shows that the test set has this many samples, and holds fewer. The rest count as left out. */
  readonly testSetSize?: number;
};

/** The outcome of a sample that was not skipped. */
export type Measured<Stats> = { readonly stats: Stats; readonly warnings?: readonly Warning[] };

/** What measuring one sample gives. `Stats` must be JSON-safe: it is cached, stored and sent between processes. */
export type Outcome<Stats> = Measured<Stats> | Skip;

/** A fault that a metric found in one output: a stretch of it that is wrong, or something that it lacks. */
export type Finding = {
  /** A word or two, such as `major error` or `missed term`. */
  readonly kind: string;
  readonly text: string;
  /** Where `text` lies in the output, in code points, with the end left out. */
  readonly span?: readonly [start: number, end: number];
  readonly severity?: "minor" | "major" | "critical";
};

/** How far one task is, such as a metric or a download. Each task counts to its own `total`. */
export type ProgressEvent = {
  readonly task: string;
  readonly done: number;
  readonly total: number;
  readonly unit: "samples" | "bytes";
  /** A line to show once, such as a model's licence before its download. */
  readonly note?: string;
};

/** Is told how far the work has come. The libraries print nothing themselves. */
export type Progress = (event: ProgressEvent) => void;

/** How to cancel and follow slow work. A cancelled call rejects with the signal's reason. */
export type WorkContext = { readonly signal?: AbortSignal; readonly onProgress?: Progress };

/**
 * The per-sample half of a metric or a preparation. Caching, child processes and queues are written against this.
 * Making one must be cheap: models are fetched by `signature` and loaded by the first `measure`.
 */
export interface Measurement<Stats, Clip = AudioInput> {
  readonly id: string;
  /** A sample that lacks one of these is skipped. */
  readonly needs: readonly SampleField[];
  /** Every field that can move the statistics, optional ones too: the cache key covers these and no others. */
  readonly reads: readonly SampleField[];
  /** For a field of `needs`, another that takes its place in the samples that have it. */
  readonly prefers?: { readonly [Field in SampleField]?: SampleField };
  /**
   * Set where a model does the work, which is then cached and kept off the main thread. `batchSize` is how many
   * samples to hand over at once, and so the most that an interruption can lose. `cacheable: false` says that the
   * signature does not identify the work, as with a user's function that has no stated identity.
   * Measurements with the same `model`, a name or an object, share one loaded copy: they run one after another in one
   * process, whatever their language, and none is closed until all have finished.
   */
  readonly costly?: { readonly batchSize: number; readonly cacheable?: boolean; readonly model?: string | object };
  /** Measurements of one run that name the same pass give the same statistics, which are then measured once. */
  readonly pass?: string;
  /** Throws what can be known to be wrong without downloading or loading anything. */
  check?(): Promise<void>;
  /** Every setting that moves the number, the model's digest included. Never loads the model. */
  signature(context?: WorkContext): Promise<string>;
  /** One outcome per sample, in order. Throws only if no sample could be measured, as when the model is missing. */
  measure(samples: readonly Sample<Clip>[], context?: WorkContext): Promise<Outcome<Stats>[]>;
  /** Releases the model. A later `measure` loads it again. */
  close?(): Promise<void>;
}

/** A metric, made for one target language. */
export interface Metric<Stats = unknown, Clip = AudioInput> extends Measurement<Stats, Clip> {
  /** The name in tables, such as `chrF++`. */
  readonly label: string;
  readonly dimension: Dimension;
  readonly better: "higher" | "lower";
  /** Such as `ms`. */
  readonly unit?: string;
  /** The least and the most that a score can be. An interval that is widened for few groups stays within them. */
  readonly bounds?: readonly [least: number, most: number];
  /** Pure and cheap. `null` where the metric has no value. */
  aggregate(stats: readonly Stats[]): number | null;
  /** The same formula as `aggregate` over sums, where it has that form. It makes resampling fast. */
  readonly pooling?: Pooling<Stats>;
  /** One sample's own score, where that is not `aggregate([stats])`. */
  scoreSample?(stats: Stats): number | null;
  /** Why this metric has no use for a sample that its shared `pass` did measure. */
  skipOf?(stats: Stats): Skip | undefined;
  /** What a sample with no output counts as, where that has a meaning: an empty text, zero confidence. */
  missing?(sample: Sample): Stats;
  /** Loads what `missing` needs, such as a dictionary, since `measure` is not called when no sample has an output. */
  beforeMissing?(): Promise<void>;
  /** Settings that come with a system's data, such as a log's clock, as `key:value|…`. They join its signature. */
  dataSignature?(stats: readonly Stats[]): string | undefined;
  /**
   * What lies behind the number: n-gram precisions, per-class AP, a degeneracy test. Where outputs are missing,
   * `statsOverAll` has `stats` and what `missing` gave for those.
   */
  details?(stats: readonly Stats[], statsOverAll?: readonly Stats[]): Json;
  /** What is wrong in one sample's output, for `samples.jsonl` and the page. */
  findings?(stats: Stats): readonly Finding[];
  /** Warnings about the set as a whole, such as a corpus with no 4-gram. */
  warnings?(stats: readonly Stats[]): readonly Warning[];
}

/** The fields that a preparation adds to a sample. */
export type Prepared = Pick<Sample, "asrText" | "wordTimes">;

/** Adds fields that the chosen metrics read and the input lacks, such as a transcript. */
export interface Preparation<Clip = AudioInput> extends Measurement<Prepared, Clip> {
  readonly provides: readonly (keyof Prepared)[];
}

/**
 * How to make a metric or a preparation again in another process: import `module`, and call its `export` with
 * `options` and the samples' `targetLang`. The function may be asynchronous. An export that is a `MetricDefinition`, or
 * a list of them, is made by the one whose id is `options.id`.
 */
export type Description = { readonly module: string; readonly export: string; readonly options?: JsonObject };

/** Whether `measure` gave a sample a reason in the place of statistics. */
export const isSkip = <Stats>(outcome: Outcome<Stats>): outcome is Skip => "skipped" in outcome;
