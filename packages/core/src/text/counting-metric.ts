import { measureEach } from "../measure.ts";
import type { Metric } from "../metric.ts";
import { type Pooling, pooled } from "../pooling.ts";
import { type CheckedSegment, checkSegment, type SegmentCounts } from "./segments.ts";

const NEEDS = ["hypothesis", "references"] as const;

export const countsOf = ({ counts }: SegmentCounts) => counts;

/** What BLEU, chrF and TER share: each counts an output against its references, and scores the summed counts. */
export function countingMetric(
  id: string,
  count: (segment: CheckedSegment) => SegmentCounts,
  score: Pooling<SegmentCounts>["score"],
): Omit<Metric<SegmentCounts>, "label" | "better" | "signature"> {
  const countSample = (sample: unknown) => count(checkSegment(sample, "the sample"));
  return {
    id,
    dimension: "translation",
    needs: NEEDS,
    reads: NEEDS,
    measure: (samples, context) =>
      measureEach({ id, needs: NEEDS }, samples, (sample) => ({ stats: countSample(sample) }), context),
    ...pooled({ terms: countsOf, score }),
    missing: ({ references }) => countSample({ hypothesis: "", references: references?.length ? references : [""] }),
  };
}
