// For the sibling packages. It promises nothing.
export { clipsFolder } from "./cache.ts";
export { assertDefinition, assertMetric } from "./contract.ts";
export { definitionsIn, makeDescribed } from "./descriptions.ts";
export { pairSystems } from "./entries.ts";
export { evaluateTogether, prepareSamples } from "./evaluate.ts";
export { EVALUATE_OPTIONS } from "./evaluation-plan.ts";
export { mergeWarnings } from "./measurements.ts";
export { endsTheJob } from "./measuring/batches.ts";
export { modelNameOf } from "./measuring/runner.ts";
export { isPauseDue, pause } from "./pause.ts";
export { checkStatisticsOptions } from "./statistics/options.ts";
export { type Change, changesSince } from "./stored/against-stored.ts";

/** On demand, as the cache is that it indexes: a run with no model needs neither. */
export const loadWarmRunner = async () => (await import("./warm/warm-runner.ts")).warmRunner;
