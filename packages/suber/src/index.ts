export type { SuberDetails, SuberStats } from "./counts.ts";
export { suberMetric } from "./metric.ts";
export type { SuberMetricOptions, SuberOptions } from "./settings.ts";
export { type SuberResult, suber } from "./suber.ts";
