export { METRICX_CARD } from "./card.ts";
export { loadMetricx, loadMetricxQe, metricxMetric, metricxQeMetric } from "./metricx.ts";
export { type MetricxOptions, metricxQeModel } from "./variant.ts";
