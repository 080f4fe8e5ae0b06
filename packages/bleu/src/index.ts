export { type BleuResult, bleu } from "./bleu.ts";
export type { BleuStats } from "./count.ts";
export type { BleuDetails } from "./formula.ts";
export { bleuMetric } from "./metric.ts";
export type { BleuMetricOptions, BleuOptions, BleuSmoothing, BleuTokenizerName } from "./settings.ts";
