export { loadUtmos, UTMOS_CARD, type Utmos, type UtmosMetricOptions, utmosMetric } from "./utmos.ts";
