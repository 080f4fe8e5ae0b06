import type { AudioLike, Skip, TimedWord, Warning, WorkContext } from "@openstbench/core";
import type { WhisperTask } from "./tokens.ts";

/** The settings of one call to a loaded Whisper. Decoding otherwise follows openai-whisper's `transcribe`. */
export type TranscribeOptions = WorkContext & {
  /** Any code or English name. Default: detected in each clip's first 30 seconds. */
  readonly language?: string;
  /** `translate` writes English. Default: `transcribe`. */
  readonly task?: WhisperTask;
  /** As in openai-whisper, this also moves the windows of a clip, and so can change its text. */
  readonly wordTimestamps?: boolean;
  /** Tried in turn until a window's text is neither repetitive nor unlikely. Default: 0, 0.2, … 1. */
  readonly temperatures?: readonly number[];
  /** Of the sampling at temperatures above 0. Default: 0. */
  readonly seed?: number;
};

/** A timed word, with how sure Whisper is of it, from 0 to 1. */
export type TranscriptWord = TimedWord & { readonly probability: number };

/** The text between two of Whisper's timestamps. Times count from the start of the clip. */
export type TranscriptSegment = {
  readonly startMs: number;
  readonly endMs: number;
  readonly text: string;
  /** Timestamps included. */
  readonly tokens: readonly number[];
  /** This and the next three describe the 30-second window that the segment was cut from. */
  readonly temperature: number;
  readonly avgLogProbability: number;
  readonly compressionRatio: number;
  readonly noSpeechProbability: number;
  /** With `wordTimestamps`. A word keeps the space before it, so that the words add up to the text. */
  readonly words?: readonly TranscriptWord[];
};

/** What Whisper heard in one clip: the whole text, and the timed segments that it is made of. */
export type Transcript = {
  readonly text: string;
  /** Whisper's code. `null` only for a silent clip whose language was not given. */
  readonly language: string | null;
  readonly segments: readonly TranscriptSegment[];
  /** The clip holds no sound, or Whisper judged every window of it to hold no speech. */
  readonly silent: boolean;
  /** About the clip, such as samples far outside [-1, 1]. */
  readonly warnings: readonly Warning[];
};

/** Whisper's code of the likeliest language in a clip's first 30 seconds, with a probability from 0 to 1. */
export type DetectedLanguage = { readonly language: string; readonly probability: number };

/** A loaded Whisper model. */
export interface Whisper {
  /** Whisper's codes of the languages that this checkpoint has. */
  readonly languages: readonly string[];
  /** Throws an `InputError` for a clip that cannot be read. */
  transcribe(audio: AudioLike, options?: TranscribeOptions): Promise<Transcript>;
  /** The same transcripts, faster, since clips are decoded together. A bad clip gives its `Skip`. */
  transcribeAll(audio: readonly AudioLike[], options?: TranscribeOptions): Promise<(Transcript | Skip)[]>;
  detectLanguage(audio: AudioLike): Promise<DetectedLanguage>;
  close(): Promise<void>;
}
