export {
  DEVICES,
  type Device,
  type ModelCard,
  type ModelCheck,
  type ModelOptions,
  type ModelSettings,
  PRECISIONS,
  type Precision,
} from "@openstbench/core/internal";
export { modelCacheFolder } from "./folders.ts";
export type { TranslationScorer, TranslationScores, TranslationSegment } from "./text/scorer.ts";
