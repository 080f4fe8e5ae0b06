import type { MetricDefinition } from "@openstbench/core";

const slcWithin = (threshold: number): MetricDefinition<never> => ({
  id: `slc-${threshold}`,
  meaning: `Share of outputs whose length is within ${Number((threshold * 100).toPrecision(10))} % of the source's`,
  range: "0 to 1",
  chosen: "by-default",
  reserved: true,
  variantNamed(name) {
    const asked = /^(?:duration-consistency-)?slc-(\d*\.?\d+(?:e-\d+)?)$/.exec(name)?.[1];
    return asked === undefined ? undefined : slcWithin(Number(asked));
  },
  make: async (settings) => (await import("./index.ts")).slcMetric({ ...settings, threshold }),
});

const FOR_TRACKS: Pick<MetricDefinition, "chosen" | "isUsualFor"> = {
  chosen: "on-request",
  isUsualFor: ({ samples }) => samples.some(({ trace }) => trace?.sentence?.cut === "spoken"),
};

/**
 * SLC and the metrics of pauses, as `score()` and the command line choose metrics. No metric's code loads until
 * `make`.
 */
export const definitions: readonly MetricDefinition<never>[] = [
  slcWithin(0.2),
  slcWithin(0.4),
  {
    id: "silence-ratio",
    meaning: "Share of the output, between its first and last sound, that is pauses",
    range: "0 to 1",
    ...FOR_TRACKS,
    headline: true,
    make: async (settings) => (await import("./index.ts")).silenceRatioMetric(settings),
  },
  {
    id: "speech-overlap",
    meaning: "The time in which both output and source speak, over the time in which either does",
    range: "0 to 1",
    ...FOR_TRACKS,
    make: async (settings) => (await import("./index.ts")).speechOverlapMetric(settings),
  },
];
