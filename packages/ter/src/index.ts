export type { TerOptions } from "./settings.ts";
export { type TerDetails, type TerResult, type TerStats, ter, terMetric } from "./ter.ts";
