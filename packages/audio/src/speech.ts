import type { AudioInput, Warning } from "@openstbench/core";
import { decodeAudio } from "./decode.ts";
import { clipFault } from "./faults.ts";
import { periodicHann, powerSpectrumOf } from "./fft.ts";
import { type Resampler, resample } from "./resample.ts";

/** The rate of every speech model here. */
export const MODEL_SAMPLE_RATE = 16_000;

/** What a model asks of a clip. */
export type SpeechRules = {
  readonly resampler: Resampler;
  /** Where libsoxr rounds a clip's length down, librosa adds a zero. A model that loops the clip hears that click. */
  readonly endsAsLibrosa?: boolean;
  /** At 16 kHz. */
  readonly minSamples?: number;
  readonly maxSeconds?: number;
  /** Silence is refused unless this is set, since most models give it a confident and meaningless answer. */
  readonly allowSilence?: boolean;
};

/** A clip at 16 kHz, with what a reader of its score should know. */
export type Speech = { readonly samples: Float32Array; readonly warnings: readonly Warning[] };

/** Two steps of 16-bit audio either way, so that dithered silence is silence too. */
const SILENT_RANGE = 4 / 32768;
/** Floats may overshoot full scale a little; far beyond it, they are unscaled integers. */
const OVERLOAD = 8;

const NARROW_BAND: Warning = {
  code: "narrow-band",
  message:
    "The audio is narrow-band (sampled below 16 kHz, or empty above 5 kHz). The speech models were trained on " +
    "wide-band audio, so its scores do not compare with those of wide-band clips.",
};
const OVERLOADED: Warning = {
  code: "overloaded-audio",
  message: "The samples lie far outside [-1, 1]. If they are 16-bit integers, divide them by 32768.",
};

/** Decodes a clip for a speech model. One that the model cannot judge is an `InputError` with its skip code. */
export async function readSpeech(clip: AudioInput, rules: SpeechRules): Promise<Speech> {
  const { resampler, minSamples = 1, maxSeconds, allowSilence } = rules;
  const original = await decodeAudio(clip, { maxSeconds });
  const { lowest, highest } = rangeOf(original.samples);
  const { samples } = resample(original, MODEL_SAMPLE_RATE, resampler);
  if (rules.endsAsLibrosa)
    samples.fill(0, Math.round((original.samples.length * MODEL_SAMPLE_RATE) / original.sampleRate));
  if (samples.length < minSamples) {
    const ms = (count: number) => `${(count * 1000) / MODEL_SAMPLE_RATE} ms`;
    const problem = `the clip lasts ${ms(samples.length)}, and the model needs ${ms(minSamples)}`;
    throw clipFault(clip, { skipped: "too-short", problem, remedy: "Give a longer clip." });
  }
  const warnings = [...(original.warnings ?? [])];
  if (highest - lowest <= SILENT_RANGE) {
    if (allowSilence) return { samples, warnings };
    const remedy = "Check the program that made it.";
    throw clipFault(clip, { skipped: "silent-audio", problem: "the clip is silent", remedy });
  }
  if (Math.max(highest, -lowest) > OVERLOAD) warnings.push(OVERLOADED);
  if (original.sampleRate < MODEL_SAMPLE_RATE || (await lacksHighBand(samples))) warnings.push(NARROW_BAND);
  return { samples, warnings };
}

function rangeOf(samples: Float32Array): { lowest: number; highest: number } {
  let lowest = Infinity;
  let highest = -Infinity;
  for (let i = 0; i < samples.length; i++) {
    if (samples[i]! < lowest) lowest = samples[i]!;
    if (samples[i]! > highest) highest = samples[i]!;
  }
  return { lowest, highest };
}

/** Finds telephone-band audio that was upsampled before it got here: under -55 dB of its power lies above 5 kHz. */
async function lacksHighBand(samples: Float32Array): Promise<boolean> {
  const size = 512;
  const firstHighBin = (5000 * size) / MODEL_SAMPLE_RATE;
  const powerOf = await powerSpectrumOf(size);
  const window = periodicHann(size);
  const frame = new Float32Array(size);
  let [total, high] = [0, 0];
  for (let start = 0; start + size <= samples.length; start += size) {
    for (let i = 0; i < size; i++) frame[i] = samples[start + i]! * window[i]!;
    const power = powerOf(frame);
    // The first two bins hold any constant offset.
    for (let bin = 2; bin < power.length; bin++) {
      total += power[bin]!;
      if (bin >= firstHighBin) high += power[bin]!;
    }
  }
  return high < total * 10 ** -5.5;
}

/** Zero mean and unit variance over the whole clip. */
export function standardise(samples: Float32Array, epsilon: number): Float32Array {
  const mean = samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
  const variance = samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / samples.length;
  const scale = 1 / Math.sqrt(variance + epsilon);
  return samples.map((sample) => (sample - mean) * scale);
}
