export { EMOTION_CARD, type EmotionAnalysis, type EmotionModel, loadEmotion } from "./emotion.ts";
export {
  type EmotionMetricOptions,
  type EmotionStats,
  emotionAccuracyMetric,
  emotionSimilarityMetric,
} from "./metrics.ts";
