/** A metric as charts need it. It is plain data, so that a chart is drawn alike in the page and with no browser. */
import type { Result, Score } from "@openstbench/core";
import { decimalsOf, own } from "./numbers.ts";
import { heading, type MetricLabel, placeOf } from "./score-table.ts";
import { oneLine } from "./terminal-text.ts";
import { drawnOf } from "./verdicts.ts";

export type PlottedMetric = MetricLabel & {
  readonly id: string;
  /** The label with its unit and direction. */
  readonly title: string;
  readonly decimals: number;
  /** By system. */
  readonly scores: readonly (Score | null)[];
  /** By system: the value and interval to draw, for a score that gives a verdict. */
  readonly drawn: readonly ({ readonly value: number; readonly interval?: readonly [number, number] } | null)[];
  /** By system: the scores of its samples, ascending, or even quantiles of them. */
  readonly sampleScores: readonly (readonly number[])[];
  /** Some system's score leaves samples out. */
  readonly isPartial: boolean;
};

type Source = Pick<PlottedMetric, "id" | "sampleScores"> & { readonly info: MetricLabel };

/** `names` may hold systems that the result lacks. */
export function plottedMetric(
  result: Result,
  names: readonly string[],
  { id, info, sampleScores }: Source,
): PlottedMetric {
  const systems = names.map((name) => result.systems.find((system) => system.name === name));
  const scores = systems.map((system) => own(system?.scores, id));
  return {
    ...info,
    id,
    label: oneLine(info.label + placeOf(info)),
    title: oneLine(heading(info)),
    decimals: decimalsOf(result, id),
    scores: scores.map((score) => score ?? null),
    drawn: scores.map(drawnOf).map((shown) => (shown ? { value: shown.value!, interval: shown.interval } : null)),
    sampleScores,
    isPartial: scores.some((score, at) => typeof score?.value === "number" && score.scored < systems[at]!.samples),
  };
}

export const hasValue = ({ drawn }: PlottedMetric) => drawn.some(Boolean);

export const hasInterval = ({ drawn }: PlottedMetric) => drawn.some((score) => score?.interval);

export const hasSampleScores = ({ sampleScores }: PlottedMetric) => sampleScores.some(({ length }) => length > 0);
