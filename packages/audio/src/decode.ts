import { type AudioInput, type AudioLike, isOpenSTBenchError, type Warning, type Waveform } from "@openstbench/core";
import { checkOptionNames, concatenated, messageOf, rethrowLoadFailure } from "@openstbench/core/internal";
import { takeClip } from "./any-clip.ts";
import { checkSampleRate, clipFault, contentFault, damaged, tooLong } from "./faults.ts";
import { openStream } from "./formats/open.ts";
import { type AudioStream, MAX_CLIP_SECONDS } from "./formats/stream.ts";
import { type Resampler, resample } from "./resample.ts";
import { openBytes, openFile } from "./source.ts";

/** The rate to decode a clip to, the resampler that gets it there, and the longest clip to accept. */
export type DecodeOptions = {
  /** By default the clip keeps its own rate. */
  readonly sampleRate?: number;
  readonly resampler?: Resampler;
  /** A longer clip is refused, before it is decoded wherever its header tells. Default: three hours. */
  readonly maxSeconds?: number;
};

type Warned = {
  /** Present only where the clip was read in spite of a doubt, such as a WAV that may be cut off. */
  readonly warnings?: readonly Warning[];
};

/** A clip's length at its own rate. `sampleCount` is that of one channel. */
export type AudioDuration = Warned & {
  readonly sampleCount: number;
  readonly sampleRate: number;
  readonly durationMs: number;
};

/**
 * The clip as mono samples, the mean of its channels. A clip that is missing, damaged, cut off, empty or too long, or
 * that holds NaN, is an `InputError` whose `fault.skipped` says which.
 */
export async function decodeAudio(input: AudioLike, options: DecodeOptions = {}): Promise<Waveform & Warned> {
  checkOptionNames("decodeAudio", options, ["sampleRate", "resampler", "maxSeconds"]);
  const { sampleRate, resampler, maxSeconds = MAX_CLIP_SECONDS } = options;
  const { waveform, warnings } = await withStream(input, maxSeconds, async (stream) => {
    const samples = await decodeWhole(stream, maxSeconds);
    return { waveform: { samples, sampleRate: stream.sampleRate }, warnings: stream.warnings };
  });
  return { ...resample(waveform, sampleRate ?? waveform.sampleRate, resampler), ...(warnings && { warnings }) };
}

/** Exactly the length that `decodeAudio` gives, without decoding where the container tells. An empty clip has 0. */
export function audioDuration(input: AudioLike): Promise<AudioDuration> {
  return withStream(input, MAX_CLIP_SECONDS, async (stream) => {
    const sampleCount = stream.sampleCount ?? (await decodeWithin(stream, MAX_CLIP_SECONDS));
    const { sampleRate, warnings } = stream;
    return { sampleCount, sampleRate, durationMs: (sampleCount * 1000) / sampleRate, ...(warnings && { warnings }) };
  });
}

/** `decodeAudio` at the clip's own rate, block by block. A fault may show only after some blocks were taken. */
export function decodeInBlocks(input: AudioInput, take: (block: Waveform) => void | Promise<void>): Promise<Warned> {
  return withStream(input, MAX_CLIP_SECONDS, async (stream) => {
    const { sampleRate, warnings } = stream;
    const count = await decodeWithin(stream, MAX_CLIP_SECONDS, async (samples, before) => {
      checkSamples(samples, before);
      try {
        await take({ samples, sampleRate });
      } catch (error) {
        throw new NotOfTheClip(error);
      }
    });
    if (count === 0) throw noSamples();
    return { warnings };
  });
}

/** Carries a caller's own error, such as a full disk, past the place where all others become faults of the clip. */
class NotOfTheClip {
  readonly error: unknown;
  constructor(error: unknown) {
    this.error = error;
  }
}

/** Gives the number of samples. `take` is told how many came before its block. */
async function decodeWithin(
  stream: AudioStream,
  maxSeconds: number,
  take: (samples: Float32Array, before: number) => void | Promise<void> = () => {},
): Promise<number> {
  const maxSamples = maxSeconds * stream.sampleRate;
  if ((stream.sampleCount ?? 0) > maxSamples) throw tooLong(maxSeconds);
  let count = 0;
  await stream.decode((samples) => {
    count += samples.length;
    if (count > maxSamples) throw tooLong(maxSeconds);
    return take(samples, count - samples.length);
  });
  if (count !== (stream.sampleCount ?? count))
    throw damaged(`${count} of its ${stream.sampleCount} samples are intact`);
  return count;
}

async function decodeWhole(stream: AudioStream, maxSeconds: number): Promise<Float32Array> {
  const { sampleCount } = stream;
  const blocks: Float32Array[] = [];
  // Where the length is known, the blocks go straight to their places, and the clip is in memory only once.
  let whole: Float32Array | undefined;
  const count = await decodeWithin(stream, maxSeconds, (samples, before) => {
    checkSamples(samples, before);
    if (sampleCount === undefined) blocks.push(samples);
    else if (samples.length === sampleCount) whole = samples;
    else if (before + samples.length <= sampleCount) {
      whole ??= new Float32Array(sampleCount);
      whole.set(samples, before);
    }
  });
  if (count === 0) throw noSamples();
  return whole ?? concatenated(blocks);
}

const noSamples = () => contentFault("empty-audio", "the clip has no samples", "Write it again.");

function checkSamples(samples: Float32Array, before: number): void {
  for (let i = 0; i < samples.length; i++) {
    if (Number.isFinite(samples[i])) continue;
    const problem = `sample ${before + i} of the clip is ${samples[i]}`;
    throw contentFault("invalid-samples", problem, "Check the program that made it.");
  }
}

/** Opens the clip for `work` and closes it after. Any error becomes an `InputError` that names the file. */
async function withStream<Result>(
  given: AudioLike,
  maxSeconds: number,
  work: (stream: AudioStream) => Promise<Result>,
): Promise<Result> {
  const input = await takeClip(given);
  const source = typeof input === "string" ? openFile(input) : input instanceof Uint8Array ? openBytes(input) : null;
  let stream: AudioStream | undefined;
  try {
    stream = source ? await openStream(source, maxSeconds) : streamOf(input as Waveform);
    checkSampleRate(stream.sampleRate);
    return await work(stream);
  } catch (error) {
    if (error instanceof NotOfTheClip) throw error.error;
    rethrowLoadFailure(error);
    const { fault } = isOpenSTBenchError(error) ? error : damaged(messageOf(error));
    throw clipFault(input, { skipped: "undecodable-audio", ...fault }, error);
  } finally {
    source?.close();
    await stream?.close?.();
  }
}

function streamOf({ samples, sampleRate }: Waveform): AudioStream {
  return { sampleRate, sampleCount: samples.length, decode: async (take) => take(samples) };
}
