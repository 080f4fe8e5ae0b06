export { type SlcMetricOptions, type SlcStats, slcMetric } from "./metric.ts";
export { type SlcOptions, type SlcPair, type SlcResult, type SlcSample, slc } from "./slc.ts";
export { silenceRatioMetric, speechOverlapMetric, type TimeShare } from "./speaking.ts";
