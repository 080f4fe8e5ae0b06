import type { Fields, KindValues, SampleField } from "./fields.ts";
import type { Json } from "./json.ts";
import type { Description, Dimension, Finding, Warning } from "./metric.ts";
import type { Skip } from "./sample.ts";

/** The version of `result.json` and `samples.jsonl`. */
export const RESULT_FORMAT = 1;

/** What a result keeps of a metric, so that it can be shown without the metric's code. */
export type MetricInfo = {
  readonly label: string;
  readonly dimension: Dimension;
  readonly better: "higher" | "lower";
  readonly unit: string | null;
  /** How the metric was made, or `null` for one that was handed over as an object. Never imported on loading. */
  readonly spec: Description | null;
};

/** A system's place by the paired tests of all pairs. Each number counts from 1. */
export type Rank = {
  /** One more than the number of systems that beat it. */
  readonly best: number;
  /** The number of ranked systems, less those that it beats. */
  readonly worst: number;
  /** Every system of a cluster beats every system of the later ones. */
  readonly cluster: number;
};

/** One metric's verdict on one system or group. Values are not rounded. */
export type Score = {
  /** Over the scored samples. A failure is `null` with a `reason`, never 0. */
  readonly value: number | null;
  readonly reason?: string;
  /** The metric could not run at all, as opposed to having no value on these samples. */
  readonly failed?: true;
  /** The 95 % bootstrap interval of `value`. */
  readonly interval?: readonly [number, number];
  /** Why there is a value but no interval. */
  readonly noInterval?: string;
  /** With the samples that have no output counted as empty. Present only if there are such samples. */
  readonly valueOverAll?: number | null;
  /** The 95 % interval of `valueOverAll`. */
  readonly intervalOverAll?: readonly [number, number];
  /** How many samples have no output, or one with no word in it, and count as empty. Absent if there is none. */
  readonly unanswered?: number;
  /** How many samples the system left without an output that this metric could count. Absent if there is none. */
  readonly uncounted?: number;
  /** Set where those are over 5 % in a language, as "covers only …". The score then meets no bound and has no rank. */
  readonly incomplete?: string;
  readonly rank?: Rank;
  /** Why there is a value but no rank, in a run of several systems. */
  readonly noRank?: string;
  /** The system is the best of those ranked, or cannot be told from it. */
  readonly leads?: true;
  readonly scored: number;
  /** How many samples were skipped, by code. */
  readonly skipped: Readonly<Record<string, number>>;
  readonly signature?: string;
  /** The target languages of whose scores `value` is the unweighted mean. Absent when there is only one. */
  readonly meanOverLanguages?: readonly string[];
  readonly details?: Json;
};

/** By metric id. */
export type Scores = Readonly<Record<string, Score>>;

/** One system's scores on the samples that share the values in `by`, such as one language or one domain. */
export type GroupResult = {
  readonly by: Readonly<Record<string, string>>;
  readonly samples: number;
  readonly scores: Scores;
  /** This system against the baseline, within the group. */
  readonly comparisons?: readonly Comparison[];
  /** With three systems or more: those of the group's pairs in which this is the `system`, for metrics that have tests. */
  readonly pairs?: readonly Comparison[];
  /** Of a group that has several target languages: its part in each. */
  readonly languages?: readonly GroupResult[];
};

/** One system's scores over the whole test set, and for each group. `samples` counts the skipped ones too. */
export type SystemResult = {
  readonly name: string;
  readonly samples: number;
  readonly groups: readonly GroupResult[];
  readonly scores: Scores;
};

/** `sacrebleu-bootstrap` gives the p-values of `sacrebleu --paired-bs`, which are about half of the two-sided ones. */
export const PAIRED_TESTS = ["bootstrap", "randomization", "sacrebleu-bootstrap"] as const;
/** The test that gives the p-value of a difference between two systems on the same samples. */
export type PairedTest = (typeof PAIRED_TESTS)[number];

export const SIGNIFICANCE_LEVEL = 0.05;

/** A paired test of one system against another. A missing output counts as empty where the metric can count it. */
export type Comparison = {
  readonly metric: string;
  readonly baseline: string;
  readonly system: string;
  /** The system's score minus the baseline's. */
  readonly difference: number;
  /** The 95 % interval of `difference`. */
  readonly interval?: readonly [number, number];
  /** The smallest difference between these two that this set could have shown at p < 0.05. */
  readonly smallestDetectable?: number;
  /** `null` where there is no test. */
  readonly p: number | null;
  /** Why `p` is `null`. */
  readonly noTest?: string;
  /** `p` after Holm's correction over this metric's tests in the same list, where that was asked for. */
  readonly pHolm?: number;
  readonly test: PairedTest;
  readonly samples: number;
};

export const isSignificant = ({ p, pHolm }: Comparison): boolean => p !== null && (pHolm ?? p) < SIGNIFICANCE_LEVEL;

/** The unit of resampling where it is no column. */
export const BY_SAMPLE = "sample";

/** A warning of a run, with the system and the metric that it concerns, where it is not about all. */
export type ResultWarning = Warning & { readonly system?: string; readonly metric?: string };

/** The content of `result.json`. */
export type Result = {
  readonly format: typeof RESULT_FORMAT;
  readonly metrics: Readonly<Record<string, MetricInfo>>;
  readonly systems: readonly SystemResult[];
  /** Each system against the baseline. */
  readonly comparisons: readonly Comparison[];
  /** With three systems or more: every pair once, from which the ranks follow. */
  readonly pairs?: readonly Comparison[];
  readonly warnings: readonly ResultWarning[];
  /** What the intervals and tests were drawn with. `by` is the column whose groups were drawn whole, or `sample`. */
  readonly resampling?: { readonly draws: number; readonly seed: number; readonly by?: string };
  /** Present in one part of a run that was split for a job array. `index` counts from 1. */
  readonly shard?: { readonly index: number; readonly count: number; readonly inputDigest: string };
};

type StoredValues = Omit<KindValues, "clip"> & { clip: string };

type StoredFields = {
  readonly [Name in Exclude<
    SampleField,
    "wholeSubtitles"
  > as Fields[Name]["column"]]?: StoredValues[Fields[Name]["kind"]];
};

/**
 * A line of `samples.jsonl`: inputs under their column names, and what each metric made of them. A clip is a path:
 * audio that was given as bytes or samples is not stored.
 */
export type SampleRecord = StoredFields & {
  readonly system: string;
  readonly id: string;
  readonly tags?: Readonly<Record<string, string>>;
  /** By metric id. */
  readonly scores: Readonly<Record<string, number | null>>;
  /** By metric id: the statistics from which any interval can be drawn again. */
  readonly stats: Readonly<Record<string, unknown>>;
  /** By metric id: what is wrong in the output, where a metric says so. */
  readonly findings?: Readonly<Record<string, readonly Finding[]>>;
  /** By metric id. `stats` is what the sample counts as in `valueOverAll`. */
  readonly skipped?: Readonly<Record<string, Skip & { readonly stats?: unknown }>>;
};

/** A whole run: what `evaluate()` returns and `--out` stores. */
export type Run = { readonly result: Result; readonly samples: readonly SampleRecord[] };
