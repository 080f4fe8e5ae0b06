export { ASRBackend, type ASRBackendLike, type RecognitionRequest } from "./backend.ts";
export type { ThroughAsrOptions } from "./comparable.ts";
export { EndpointASRBackend, type EndpointBackendOptions } from "./endpoint/backend.ts";
export { ASRRouter } from "./router.ts";
export { throughAsr } from "./through-asr.ts";
export { type TranscriptionOptions, transcription } from "./transcription.ts";
export { WhisperASRBackend, type WhisperBackendOptions } from "./whisper/backend.ts";
export { loadWhisper, WHISPER_CARD } from "./whisper/load.ts";
export type {
  DetectedLanguage,
  TranscribeOptions,
  Transcript,
  TranscriptSegment,
  TranscriptWord,
  Whisper,
} from "./whisper/types.ts";
