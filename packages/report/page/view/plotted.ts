/** A metric as tables and charts need it, over the systems that are shown. */
import type { Result, Score } from "@openstbench/core";
import { signOf } from "@openstbench/core/internal";
import { decimalsOf, fixed, own } from "../../src/numbers.ts";
import { type Duels, duelsIn } from "../../src/pairs.ts";
import type { Frame, Scope } from "../../src/scopes.ts";
import { heading, type MetricLabel, placeOf } from "../../src/score-table.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { drawnOf } from "../../src/verdicts.ts";
import type { ShownSystem } from "./systems.ts";

export type PlottedMetric = MetricLabel & {
  readonly id: string;
  /** Names it in the address. In a suite, one metric can come from several sets. */
  readonly key: string;
  /** The label with its unit and direction. */
  readonly title: string;
  readonly decimals: number;
  /** It stands for an aspect, and so gives a verdict. */
  readonly isHeadline: boolean;
  /** By system. */
  readonly scores: readonly (Score | undefined)[];
  /** By system: the value and interval to draw, for a score that gives a verdict. */
  readonly drawn: readonly ({ readonly value: number; readonly interval?: readonly [number, number] } | undefined)[];
  /** By system: the scores of its samples, ascending, or even quantiles of them. */
  readonly sampleScores: readonly (readonly number[])[];
  /** Some system's score leaves samples out. */
  readonly isPartial: boolean;
  readonly duelOf: Duels;
  /** The p-values are corrected for the number of tests. */
  readonly isHolm: boolean;
};

/** What the tables and charts of a run or a suite are made from. */
export type Plots = { readonly systems: readonly ShownSystem[]; readonly metrics: readonly PlottedMetric[] };

type Source = Pick<PlottedMetric, "id" | "isHeadline" | "sampleScores"> & {
  readonly frame: Frame;
  readonly scope: Scope;
  readonly info: MetricLabel;
};

/** `shown` may hold systems that the result lacks. */
export function plottedMetric(
  result: Result,
  shown: readonly ShownSystem[],
  { info, frame, scope, ...source }: Source,
): PlottedMetric {
  const systems = shown.map(({ name }) => result.systems.find((system) => system.name === name));
  const scores = systems.map((system) => own(system?.scores, source.id));
  return {
    ...info,
    ...source,
    key: info.set === undefined ? source.id : `${info.aspect}/${info.set}/${source.id}`,
    label: oneLine(info.label + placeOf(info)),
    title: oneLine(heading(info)),
    decimals: decimalsOf(result, source.id),
    scores,
    duelOf: duelsIn(scope.pairs, source.id, frame.names),
    isHolm: scope.comparisons.some(({ pHolm }) => pHolm !== undefined),
    drawn: scores.map(drawnOf).map((it) => it && { value: it.value!, interval: it.interval }),
    isPartial: scores.some((score, at) => typeof score?.value === "number" && score.scored < systems[at]!.samples),
  };
}

export const hasValue = ({ drawn }: PlottedMetric) => drawn.some(Boolean);

export const hasInterval = ({ drawn }: PlottedMetric) => drawn.some((score) => score?.interval);

export const hasSampleScores = ({ sampleScores }: PlottedMetric) => sampleScores.some(({ length }) => length > 0);

export const withUnit = (value: number | null | undefined, { decimals, unit }: PlottedMetric) =>
  fixed(value, decimals) + (unit ? ` ${unit}` : "");

/** The places of the systems: the ranked ones by their losses, then the others by value, then those with no verdict. */
export function bestFirst(metric: PlottedMetric): number[] {
  const { scores, drawn } = metric;
  const tierOf = (at: number) => scores[at]?.rank?.best ?? scores.length + (drawn[at] ? 1 : 2);
  const meritOf = (at: number) => signOf(metric) * (drawn[at]?.value ?? 0);
  return [...scores.keys()].sort((a, b) => tierOf(a) - tierOf(b) || meritOf(b) - meritOf(a));
}

/** The one that a menu of these metrics begins with: the verdict's, in the first dimension that has a score. */
export function usualOf(metrics: readonly PlottedMetric[]): PlottedMetric | undefined {
  const valued = metrics.filter(hasValue);
  return valued.find((it) => it.isHeadline && it.dimension === valued[0]!.dimension) ?? valued[0] ?? metrics[0];
}
