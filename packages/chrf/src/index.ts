export { type ChrfDetails, type ChrfResult, chrf, chrfMetric } from "./chrf.ts";
export type { ChrfStats } from "./count.ts";
export type { ChrfOptions } from "./settings.ts";
