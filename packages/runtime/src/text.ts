// For the neural translation metrics: subword tokenizers, batching, the BERT encoder and what all of them do alike.
export {
  MASKED,
  mapInBatches,
  maskedAttention,
  type Packing,
  packingFeeds,
  packingInputs,
  type Step,
  type TokenSequence,
  tokensPerBatch,
} from "./text/batches.ts";
export { type BertSequence, type BertSizes, bertFeeds, bertSizes, bertStates } from "./text/bert.ts";
export { ModelConfig } from "./text/config.ts";
export { checkKnownScores, type KnownScore, mbrsScores, translationMetric } from "./text/metric.ts";
export { type Rater, type Rating, type Triple, translationScorer } from "./text/scorer.ts";
export { loadFastTokenizer, loadSentencePiece, type SubwordTokenizer } from "./text/tokenizers.ts";
