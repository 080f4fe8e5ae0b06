import { OptionError, type Waveform } from "@openstbench/core";
import { checkSampleRate } from "./faults.ts";

/**
 * Whose filter to use. A model's score moves with it, so each metric takes that of its reference implementation:
 * `soxr` (HQ, librosa's default), `torchaudio` (its defaults) or `ffmpeg` (libswresample's defaults, as Whisper has).
 */
export type Resampler = "soxr" | "torchaudio" | "ffmpeg";

/** A windowed sinc that turns `from` samples into `to`. Distances are in input samples. */
type Filter = {
  readonly radius: number;
  weight(distance: number): number;
  outputLength(inputLength: number): number;
  /** Beyond its ends the clip is silent, unless it is mirrored. */
  readonly mirrored?: boolean;
};

const FILTERS: Record<Resampler, (from: number, to: number) => Filter> = {
  // One Kaiser filter fitted to the response of libsoxr's cascade.
  soxr(from, to) {
    const ratio = Math.min(1, to / from);
    const [cutoff, radius] = [0.95682 * ratio, 97 / ratio];
    const window = kaiser(13.04);
    return {
      radius,
      weight: (distance) => cutoff * sinc(cutoff * distance) * window(distance / radius),
      outputLength: (length) => Math.ceil(length * (to / from)),
    };
  },
  torchaudio(from, to) {
    const cutoff = 0.99 * Math.min(1, to / from);
    const radius = 6 / cutoff;
    return {
      radius,
      weight: (distance) => cutoff * sinc(cutoff * distance) * Math.cos((Math.PI * distance) / (2 * radius)) ** 2,
      // torchaudio rounds the quotient to float32 first, which can cost a sample.
      outputLength: (length) => Math.ceil(Math.fround((to * length) / from)),
    };
  },
  ffmpeg(from, to) {
    const cutoff = Math.min(1, (0.97 * to) / from);
    const radius = Math.ceil(Math.ceil(32 / cutoff) / 2);
    const window = kaiser(9);
    const shape = (distance: number) => sinc(cutoff * distance) * window(distance / radius);
    let gain = 0;
    for (let distance = 1 - radius; distance <= radius; distance++) gain += shape(distance);
    return {
      radius,
      weight: (distance) => shape(distance) / gain,
      outputLength: (length) => Math.max(1, Math.round((to * length) / from)),
      mirrored: true,
    };
  },
};

const sinc = (x: number) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-12 * sum; k++) {
    term *= (x * x) / (4 * k * k);
    sum += term;
  }
  return sum;
}

function kaiser(beta: number): (position: number) => number {
  const peak = besselI0(beta);
  return (position) => besselI0(beta * Math.sqrt(Math.max(0, 1 - position * position))) / peak;
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** The clip at another rate. A clip that already has that rate is returned as it is. */
export function resample(waveform: Waveform, sampleRate: number, resampler: Resampler = "soxr"): Waveform {
  checkSampleRate(waveform.sampleRate);
  checkSampleRate(sampleRate);
  if (!Object.hasOwn(FILTERS, resampler)) {
    const remedy = `Choose from ${Object.keys(FILTERS).join(", ")}.`;
    throw new OptionError({ problem: `there is no resampler named "${resampler}"`, remedy });
  }
  if (waveform.sampleRate === sampleRate) return waveform;
  const divisor = gcd(waveform.sampleRate, sampleRate);
  const [from, to] = [waveform.sampleRate / divisor, sampleRate / divisor];
  return { samples: applyFilter(waveform.samples, from, to, FILTERS[resampler](from, to)), sampleRate };
}

function applyFilter(samples: Float32Array, from: number, to: number, filter: Filter): Float32Array {
  const margin = 2 * Math.ceil(filter.radius / 2 + 1); // Even, so that the taps come in fours.
  const padded = pad(samples, margin + 1, filter.mirrored ?? false);
  const output = new Float32Array(filter.outputLength(samples.length));
  const taps = new Float64Array(2 * margin);
  // Every `to`-th output lies at the same fraction between two inputs, and so has the same taps.
  for (let phase = 0; phase < Math.min(to, output.length); phase++) {
    const whole = Math.floor((phase * from) / to);
    const fraction = (phase * from) / to - whole;
    for (let tap = 0; tap < taps.length; tap++) {
      const distance = tap - margin - fraction;
      taps[tap] = distance > -filter.radius && distance <= filter.radius ? filter.weight(distance) : 0;
    }
    for (let i = phase, start = whole + 1; i < output.length; i += to, start += from) {
      output[i] = start + taps.length <= padded.length ? dot(taps, padded, start) : 0;
    }
  }
  return output;
}

/** Four sums at once, since each addition otherwise waits for the last. */
function dot(taps: Float64Array, samples: Float32Array, start: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let tap = 0, at = start; tap < taps.length; tap += 4, at += 4) {
    a += taps[tap]! * samples[at]!;
    b += taps[tap + 1]! * samples[at + 1]!;
    c += taps[tap + 2]! * samples[at + 2]!;
    d += taps[tap + 3]! * samples[at + 3]!;
  }
  return a + b + c + d;
}

function pad(samples: Float32Array, margin: number, mirrored: boolean): Float32Array {
  const padded = new Float32Array(samples.length + 2 * margin);
  padded.set(samples, margin);
  for (let i = 1; mirrored && i <= margin; i++) {
    padded[margin - i] = samples[i] ?? 0;
    padded[margin + samples.length - 1 + i] = samples[samples.length - i] ?? 0;
  }
  return padded;
}
