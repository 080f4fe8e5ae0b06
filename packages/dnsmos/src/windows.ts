// Which stretches of a clip speechmos 0.0.1.1 scores. Its number is the mean over exactly these.
import { MODEL_SAMPLE_RATE } from "@openstbench/audio/internal";

const WINDOW_SECONDS = 9.01;
export const WINDOW_SAMPLES = 144_160;

/** The clip, doubled until it fills a window. It must not be empty. */
export function doubled(samples: Float32Array): Float32Array {
  if (samples.length >= WINDOW_SAMPLES) return samples;
  const twice = new Float32Array(2 * samples.length);
  twice.set(samples);
  twice.set(samples, samples.length);
  return doubled(twice);
}

/** The second at which each window starts, those that are then dropped included. */
export const windowsIn = (sampleCount: number): number[] => [
  ...Array(Math.max(1, Math.floor(sampleCount / MODEL_SAMPLE_RATE) - Math.floor(WINDOW_SECONDS))).keys(),
];

/** speechmos finds a window's end in floating point, and drops one that comes out a sample short: 7 to 23, and 119 to 122. */
export const isDropped = (second: number): boolean =>
  Math.trunc((second + WINDOW_SECONDS) * MODEL_SAMPLE_RATE) - second * MODEL_SAMPLE_RATE < WINDOW_SAMPLES;
