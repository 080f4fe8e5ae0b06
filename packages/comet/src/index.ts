export { COMET_CARD, COMET_KIWI_CARD } from "./card.ts";
export { cometKiwiMetric, cometMetric, loadComet, loadCometKiwi } from "./comet.ts";
