import { type Metric, measureEach, pooled, type SampleWith } from "@openstbench/core";
import { checkOptions, checkSegment, FLAG, LANGUAGE } from "@openstbench/core/internal";
import { type ErrorRateMetricOptions, type ErrorRateStats, errorRate, rateOf, sumStats } from "./rate.ts";
import type { Unit } from "./units.ts";

const NEEDS = ["hypothesis", "asrText"] as const;

function consistencyMetric(id: Unit, options: ErrorRateMetricOptions): Metric<ErrorRateStats> {
  const label = id.toUpperCase();
  checkOptions(label, options, { targetLang: LANGUAGE, normalize: FLAG });
  const { count, signature, warnings } = errorRate(id, options);
  const measureOne = ({ hypothesis: written, asrText: heard }: SampleWith<(typeof NEEDS)[number]>) => {
    checkSegment({ hypothesis: heard, reference: written }, "the sample");
    return { stats: count(written, heard, "the sample") };
  };
  return {
    id,
    label,
    dimension: "speech",
    better: "lower",
    bounds: [0, Infinity],
    needs: NEEDS,
    reads: NEEDS,
    signature: async () => signature,
    measure: (samples, context) => measureEach({ id, needs: NEEDS }, samples, measureOne, context),
    ...pooled<ErrorRateStats>({
      terms: ({ edits, referenceLength }) => [edits, referenceLength],
      score: (totals) => rateOf({ edits: totals[0]!, referenceLength: totals[1]! }),
    }),
    missing: ({ hypothesis = "", asrText = "" }) => count(hypothesis, asrText, "the sample"),
    details: sumStats,
    warnings: (stats) => (stats.length === 0 ? [] : warnings(sumStats(stats))),
  };
}

/** Whether a system says what it wrote: the WER of its speech's transcript, with its own text as the reference. */
export const werMetric = (options: ErrorRateMetricOptions = {}): Metric<ErrorRateStats> =>
  consistencyMetric("wer", options);

/** As `werMetric`, by characters. */
export const cerMetric = (options: ErrorRateMetricOptions = {}): Metric<ErrorRateStats> =>
  consistencyMetric("cer", options);
