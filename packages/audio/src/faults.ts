import { type AudioInput, InputError } from "@openstbench/core";

type ClipFault = { readonly skipped: string; readonly problem: string; readonly remedy: string };

/** A fault that costs one clip, located by the clip's path if it has one. */
export function clipFault(clip: AudioInput | undefined, fault: ClipFault, cause?: unknown): InputError {
  return new InputError(typeof clip === "string" ? { ...fault, file: clip } : fault, { cause });
}

export const cutOff = () =>
  clipFault(undefined, {
    skipped: "undecodable-audio",
    problem: "the audio is cut off before its end",
    remedy: "Copy or write the file again. To score the part that is there, re-encode it: ffmpeg -i FILE out.wav",
  });

export const damaged = (detail: string, cause?: unknown) =>
  clipFault(
    undefined,
    {
      skipped: "undecodable-audio",
      problem: `the audio cannot be decoded (${detail})`,
      remedy: "Give an intact WAV, FLAC, MP3, Ogg or WebM file.",
    },
    cause,
  );

export const tooLong = (maxSeconds: number) =>
  clipFault(undefined, {
    skipped: "too-long",
    problem: `the clip is longer than the limit of ${maxSeconds} s`,
    remedy: "Cut it into shorter clips.",
  });

const LOWEST_RATE = 1000;
const HIGHEST_RATE = 768_000;

export function checkSampleRate(sampleRate: number): void {
  if (Number.isInteger(sampleRate) && sampleRate >= LOWEST_RATE && sampleRate <= HIGHEST_RATE) return;
  throw clipFault(undefined, {
    skipped: "undecodable-audio",
    problem: `the sample rate is ${sampleRate}`,
    remedy: `Give a rate in Hz: a whole number from ${LOWEST_RATE} to ${HIGHEST_RATE}.`,
  });
}
