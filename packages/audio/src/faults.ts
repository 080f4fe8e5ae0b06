import { type AudioInput, InputError } from "@openstbench/core";

type ClipFault = { readonly skipped: string; readonly problem: string; readonly remedy: string };

/** A fault that costs one clip, located by the clip's path if it has one. */
export function clipFault(clip: AudioInput | undefined, fault: ClipFault, cause?: unknown): InputError {
  return new InputError(typeof clip === "string" ? { ...fault, file: clip } : fault, { cause });
}

/** A fault found in a clip's content. `decodeAudio` adds the clip's path. */
export const contentFault = (skipped: string, problem: string, remedy: string, cause?: unknown) =>
  clipFault(undefined, { skipped, problem, remedy }, cause);

export const undecodable = (problem: string, remedy: string) => contentFault("undecodable-audio", problem, remedy);

export const cutOff = () =>
  undecodable(
    "the audio is cut off before its end",
    "Copy or write the file again. To score the part that is there, re-encode it: ffmpeg -i FILE out.wav",
  );

export const damaged = (detail: string) =>
  undecodable(`the audio cannot be decoded (${detail})`, "Give an intact WAV, FLAC, MP3, Ogg or WebM file.");

export const tooLong = (maxSeconds: number) =>
  contentFault("too-long", `the clip is longer than the limit of ${maxSeconds} s`, "Cut it into shorter clips.");

const LOWEST_RATE = 1000;
const HIGHEST_RATE = 768_000;

export function checkSampleRate(sampleRate: number): void {
  if (Number.isInteger(sampleRate) && sampleRate >= LOWEST_RATE && sampleRate <= HIGHEST_RATE) return;
  const remedy = `Give a rate in Hz: a whole number from ${LOWEST_RATE} to ${HIGHEST_RATE}.`;
  throw undecodable(`the sample rate is ${sampleRate}`, remedy);
}
