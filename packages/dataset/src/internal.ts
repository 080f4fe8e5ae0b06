// For the umbrella package. It promises nothing.
export { findMistakes } from "./checks/mistakes.ts";
export type { LogInputs, NamedPath, ScoreInputs } from "./inputs.ts";
export { LAYOUTS, type LayoutName } from "./layouts/catalogue.ts";
export { type LoadedInputs, loadInputs, loadWithLogText } from "./load.ts";
export type { Track, UncutRecording } from "./long-form/uncut.ts";
export { loadRecords } from "./records.ts";
export { loadStreamingSources } from "./streaming-sources.ts";

/** On demand, as the rest of the cutting is. */
export const loadWordCutter = async () => (await import("./long-form/cut-words.ts")).cutWords;
