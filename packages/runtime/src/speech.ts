// For the speech models, which are all cousins of wav2vec 2.0: the layers that they share.

export { digestOf } from "./model/digest.ts";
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
