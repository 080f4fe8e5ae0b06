export type { OffTargetStats } from "./judge.ts";
export {
  type OffTargetDetails,
  type OffTargetOptions,
  type OffTargetResult,
  offTarget,
  offTargetMetric,
} from "./off-target.ts";
export type { OffTargetSegment } from "./segments.ts";
