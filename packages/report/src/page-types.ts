/** What the page's script is handed. */
import type { Result, SampleRecord } from "@openstbench/core";
import type { PlottedMetric } from "./plotted.ts";
import type { Tables } from "./score-table.ts";

/** A file of audio: its address, which is a `data:` one if it is embedded, or why there is none. */
export type Clip = { readonly name: string; readonly url?: string; readonly problem?: string };

/** What one system made of a sample. */
export type PageOutput = Pick<SampleRecord, "hypothesis" | "trace" | "scores"> & {
  readonly transcript?: string;
  /** An index of `PageData.clips`. */
  readonly clip?: number;
  /** The mean of its ranks under each metric, among the outputs of all systems: 0 is worst and 1 is best. */
  readonly standing?: number;
  /** By metric id: why it was skipped. */
  readonly skipped?: Readonly<Record<string, string>>;
};

export type PageSample = {
  readonly id: string;
  readonly source?: string;
  readonly references?: readonly string[];
  readonly clip?: number;
  readonly sourceLang?: string;
  readonly targetLang?: string;
  readonly tags?: Readonly<Record<string, string>>;
  /** Where a sentence of a long recording begins. */
  readonly place?: { readonly recording: string; readonly offsetMs: number };
  /** Set, in a run too large to show whole, on a sample that is no part of the even spread. */
  readonly keptAsWorst?: true;
  /** In the order of the result's systems. */
  readonly outputs: readonly (PageOutput | null)[];
};

export type PageData = {
  readonly result: Result;
  readonly samples: readonly PageSample[];
  /** Of the whole run, which may have more than `samples`. */
  readonly sampleCount: number;
  /** By metric id and system: the scores of all samples, ascending, or even quantiles of them where they are many. */
  readonly distributions: Readonly<Record<string, readonly (readonly number[])[]>>;
  readonly clips: readonly Clip[];
};

/** A suite's systems, and its measures in the order of its table. */
export type SuitePlots = { readonly names: readonly string[]; readonly metrics: readonly PlottedMetric[] };

/** Each set's `PageData` stands in a block of its own, which is parsed when the set is first opened. */
export type SuitePageData = SuitePlots & {
  readonly tables: Tables;
  readonly sets: readonly { readonly name: string; readonly warningCount: number }[];
};

/** What `page/figures.ts` exports. It gives SVG by file name. */
export type DrawFigures = (plots: SuitePlots) => Map<string, string>;
