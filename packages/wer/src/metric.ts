import { type Metric, measureEach, pooled, type SampleWith } from "@openstbench/core";
import { checkOptions, checkSegment, withWarnings } from "@openstbench/core/internal";
import { type ErrorRateMetricOptions, type ErrorRateStats, errorRate, OPTION_RULES, rateOf, sumStats } from "./rate.ts";
import { spellingWarnings } from "./spelling.ts";
import type { Unit } from "./units.ts";

const NEEDS = ["hypothesis", "asrText"] as const;

/** `spellingEdits` moves no score. It is left out where it is 0, and runs that were stored without it have no warning. */
type SampleStats = ErrorRateStats & { readonly spellingEdits?: number };

function consistencyMetric(id: Unit, options: ErrorRateMetricOptions): Metric<SampleStats> {
  const label = id.toUpperCase();
  checkOptions(label, options, OPTION_RULES);
  const { count, countSpelling, signature, warnings, warningsAbout } = errorRate(id, options);
  const measureOne = ({ hypothesis: written, asrText: heard }: SampleWith<(typeof NEEDS)[number]>) => {
    checkSegment({ hypothesis: heard, reference: written }, "the sample");
    const counts = count(written, heard, "the sample");
    const spellingEdits = countSpelling(written, heard, counts.edits);
    const stats: SampleStats = spellingEdits > 0 ? { ...counts, spellingEdits } : counts;
    return withWarnings({ stats }, warningsAbout([written, heard]));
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
    ...pooled<SampleStats>({
      terms: ({ edits, referenceLength }) => [edits, referenceLength],
      score: (totals) => rateOf({ edits: totals[0]!, referenceLength: totals[1]! }),
    }),
    missing: ({ hypothesis = "", asrText = "" }) => count(hypothesis, asrText, "the sample"),
    details: sumStats,
    warnings(stats) {
      if (stats.length === 0) return [];
      const total = sumStats(stats);
      const spellingEdits = stats.reduce((sum, sample) => sum + (sample.spellingEdits ?? 0), 0);
      return [...warnings(total), ...spellingWarnings(spellingEdits, total.edits)];
    },
  };
}

/** Whether a system says what it wrote: the WER of its speech's transcript, with its own text as the reference. */
export const werMetric = (options: ErrorRateMetricOptions = {}): Metric<ErrorRateStats> =>
  consistencyMetric("wer", options);

/** As `werMetric`, by characters. */
export const cerMetric = (options: ErrorRateMetricOptions = {}): Metric<ErrorRateStats> =>
  consistencyMetric("cer", options);
