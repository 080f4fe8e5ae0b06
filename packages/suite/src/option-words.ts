// How a suite file spells the options that the readers' and the agents' messages name.
import { AsyncLocalStorage } from "node:async_hooks";
import { COLUMNS, localWords, type OptionWords } from "@openstbench/core/internal";

export const SUITE_WORDS = {
  ...COLUMNS,
  asrTexts: "asr_text",
  chunkMs: "chunk_size",
  columns: "columns",
  encoding: "encoding",
  glossary: "glossary",
  hypotheses: "hypothesis",
  inlineEvents: "inline_events",
  labels: "labels",
  layout: "layout",
  logs: "log",
  python: "python",
  resampleBy: "resample_by",
  split: "split",
} as const satisfies OptionWords;

const scope = new AsyncLocalStorage<OptionWords>();

/** Only for this work: whatever else the program does meanwhile keeps its own words. */
export function inSuiteWords<Value>(work: () => Value): Value {
  localWords.now = () => scope.getStore();
  return scope.run(SUITE_WORDS, work);
}
