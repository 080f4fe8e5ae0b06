// For the sibling packages. It promises nothing.
export { Checkpoint, type ExpectedShape, openCheckpoint } from "./checkpoint/checkpoint.ts";
export { readModelJson } from "./checkpoint/files.ts";
export { openOnnxWeights } from "./checkpoint/onnx-weights.ts";
export * from "./checkpoint/tensor.ts";
export { attention, MASKED } from "./graph/attention.ts";
export { allowedCores } from "./graph/cores.ts";
export { deviceTraits, isOnProcessor, scaledToDevice } from "./graph/devices.ts";
export { type Affine, type Attributes, Graph, type Initializer, type Value } from "./graph/graph.ts";
export { type Data, openSession, openSessionPair, release, type Session } from "./graph/session.ts";
export { writeAtomically } from "./model/atomic-file.ts";
export { type KnownAnswers, modelCard } from "./model/card.ts";
export { type Closable, type LocatedModel, loadModel, locateModel, type ModelDefinition } from "./model/definition.ts";
export type { Answers } from "./model/device-proof.ts";
export { digestOf } from "./model/digest.ts";
export type { PinnedFile } from "./model/file-store.ts";
export { headerOf, networkFaultOf, withReply } from "./model/http.ts";
export { huggingFaceUrl } from "./model/hub-listing.ts";
export { lazy } from "./model/lazy.ts";
export { leasedModel } from "./model/leased.ts";
export { type ModelMeasurement, modelMeasurement } from "./model/measurement.ts";
export type { ModelSource } from "./model/source.ts";
export * from "./speech/attention.ts";
export { cosine, remembering } from "./speech/embeddings.ts";
export { type Encoder, type EncoderConfig, encoderOf } from "./speech/encoder.ts";
export { type BlockKeys, type EncoderKeys, FAIRSEQ_KEYS, HUGGING_FACE_KEYS } from "./speech/keys.ts";
export { checkNear, fetchKnownClip } from "./speech/known-answers.ts";
export { convolutionOverTime, HEAD_WIDTH, positionalConvolution, transformerBlock } from "./speech/layers.ts";
export { lstmWeights } from "./speech/lstm.ts";
export { MAX_SPEECH_SECONDS, openSpeechNetwork, runFinite, type SpeechNetwork } from "./speech/network.ts";
export { probeSound } from "./speech/probe.ts";
export { bucketedBias, relativeGate, toeplitz } from "./speech/relative-bias.ts";
export { type FrontEndKeys, samplesFor } from "./speech/waveform-front-end.ts";
export * from "./text/batches.ts";
export { type BertSequence, type BertSizes, bertFeeds, bertSizes, bertStates } from "./text/bert.ts";
export { ModelConfig } from "./text/config.ts";
export { checkKnownScores, type KnownScore, mbrsScores, ratingMeasurement, translationMetric } from "./text/metric.ts";
export { PROBE_TRIPLES, probeRater } from "./text/probe.ts";
export {
  type Rater,
  type Rating,
  type ScoredSegment,
  scoreChecked,
  scoresOf,
  type Triple,
  translationScorer,
} from "./text/scorer.ts";
export { type FastTokenizer, loadFastTokenizer, loadSentencePiece, type SubwordTokenizer } from "./text/tokenizers.ts";
