/** The shape of a table of scores, and the wording that all formats share. */
import type { Comparison, Dimension, MetricInfo, Result, Score } from "@openstbench/core";
import { DIMENSIONS } from "@openstbench/core/internal";
import { own } from "./numbers.ts";

export const DIMENSION_NAMES: Readonly<Record<Dimension, string>> = {
  translation: "Translation",
  speech: "Speech",
  temporal: "Temporal",
};

export type Cell<Note = number> = {
  readonly value: string;
  /** The interval, then the rank of a score, or the p-value of a difference and the smallest one that could have been shown. */
  readonly asides: readonly string[];
  readonly ranked?: boolean;
  readonly best: boolean;
  readonly significant: boolean;
  /** Numbers of `Tables.notes`, from 1. */
  readonly notes: readonly Note[];
};

/** For a table that sets the rank beside a score, and its interval on a line below. */
export const splitAsides = ({ asides, ranked }: Cell<unknown>) => ({
  beside: ranked ? asides.slice(-1) : [],
  below: ranked ? asides.slice(0, -1) : asides,
});

/** In a suite's table a metric stands for an aspect, and comes from one of the sets. */
export type MetricLabel = MetricInfo & { readonly aspect?: string; readonly set?: string };

export type MetricRow<Note = number> = { readonly info: MetricLabel; readonly cells: readonly Cell<Note>[] };

/** Metrics by systems, or by the groups of a lone system. */
export type ScoreTable = {
  readonly kind: "scores" | "differences" | "groups" | "aspects";
  readonly title: string;
  /** The notes that hold for every value in the table, said once. */
  readonly remarks: readonly string[];
  readonly names: readonly string[];
  readonly rows: readonly MetricRow[];
  /** A sentence per metric that says who wins. */
  readonly verdicts: readonly string[];
};

export type Tables = {
  readonly tables: readonly ScoreTable[];
  readonly notes: readonly string[];
  /** What the brackets and the marks mean. Absent where the tables hold none. */
  readonly legend: { readonly [Mark in "interval" | "best" | "rank" | "significant" | "smallest"]?: string };
  readonly signatures: readonly { readonly label: string; readonly signature: string }[];
};

/** How the legend names a rank, and the smallest difference. */
export const RANK_MARK = "A 1–2";
export const SMALLEST_MARK = "min";

/** The legend as sentences, for a format that sets the best score in bold. */
export const legendSentences = ({ interval, best, rank, significant, smallest }: Tables["legend"]): string[] =>
  [
    "↑ ↓: higher or lower is better",
    interval && `In brackets: ${interval}`,
    best && `In bold: ${best}`,
    rank && `${RANK_MARK}: ${rank}`,
    significant && `†: ${significant}`,
    smallest && `${SMALLEST_MARK}: ${smallest}`,
  ].flatMap((entry) => (entry ? `${entry}.` : []));

/** The metrics by dimension, and within one in the result's order. */
export function metricsInOrder(result: Result): [string, MetricInfo][] {
  const place = ({ dimension }: MetricInfo) => DIMENSIONS.indexOf(dimension);
  return Object.entries(result.metrics).sort(([, a], [, b]) => place(a) - place(b));
}

export function nameWithUnit({ label, unit }: MetricInfo): string {
  if (!unit) return label;
  return label.endsWith(")") ? `${label.slice(0, -1)}, ${unit})` : `${label} (${unit})`;
}

export const placeOf = ({ set }: MetricLabel) => (set === undefined ? "" : ` on ${set}`);

export const heading = (info: MetricLabel) =>
  `${nameWithUnit(info)} ${info.better === "higher" ? "↑" : "↓"}${placeOf(info)}`;

export const groupName = (by: Readonly<Record<string, string>>) =>
  Object.entries(by)
    .map(([key, value]) => `${key}=${value}`)
    .join(", ");

export const skipsText = ({ skipped }: Score) =>
  Object.entries(skipped)
    .map(([code, count]) => `${count} ${code}`)
    .join(", ");

export const comparisonOf = (comparisons: readonly Comparison[] | undefined, metric: string, system: string) =>
  comparisons?.find((comparison) => comparison.metric === metric && comparison.system === system);

/** Each signature that a metric was scored under, in any system or group. */
export function signaturesOf(result: Result): Tables["signatures"] {
  const everyScores = result.systems.flatMap((system) => [system, ...system.groups]).map(({ scores }) => scores);
  return metricsInOrder(result).flatMap(([id, { label }]) => {
    const distinct = new Set(everyScores.flatMap((scores) => own(scores, id)?.signature ?? []));
    return [...distinct].map((signature) => ({ label, signature }));
  });
}
