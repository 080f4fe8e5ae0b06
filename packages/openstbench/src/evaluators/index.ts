export {
  AcousticEventEvaluator,
  type AcousticEventEvaluatorOptions,
  type AcousticEventInputs,
  type AcousticEventResult,
} from "./acoustic-event.ts";
export type { EventDetector } from "./detector-metric.ts";
export { EmotionEvaluator, type EmotionEvaluatorOptions, type EmotionInputs, type EmotionResult } from "./emotion.ts";
export {
  type ComputeLatencyOptions,
  LatencyEvaluator,
  type LatencyEvaluatorOptions,
  type LatencyRunInputs,
} from "./latency.ts";
export type { LatencyInstance } from "./latency-instances.ts";
export type { LatencyResult } from "./latency-keys.ts";
export { loadAudioFromFolder, loadTextFromFileOrList } from "./loaders.ts";
export {
  type SpeakerSimilarityBatchResult,
  SpeakerSimilarityEvaluator,
  type SpeakerSimilarityEvaluatorOptions,
  type SpeakerSimilarityResult,
} from "./speaker-similarity.ts";
export {
  SpeechQualityEvaluator,
  type SpeechQualityEvaluatorOptions,
  type SpeechQualityInputs,
  type SpeechQualityResult,
} from "./speech-quality.ts";
export {
  type TemporalConsistencyDiagnostics,
  TemporalConsistencyEvaluator,
  type TemporalConsistencyEvaluatorOptions,
  type TemporalConsistencyInputs,
  type TemporalConsistencyResult,
} from "./temporal-consistency.ts";
export {
  TranslationEvaluator,
  type TranslationEvaluatorOptions,
  type TranslationInputs,
  type TranslationResult,
} from "./translation.ts";
