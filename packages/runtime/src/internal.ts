// For the sibling packages. It promises nothing.
export { Checkpoint, type ExpectedShape, openCheckpoint } from "./checkpoint/checkpoint.ts";
export { readModelJson } from "./checkpoint/files.ts";
export {
  derived,
  type Shape,
  type StoredTensor,
  sizeOf,
  stacked,
  transposed,
  type Weight,
} from "./checkpoint/tensor.ts";
export { allowedCores } from "./graph/cores.ts";
export { type Affine, type Attributes, Graph, type Initializer, type Value } from "./graph/graph.ts";
export { type Data, openSession, type Session } from "./graph/session.ts";
export { writeAtomically } from "./model/atomic-file.ts";
export { type KnownAnswers, modelCard } from "./model/card.ts";
export { type Closable, type LocatedModel, loadModel, locateModel, type ModelDefinition } from "./model/definition.ts";
export { digestOf } from "./model/digest.ts";
export { headerOf, networkFaultOf, withReply } from "./model/http.ts";
export { lazy } from "./model/lazy.ts";
export { leasedModel } from "./model/leased.ts";
export { type ModelMeasurement, modelMeasurement } from "./model/measurement.ts";
export type { ModelSource, PinnedFile } from "./model/source.ts";
export {
  type AttentionBias,
  type Slicing,
  slicedAttention,
  slicingFeeds,
  slicingInputs,
  wholeAttention,
} from "./speech/attention.ts";
export { cosine, remembering } from "./speech/embeddings.ts";
export { type Encoder, type EncoderConfig, encoderOf } from "./speech/encoder.ts";
export { type BlockKeys, type EncoderKeys, FAIRSEQ_KEYS, HUGGING_FACE_KEYS } from "./speech/keys.ts";
export { checkNear, fetchKnownClip, huggingFaceUrl } from "./speech/known-answers.ts";
export { convolutionOverTime, HEAD_WIDTH, positionalConvolution, transformerBlock } from "./speech/layers.ts";
export { lstmWeights } from "./speech/lstm.ts";
export { MAX_SPEECH_SECONDS, openSpeechNetwork, runFinite, type SpeechNetwork } from "./speech/network.ts";
export { bucketedBias, relativeGate, toeplitz } from "./speech/relative-bias.ts";
export { type FrontEndKeys, samplesFor } from "./speech/waveform-front-end.ts";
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
