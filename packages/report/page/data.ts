import type { MetricInfo, Score } from "@openstbench/core";
import { decimalsOf, own } from "../src/numbers.ts";
import type { PageData } from "../src/page-types.ts";
import { heading, metricsInOrder } from "../src/score-table.ts";
import { oneLine } from "../src/terminal-text.ts";
import { drawnOf, withVerdicts } from "../src/verdicts.ts";
import { el } from "./dom.ts";
import { systemColor } from "./theme.ts";

const data = JSON.parse(document.getElementById("data")!.textContent) as PageData;

export const { samples, sampleCount, clips } = data;

export const result = withVerdicts(data.result);

export const systemNames = result.systems.map(({ name }) => oneLine(name));

export type PageMetric = MetricInfo & {
  readonly id: string;
  /** The label with its unit and direction. */
  readonly title: string;
  readonly decimals: number;
  /** By system. */
  readonly scores: readonly (Score | undefined)[];
  /** By system: the value and interval to draw, for a score that gives a verdict. */
  readonly drawn: readonly ReturnType<typeof drawnOf>[];
  /** By system: the scores of its samples, ascending, or even quantiles of them. */
  readonly sampleScores: readonly (readonly number[])[];
};

export const metrics: readonly PageMetric[] = metricsInOrder(result).map(([id, info]) => ({
  ...info,
  id,
  label: oneLine(info.label),
  title: oneLine(heading(info)),
  decimals: decimalsOf(result, id),
  scores: result.systems.map(({ scores }) => own(scores, id)),
  drawn: result.systems.map(({ scores }) => drawnOf(own(scores, id))),
  sampleScores: own(data.distributions, id)!,
}));

export const hasValue = ({ drawn }: PageMetric) => drawn.some(Boolean);

export const hasInterval = ({ drawn }: PageMetric) => drawn.some((score) => score?.interval);

export const hasSampleScores = ({ sampleScores }: PageMetric) => sampleScores.some(({ length }) => length > 0);

/** A sentence for the caption of a chart of these metrics, if a score leaves samples out. */
export function coverageCaveat(shown: readonly PageMetric[]): string {
  const isShort = ({ scores }: PageMetric) =>
    scores.some((score, system) => typeof score?.value === "number" && score.scored < result.systems[system]!.samples);
  const labels = shown.filter(isShort).map(({ label }) => label);
  return labels.length > 0 ? ` Not every sample was scored by ${labels.join(", ")}: see the table's notes.` : "";
}

/** The same for a chart of the systems' scores, which counts missing outputs or leaves the system out. */
export function verdictCaveat(shown: readonly PageMetric[]): string {
  const counts = shown.some(({ scores }) => scores.some((score) => typeof score?.valueOverAll === "number"));
  const leftOut = systemNames.filter((_, system) => shown.some(({ scores }) => scores[system]?.incomplete));
  return (
    coverageCaveat(shown) +
    (counts ? " Missing outputs count as empty where a metric allows." : "") +
    (leftOut.length > 0 ? ` Not drawn, for leaving out too many samples: ${leftOut.join(", ")}.` : "")
  );
}

export const metricOptions = (some: readonly PageMetric[]) => some.map((metric) => [metric.title, metric] as const);

/** A name with the colour that it has in the charts, if it is a system's. */
export function nameTag(name: string): HTMLElement {
  const system = result.systems.findIndex((each) => each.name === name);
  const color = `light-dark(${systemColor(system, "light")}, ${systemColor(system, "dark")})`;
  const dot = system >= 0 && el("span", { class: "dot", style: `background: ${color}` });
  return el("span", { class: "name" }, dot, el("bdi", {}, oneLine(name)));
}
