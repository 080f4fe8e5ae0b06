import { OptionError } from "@openstbench/core";

export const CURVE_RULES = ["at-sign", "numbers", "none"] as const;

export type CurveRule = (typeof CURVE_RULES)[number];

/** For the chart of quality against latency. On the page they are where its menus begin. */
export type ChartOptions = {
  /**
   * Which systems are settings of one, to be joined into a curve: with `at-sign`, the default, those named
   * `NAME@SETTING`; with `numbers`, those whose names differ only in their last number.
   */
  readonly curves?: CurveRule;
  /** Where to draw upright lines, on a latency that is in milliseconds. */
  readonly latencyLimitsMs?: readonly number[];
};

export const CHART_OPTIONS = ["curves", "latencyLimitsMs"] as const;

export function checkedChartOptions({ curves, latencyLimitsMs }: ChartOptions): ChartOptions {
  if (curves !== undefined && !CURVE_RULES.includes(curves)) {
    const remedy = `Choose from ${CURVE_RULES.join(", ")}.`;
    throw new OptionError({ problem: `there is no rule "${curves}" for curves`, remedy });
  }
  if (latencyLimitsMs !== undefined && !(Array.isArray(latencyLimitsMs) && latencyLimitsMs.every(Number.isFinite))) {
    const problem = `latencyLimitsMs is ${JSON.stringify(latencyLimitsMs)}`;
    throw new OptionError({ problem, remedy: "Give a list of milliseconds, such as [2000, 4000]." });
  }
  return { curves, latencyLimitsMs };
}

/** Milliseconds as a user types them, `2000, 4000`. `undefined` if they are not that. */
export function typedLimitsMs(text: string): number[] | undefined {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  // A number under 100 was meant as seconds, or is the first half of "2,500".
  return words.every((word) => /^[1-9]\d{2,}$/.test(word)) ? words.map(Number) : undefined;
}
