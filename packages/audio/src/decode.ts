import { type AudioInput, isOpenSTBenchError, type Warning, type Waveform } from "@openstbench/core";
import { checkOptionNames, messageOf } from "@openstbench/core/internal";
import { checkSampleRate, clipFault, contentFault, damaged, tooLong, undecodable } from "./faults.ts";
import { openStream } from "./formats/open.ts";
import { type AudioStream, MAX_CLIP_SECONDS } from "./formats/stream.ts";
import { type Resampler, resample } from "./resample.ts";
import { openBytes, openFile } from "./source.ts";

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

export type AudioDuration = Warned & {
  readonly sampleCount: number;
  readonly sampleRate: number;
  readonly durationMs: number;
};

/**
 * The clip as mono samples, the mean of its channels. A clip that is missing, damaged, cut off, empty or too long, or
 * that holds NaN, is an `InputError` whose `fault.skipped` says which.
 */
export async function decodeAudio(input: AudioInput, options: DecodeOptions = {}): Promise<Waveform & Warned> {
  checkOptionNames("decodeAudio", options, ["sampleRate", "resampler", "maxSeconds"]);
  const { sampleRate, resampler, maxSeconds = MAX_CLIP_SECONDS } = options;
  const { waveform, warnings } = await withStream(input, maxSeconds, async (stream) => {
    const samples = await decodeWithin(stream, maxSeconds);
    checkSamples(samples);
    return { waveform: { samples, sampleRate: stream.sampleRate }, warnings: stream.warnings };
  });
  return { ...resample(waveform, sampleRate ?? waveform.sampleRate, resampler), ...(warnings && { warnings }) };
}

/** Exactly the length that `decodeAudio` gives, without decoding where the container tells. An empty clip has 0. */
export function audioDuration(input: AudioInput): Promise<AudioDuration> {
  return withStream(input, MAX_CLIP_SECONDS, async (stream) => {
    const sampleCount = stream.sampleCount ?? (await decodeWithin(stream, MAX_CLIP_SECONDS)).length;
    const { sampleRate, warnings } = stream;
    return { sampleCount, sampleRate, durationMs: (sampleCount * 1000) / sampleRate, ...(warnings && { warnings }) };
  });
}

async function decodeWithin(stream: AudioStream, maxSeconds: number): Promise<Float32Array> {
  const maxSamples = maxSeconds * stream.sampleRate;
  if ((stream.sampleCount ?? 0) > maxSamples) throw tooLong(maxSeconds);
  const samples = await stream.decode(maxSamples);
  if (samples.length > maxSamples) throw tooLong(maxSeconds);
  if (samples.length !== (stream.sampleCount ?? samples.length)) {
    throw damaged(`${samples.length} of its ${stream.sampleCount} samples are intact`);
  }
  return samples;
}

function checkSamples(samples: Float32Array): void {
  if (samples.length === 0) throw contentFault("empty-audio", "the clip has no samples", "Write it again.");
  for (let i = 0; i < samples.length; i++) {
    if (Number.isFinite(samples[i])) continue;
    const problem = `sample ${i} of the clip is ${samples[i]}`;
    throw contentFault("invalid-samples", problem, "Check the program that made it.");
  }
}

/** Opens the clip for `work` and closes it after. Any error becomes an `InputError` that names the file. */
async function withStream<Result>(
  input: AudioInput,
  maxSeconds: number,
  work: (stream: AudioStream) => Promise<Result>,
): Promise<Result> {
  const source = typeof input === "string" ? openFile(input) : input instanceof Uint8Array ? openBytes(input) : null;
  try {
    const stream = source ? await openStream(source, maxSeconds) : streamOf(input as Waveform);
    checkSampleRate(stream.sampleRate);
    return await work(stream);
  } catch (error) {
    const { fault } = isOpenSTBenchError(error) ? error : damaged(messageOf(error));
    throw clipFault(input, { skipped: "undecodable-audio", ...fault }, error);
  } finally {
    source?.close();
  }
}

function streamOf(waveform: Waveform): AudioStream {
  if (!(waveform?.samples instanceof Float32Array)) {
    const problem = "the clip is neither a path, the bytes of a file, nor samples with their rate";
    throw undecodable(problem, "Give decoded audio as { samples: Float32Array, sampleRate }.");
  }
  const { samples, sampleRate } = waveform;
  return { sampleRate, sampleCount: samples.length, decode: async () => samples };
}
