// wav2vec 2.0's seven convolutions, which turn 16 kHz samples into 50 frames a second.

import type { ModelSettings } from "@openstbench/core/internal";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { derived, type Weight } from "../checkpoint/tensor.ts";
import { scaledToDevice } from "../graph/devices.ts";
import { Graph, type Value } from "../graph/graph.ts";
import { type Data, openSession } from "../graph/session.ts";

export type FrontEndKeys = {
  convolution(index: number): string;
  /** A model has either a layer norm after every convolution, or a group norm after the first alone. */
  layerNorm(index: number): string;
  readonly groupNorm: string;
  readonly projectionNorm: string;
  readonly projection: string;
};

const KERNELS = [10, 3, 3, 3, 3, 2, 2];
const STRIDES = [5, 2, 2, 2, 2, 2, 2];
const FIRST_KERNEL = 10;
const FIRST_STRIDE = 5;
const EPSILON = 1e-5;
/** The first convolution gives 6.6 MB a second, so a clip goes through in pieces, which also stay in the cache. */
const FRAMES_PER_PIECE = 50;

/** The fewest samples that give so many frames. */
export const samplesFor = (frames: number) => 400 + 320 * (frames - 1);

export async function openFrontEnd(checkpoint: Checkpoint, keys: FrontEndKeys, settings: ModelSettings) {
  const hasLayerNorms = checkpoint.has(`${keys.layerNorm(1)}.weight`);
  const first = checkpoint.tensor(`${keys.convolution(0)}.weight`, [undefined, 1, FIRST_KERNEL]);
  const channels = first.shape[0]!;
  const width = checkpoint.tensor(`${keys.projection}.weight`, [undefined, channels]).shape[0]!;
  const read = (key: string) => checkpoint.tensor(key, [channels]).read();
  const kernel = first.read();
  const bias = checkpoint.has(`${keys.convolution(0)}.bias`)
    ? read(`${keys.convolution(0)}.bias`)
    : new Float32Array(channels);
  const groupNorm = hasLayerNorms
    ? undefined
    : { scale: read(`${keys.groupNorm}.weight`), shift: read(`${keys.groupNorm}.bias`) };

  const g = new Graph(checkpoint, settings);
  let x = windows(g, g.input("samples", "float32", ["samples", 1]), 0, 1);
  const firstLayer = [g.input("kernel", "float32", [channels, FIRST_KERNEL]), g.input("bias", "float32", [channels])];
  x = g.op("Gemm", [x, ...firstLayer], { transB: 1 }); // [time, channels]
  for (const [i, size] of KERNELS.entries()) {
    const name = keys.convolution(i);
    if (i > 0) {
      const stored = checkpoint.tensor(`${name}.weight`, [channels, channels, size]);
      x = g.project(windows(g, x, i, channels), tapsFirst(stored));
      if (checkpoint.has(`${name}.bias`)) x = g.add(x, g.weight(`${name}.bias`, [channels]));
    }
    x = g.gelu(hasLayerNorms ? g.layerNorm(x, keys.layerNorm(i)) : x);
  }
  g.output("frames", g.linear(g.layerNorm(x, keys.projectionNorm), keys.projection));
  const session = await openSession(g);

  /** Gives [1, frames, width]. */
  async function encode(samples: Float32Array): Promise<Data<Float32Array>> {
    const count = Math.floor((samples.length - samplesFor(1)) / 320) + 1;
    const layer = groupNorm ? foldGroupNorm(samples, kernel, groupNorm) : { kernel, bias };
    const data = new Float32Array(count * width);
    const pieceFrames = Math.ceil(count / Math.ceil(count / scaledToDevice(FRAMES_PER_PIECE, settings)));
    for (let frame = 0; frame < count; frame += pieceFrames) {
      const piece = samples.slice(320 * frame, samplesFor(Math.min(frame + pieceFrames, count)));
      const { frames } = await session.run<"frames">({
        samples: { data: piece, dims: [piece.length, 1] },
        kernel: { data: layer.kernel, dims: [channels, FIRST_KERNEL] },
        bias: { data: layer.bias, dims: [channels] },
      });
      data.set(frames.data, frame * width);
    }
    return { data, dims: [1, count, width] };
  }
  return { width, encode, close: () => session.close() };
}

/** Lays each window of convolution `index` out as a row, so that the convolution is one matrix product. */
function windows(g: Graph, x: Value, index: number, channels: number): Value {
  const size = KERNELS[index]!;
  const length = g.op("Squeeze", [g.op("Shape", [x], { end: 1 })]);
  const starts = g.op("Range", [g.ints(0), g.op("Sub", [length, g.ints(size - 1)]), g.ints(STRIDES[index]!)]);
  const rows = g.add(g.reshape(starts, [-1, 1]), g.ints(Array.from({ length: size }, (_, tap) => tap)));
  return g.reshape(g.op("Gather", [x, rows]), [-1, size * channels]);
}

/** A kernel [out, in, taps] as the matrix [out, taps · in]. */
function tapsFirst(kernel: Weight): Weight {
  const [outputs, inputs, taps] = kernel.shape as [number, number, number];
  return derived([outputs, taps * inputs], () => {
    const stored = kernel.read();
    const matrix = new Float32Array(stored.length);
    for (let out = 0, next = 0; out < outputs; out++)
      for (let tap = 0; tap < taps; tap++)
        for (let i = 0; i < inputs; i++) matrix[next++] = stored[(out * inputs + i) * taps + tap]!;
    return matrix;
  });
}

/**
 * The group norm takes each channel's mean and variance over the whole clip. A channel is linear in its window of
 * samples, so both follow from the windows' mean and covariance, and the norm becomes part of this clip's kernel.
 */
function foldGroupNorm(samples: Float32Array, stored: Float32Array, norm: Record<"scale" | "shift", Float32Array>) {
  const { means, covariance } = windowMoments(samples);
  const kernel = new Float32Array(stored.length);
  const bias = norm.shift.map((shift, channel) => {
    const taps = stored.subarray(channel * FIRST_KERNEL, (channel + 1) * FIRST_KERNEL);
    const weigh = (values: readonly number[]) => values.reduce((sum, value, tap) => sum + value * taps[tap]!, 0);
    const gain = norm.scale[channel]! / Math.sqrt(Math.max(0, weigh(covariance.map(weigh))) + EPSILON);
    for (const [tap, value] of taps.entries()) kernel[channel * FIRST_KERNEL + tap] = value * gain;
    return shift - gain * weigh(means);
  });
  return { kernel, bias };
}

function windowMoments(samples: Float32Array): { means: number[]; covariance: number[][] } {
  const count = Math.floor((samples.length - FIRST_KERNEL) / FIRST_STRIDE) + 1;
  const end = count * FIRST_STRIDE;
  const means = Array.from({ length: FIRST_KERNEL }, (_, tap) => {
    let sum = 0;
    for (let at = 0; at < end; at += FIRST_STRIDE) sum += samples[at + tap]!;
    return sum / count;
  });
  const covariance = means.map((meanA, a) =>
    means.map((meanB, b) => {
      let sum = 0;
      for (let at = 0; at < end; at += FIRST_STRIDE) sum += samples[at + a]! * samples[at + b]!;
      return sum / count - meanA * meanB;
    }),
  );
  return { means, covariance };
}
