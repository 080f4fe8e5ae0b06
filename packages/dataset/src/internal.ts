// For the umbrella package. It promises nothing.
export type { LogInputs, NamedPath, ScoreInputs } from "./inputs.ts";
export { loadInputs } from "./load.ts";
export { loadStreamingSources } from "./streaming-sources.ts";
