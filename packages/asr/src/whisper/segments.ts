import { FRAME_RATE, FRAMES_PER_POSITION, SECONDS_PER_POSITION } from "./constants.ts";

/** Times are seconds from the start of the clip, as in the reference, whose rounding they must share. */
export type Word = { word: string; start: number; end: number; probability: number };
export type Segment = { start: number; end: number; readonly tokens: readonly number[]; words?: Word[] };

/** A stretch of the spectrogram, in frames. */
export type Window = { readonly seek: number; readonly frames: number };

export type Cut = {
  readonly segments: Segment[];
  /** Where the next window starts. */
  readonly nextSeek: number;
  /** The last segment was closed and no other opened: no speech follows in this window. */
  readonly endsClosed: boolean;
};

/** Splits a window's tokens between adjacent timestamps. An unfinished last segment is left for the next window. */
export function cutIntoSegments(tokens: readonly number[], { seek, frames }: Window, firstTimestamp: number): Cut {
  const offset = seek / FRAME_RATE;
  const timeOf = (token: number) => offset + (token - firstTimestamp) * SECONDS_PER_POSITION;
  const isTimestamp = tokens.map((token) => token >= firstTimestamp);
  const endsClosed = isTimestamp.at(-2) === false && isTimestamp.at(-1) === true;
  const cuts = [...tokens.keys()].filter((index) => isTimestamp[index - 1] && isTimestamp[index]);

  if (cuts.length === 0) {
    const closing = tokens.findLast((token) => token > firstTimestamp);
    const end = closing === undefined ? offset + frames / FRAME_RATE : timeOf(closing);
    return { segments: [{ start: offset, end, tokens }], nextSeek: seek + frames, endsClosed };
  }

  if (endsClosed) cuts.push(tokens.length);
  const segments = cuts.map((cut, index) => {
    const own = tokens.slice(cuts[index - 1] ?? 0, cut);
    return { start: timeOf(own[0]!), end: timeOf(own.at(-1)!), tokens: own };
  });
  const covered = (tokens[cuts.at(-1)! - 1]! - firstTimestamp) * FRAMES_PER_POSITION;
  return { segments, nextSeek: seek + (endsClosed ? frames : covered), endsClosed };
}
