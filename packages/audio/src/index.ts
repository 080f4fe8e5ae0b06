export { type AudioDuration, audioDuration, type DecodeOptions, decodeAudio } from "./decode.ts";
export { encodeWav, type WavOptions } from "./encode-wav.ts";
export type { ClipScore } from "./measure-clips.ts";
export { type Resampler, resample } from "./resample.ts";
