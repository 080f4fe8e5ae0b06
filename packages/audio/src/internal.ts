// For the sibling packages. It promises nothing.
export { takeClip, takeClipOrSkip, takeSamples } from "./any-clip.ts";
export { decodeAhead } from "./decode-ahead.ts";
export { clipFault } from "./faults.ts";
export { periodicHann } from "./fft.ts";
export { concerning, measureClips, toClipScore, warningsOf } from "./measure-clips.ts";
export { slaneyFilters } from "./mel-filters.ts";
export {
  isBeingWithdrawn,
  isOpenAi,
  OPENAI_MODEL,
  OPENAI_MOST_BYTES,
  OPENAI_WITHDRAWAL,
  takesLanguageList,
} from "./openai-uploads.ts";
export {
  doubtsAboutPauses,
  hasFaintSound,
  nameOfRule,
  PAUSES,
  soundsIn,
  speakingOf,
  usualOverrunMs,
  WAITING,
  WAITING_SIGNATURE,
} from "./sounds.ts";
export { kaldiFilterBank, melPowerSpectrogram, type Spectrogram, whisperLogMel } from "./spectrograms.ts";
export { MODEL_SAMPLE_RATE, readSpeech, type Speech, type SpeechRules, standardise } from "./speech.ts";
export { cutExcerpts, type Levels, levelsOf, type PlayedAudio } from "./time-line.ts";
