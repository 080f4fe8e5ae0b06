/** What the page's script is handed. */
import type { SampleRecord } from "@openstbench/core";
import type { ChartOptions } from "./chart-options.ts";
import type { Floors } from "./sample-order.ts";
import type { Frame, Scope } from "./scopes.ts";
import type { StandIns } from "./stand-ins.ts";
import type { Measure } from "./suite/measures.ts";
import type { SuiteRuns } from "./suite/suite.ts";

/** A file of audio: its address, which is a `data:` one if it is embedded, or why there is none. */
export type Clip = { readonly name: string; readonly url?: string; readonly problem?: string };

/** How a page's audio fared. `neededBytes` is the budget that would have embedded it all. */
export type AudioTally = { readonly clips: number; readonly linked: number; readonly neededBytes: number };

/** What one system made of a sample. */
export type PageOutput = Pick<SampleRecord, "hypothesis" | "scores" | "findings"> & {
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
  readonly isExtreme?: true;
  /** Indexes of `RunData.scopes`. */
  readonly scopes: readonly number[];
  /** In the order of the result's systems. */
  readonly outputs: readonly (PageOutput | null)[];
  readonly standIns?: StandIns;
  /** Their traces, or `null`s, as deflated JSON in base 64. Written out they would be half of a page, and few are looked at. */
  readonly traces?: string;
};

/** By system: the scores of all samples, ascending, or even quantiles of them where they are many. */
type Distributions = readonly (readonly number[])[];

export type PageScope = Scope & {
  /** Set where all its samples have this target language, but never for the whole. */
  readonly language?: string;
  /** In the run, which may have more than the page. */
  readonly sampleCount: number;
  /** By metric id. */
  readonly distributions: Readonly<Record<string, Distributions>>;
};

export type RunData = {
  readonly frame: Frame;
  /** The whole comes first. */
  readonly scopes: readonly PageScope[];
  /** The ids of the metrics that stand for an aspect, and so give the verdict. */
  readonly headlines: readonly string[];
  /** By normalised language, for those of which samples were left out. */
  readonly floors: Readonly<Record<string, Floors>>;
  readonly samples: readonly PageSample[];
  /** What some trace has. */
  readonly timelines: { readonly hasText: boolean; readonly hasComputation: boolean };
};

export type PageData = RunData & { readonly clips: readonly Clip[] };

/** Each set's `PageData` stands in a block of its own, which is parsed when the set is first opened. */
export type SuiteData = Pick<SuiteRuns, "aspects" | "unscored"> & {
  readonly names: readonly string[];
  readonly sets: readonly { readonly name: string; readonly frame: Frame; readonly whole: Scope }[];
  /** In the order of the table. The distributions are in the order of `names`. */
  readonly measures: readonly (Omit<Measure, "result"> & { readonly distributions: Distributions })[];
};

/** What `page/figures.ts` exports. Each gives SVG by file name. */
export type FigureDrawers = {
  runFigures(data: RunData, options: ChartOptions): Map<string, string>;
  suiteFigures(data: SuiteData, options: ChartOptions): Map<string, string>;
};
