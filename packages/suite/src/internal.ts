// For the umbrella package. It promises nothing.
export { collectOutputs } from "./collect.ts";
export { concerning } from "./faults.ts";
export { type OpenSet, type OpenSuite, openSuite, type Participant } from "./open-suite.ts";
export { SUITE_WORDS } from "./option-words.ts";
export { planSuite, type SuitePlan } from "./plan.ts";
export { runPlan } from "./run.ts";
export type { SetOutputs } from "./set-outputs.ts";
