export type { TermAccuracyOptions, TermSegment, TermStats } from "./count.ts";
export { type TermAccuracyResult, termAccuracy, termAccuracyMetric } from "./term-accuracy.ts";
