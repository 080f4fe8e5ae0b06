export { bleurtMetric, loadBleurt } from "./bleurt.ts";
export { BLEURT_CARD } from "./card.ts";
