export type { EditStep } from "./align.ts";
export { cerMetric, werMetric } from "./metric.ts";
export type { ErrorRateMetricOptions, ErrorRateStats } from "./rate.ts";
export { normalizeForErrorRate } from "./units.ts";
export { cer, type ErrorRateAlignment, type ErrorRateOptions, type ErrorRateResult, wer } from "./wer.ts";
