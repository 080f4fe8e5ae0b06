export type { SubtitleExcess, SubtitleLimitStats } from "./count.ts";
export { type SubtitleLimitResult, subtitleLimits } from "./limits.ts";
export { subtitleCplMetric, subtitleCpsMetric, subtitleLpbMetric } from "./metric.ts";
export type { SubtitleLimitsOptions } from "./settings.ts";
