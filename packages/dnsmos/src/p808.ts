// DNSMOS P.808 (Reddy et al., 2021), with the librosa mel spectrogram that speechmos feeds it.
import { periodicHann, slaneyFilters } from "@openstbench/audio/internal";
import type { ModelSettings } from "@openstbench/runtime";
import { type Checkpoint, Graph, openSession, runFinite, type Value } from "@openstbench/runtime/internal";
import {
  BINS,
  convolved,
  estimate,
  FRAME_SAMPLES,
  framesInput,
  HOP_SAMPLES,
  halved,
  log10,
  powerOf,
} from "./layers.ts";

const FFT_SIZE = FRAME_SAMPLES + 1;
const BANDS = 120;
const RANGE_BELS = 8;

export interface P808Network {
  /** The score of one window. */
  rate(window: Float32Array): Promise<number>;
  close(): Promise<void>;
}

/** A windowed Fourier transform. The Hann window's first value is 0, so that sample is left out of each frame. */
function fourierTransform(g: Graph): Value[] {
  const window = periodicHann(FFT_SIZE);
  return [Math.cos, Math.sin].map((wave) => {
    const matrix = new Float32Array(BINS * FRAME_SAMPLES).map((_, index) => {
      const [bin, at] = [Math.floor(index / FRAME_SAMPLES), 1 + (index % FRAME_SAMPLES)];
      return window[at]! * wave((2 * Math.PI * bin * at) / FFT_SIZE);
    });
    return g.floats(matrix, [BINS, FRAME_SAMPLES]);
  });
}

/** [T, BANDS], from -1 at 80 dB below the window's peak to 1 at the peak. */
function melSpectrogram(g: Graph): Value {
  const filters = new Float32Array(BANDS * BINS);
  for (const [band, { firstBin, weights }] of slaneyFilters(BANDS, FFT_SIZE).entries())
    filters.set(weights, band * BINS + firstBin);
  const power = powerOf(g, framesInput(g), fourierTransform(g));
  const bels = log10(g, g.timesTransposed(power, g.floats(filters, [BANDS, BINS])), 1e-10);
  const belowPeak = g.op("Max", [g.op("Sub", [bels, g.op("ReduceMax", [bels])]), g.floats(-RANGE_BELS)]);
  return g.add(g.mul(belowPeak, g.floats(2 / RANGE_BELS)), g.floats(1));
}

export async function openP808(weights: Checkpoint, settings: ModelSettings): Promise<P808Network> {
  const g = new Graph(weights, settings);
  let x = g.reshape(melSpectrogram(g), [1, 1, -1, BANDS]);
  for (const layers of [["conv2d_5"], ["conv2d_6"], ["conv2d_7", "conv2d_8"]])
    x = halved(g, convolved(g, x, ...layers));
  x = convolved(g, x, "conv2d_9");
  g.output("score", estimate(g, x, "mos_estimator_small_1", ["dense_3", "dense_4", "dense_5"]));
  const session = await openSession(g);
  return {
    async rate(window) {
      // speechmos leaves out the last hop, and librosa centres the frames by putting silence around the rest.
      const data = new Float32Array(window.length);
      data.set(window.subarray(0, -HOP_SAMPLES), HOP_SAMPLES - 1);
      return (await runFinite<"score">(session, { samples: { data, dims: [data.length] } })).score[0]!;
    },
    close: () => session.close(),
  };
}
