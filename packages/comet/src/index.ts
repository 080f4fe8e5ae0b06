export { COMET_CARD, COMET_KIWI_CARD, XCOMET_CARD } from "./card.ts";
export { cometKiwiMetric, cometMetric, loadComet, loadCometKiwi } from "./comet.ts";
export type { ErrorSpan } from "./spans.ts";
export { loadXcomet, type Xcomet, type XcometMetricOptions, type XcometStats, xcometMetric } from "./xcomet.ts";
