export { modelCacheFolder } from "./folders.ts";
export type { ModelCard, ModelCheck } from "./model/card.ts";
export { DEVICES, type Device, type ModelOptions, type ModelSettings, PRECISIONS, type Precision } from "./options.ts";
export type { TranslationScorer, TranslationScores, TranslationSegment } from "./text/scorer.ts";
