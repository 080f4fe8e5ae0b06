import type { MetricDefinition } from "@openstbench/core";

const shared: Pick<MetricDefinition, "range" | "chosen" | "appliesTo"> = {
  range: "0 to 1",
  chosen: "on-request",
  appliesTo: ({ samples }) => samples.some(({ hypothesisCues }) => hypothesisCues),
};
const asShown = { meaning: "false counts markup and empty cues, as IWSLT's scorer does (default: true)" };

/** The limits on subtitles, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  {
    ...shared,
    id: "subtitle-cps",
    meaning: "Share of subtitle blocks within the limit on characters per second",
    options: { maxCps: { meaning: "the limit (default: 4 for Japanese, 9 for Chinese, else 21)" }, asShown },
    make: async (settings) => (await import("./index.ts")).subtitleCpsMetric(settings),
  },
  {
    ...shared,
    id: "subtitle-cpl",
    meaning: "Share of subtitle lines within the limit on characters per line",
    options: { maxCpl: { meaning: "the limit (default: 13 for Japanese, 16 for Chinese, else 42)" }, asShown },
    make: async (settings) => (await import("./index.ts")).subtitleCplMetric(settings),
  },
  {
    ...shared,
    id: "subtitle-lpb",
    meaning: "Share of subtitle blocks within the limit on lines per block",
    options: { maxLpb: { meaning: "the limit (default: 2)" }, asShown },
    make: async (settings) => (await import("./index.ts")).subtitleLpbMetric(settings),
  },
];
