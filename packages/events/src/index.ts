export { averagePrecision } from "./average-precision.ts";
export { EVENTS_CARD } from "./beats.ts";
export { EVENT_CLASSES } from "./classes.ts";
export { computeEventContentMap, type EventContentMap } from "./content-map.ts";
export { BEATsStrongEventDetector, type EventDetectorMetadata, type EventDetectorOptions } from "./detector.ts";
export { SEDFrameScores } from "./frame-scores.ts";
export { type EventMapOptions, type EventStats, eventMapMetric } from "./metric.ts";
