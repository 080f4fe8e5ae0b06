import { whisperLogMel } from "@openstbench/audio/internal";
import { WINDOW_FRAMES } from "./constants.ts";

export type ClipSpectrogram = {
  /** Of the clip itself, without the silence after it. */
  readonly frames: number;
  /** `count` frames from `seek`, filled up to a window with zeros, which are not silence: [bands, frames]. */
  window(seek: number, count: number): Float32Array;
};

export async function spectrogramOf(samples: Float32Array, bands: number): Promise<ClipSpectrogram> {
  const { values, frames } = await whisperLogMel(samples, bands, WINDOW_FRAMES);
  return {
    frames: frames - WINDOW_FRAMES,
    window(seek, count) {
      const window = new Float32Array(bands * WINDOW_FRAMES);
      for (let frame = 0; frame < count; frame++) {
        for (let band = 0; band < bands; band++)
          window[band * WINDOW_FRAMES + frame] = values[(seek + frame) * bands + band]!;
      }
      return window;
    },
  };
}
