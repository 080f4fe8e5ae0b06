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

export const definitions: readonly MetricDefinition<never>[] = [slcWithin(0.2), slcWithin(0.4)];
