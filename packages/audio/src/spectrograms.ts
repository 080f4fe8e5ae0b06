// Every spectrogram here takes 16 kHz samples, in windows of 25 ms that start 10 ms apart.
import { periodicHann, powerSpectrumOf } from "./fft.ts";
import { energyIn, kaldiFilters, slaneyFilters } from "./mel-filters.ts";

/** `values` is [frames, bands], row by row. */
export type Spectrogram = { readonly values: Float32Array; readonly frames: number; readonly bands: number };

const WINDOW = 400;
const HOP = 160;
const FLOAT32_EPSILON = 2 ** -23;

/** Slaney mel power of windows centred on every hop. Before its start the clip is silent or reflected. */
async function centredMelPower(samples: Float32Array, frames: number, bands: number, reflect: boolean) {
  const powerOf = await powerSpectrumOf(WINDOW);
  const filters = slaneyFilters(bands, WINDOW);
  const window = periodicHann(WINDOW);
  const frame = new Float32Array(WINDOW);
  const values = new Float32Array(frames * bands);
  for (let t = 0; t < frames; t++) {
    for (let i = 0, at = t * HOP - WINDOW / 2; i < WINDOW; i++, at++) {
      const index = reflect ? Math.abs(at) : at;
      frame[i] = index >= 0 && index < samples.length ? samples[index]! * window[i]! : 0;
    }
    const power = powerOf(frame);
    for (let band = 0; band < bands; band++) values[t * bands + band] = energyIn(filters[band]!, power);
  }
  return values;
}

/** librosa's `melspectrogram`, with no logarithm. */
export async function melPowerSpectrogram(samples: Float32Array, bands: number): Promise<Spectrogram> {
  const frames = 1 + Math.floor(samples.length / HOP);
  return { values: await centredMelPower(samples, frames, bands, false), frames, bands };
}

/**
 * Whisper's `log_mel_spectrogram` of a whole clip followed by silence. It has the `floor(samples / 160)` frames of
 * content, and then `extraFrames` of the silence, which language detection reads.
 */
export async function whisperLogMel(samples: Float32Array, bands: number, extraFrames = 0): Promise<Spectrogram> {
  const frames = Math.floor(samples.length / HOP) + extraFrames;
  // Windows centred just past the end still overlap the clip, and count towards the maximum.
  const soundingFrames = Math.ceil((samples.length + WINDOW / 2) / HOP);
  const logs = await centredMelPower(samples, soundingFrames, bands, true);
  let highest = -10;
  for (let i = 0; i < logs.length; i++) {
    logs[i] = Math.log10(Math.max(logs[i]!, 1e-10));
    highest = Math.max(highest, logs[i]!);
  }
  const values = new Float32Array(frames * bands);
  for (let i = 0; i < values.length; i++) values[i] = (Math.max(i < logs.length ? logs[i]! : -10, highest - 8) + 4) / 4;
  return { values, frames, bands };
}

/** Kaldi's `fbank` at its defaults and without dither, of the samples scaled to 16-bit integers. */
export async function kaldiFilterBank(samples: Float32Array, bands: number): Promise<Spectrogram> {
  const fftSize = 512;
  const powerOf = await powerSpectrumOf(fftSize);
  const filters = kaldiFilters(bands, fftSize);
  const povey = Float64Array.from({ length: WINDOW }, (_, i) => Math.sin((Math.PI * i) / (WINDOW - 1)) ** 1.7);
  const frames = Math.max(0, 1 + Math.floor((samples.length - WINDOW) / HOP));
  const values = new Float32Array(frames * bands).fill(Math.log(FLOAT32_EPSILON));
  const frame = new Float32Array(fftSize);
  // Silent padding keeps the floor that every band starts from.
  const lastSound = samples.findLastIndex((sample) => sample !== 0);
  for (let t = 0; t < frames && t * HOP <= lastSound; t++) {
    const start = t * HOP;
    let mean = 0;
    for (let i = 0; i < WINDOW; i++) mean += samples[start + i]! / WINDOW;
    for (let i = 0; i < WINDOW; i++) {
      const emphasised = samples[start + i]! - mean - 0.97 * (samples[start + Math.max(0, i - 1)]! - mean);
      frame[i] = 32768 * emphasised * povey[i]!;
    }
    const power = powerOf(frame);
    for (let band = 0; band < bands; band++) {
      values[t * bands + band] = Math.log(Math.max(energyIn(filters[band]!, power), FLOAT32_EPSILON));
    }
  }
  return { values, frames, bands };
}
