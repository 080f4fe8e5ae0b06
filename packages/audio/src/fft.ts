/// <reference path="./kissfft.d.ts" />
import { loadPart } from "@openstbench/core/internal";

/** The power in each of a frame's `size / 2 + 1` bins. The array that it gives is overwritten by the next call. */
export type PowerSpectrum = (frame: Float32Array) => Float64Array;

const plans = new Map<number, Promise<PowerSpectrum>>();

export function powerSpectrumOf(size: number): Promise<PowerSpectrum> {
  const plan = plans.get(size) ?? makePlan(size);
  plans.set(size, plan);
  return plan;
}

async function makePlan(size: number): Promise<PowerSpectrum> {
  const kiss = await loadPart("KISS FFT", async () => (await import("@echogarden/kissfft-wasm")).default());
  const plan = kiss._kiss_fftr_alloc(size, 0, 0, 0);
  const [input, output] = [kiss._malloc(4 * size), kiss._malloc(4 * (size + 2))];
  const bins = kiss.HEAPF32.subarray(output / 4, output / 4 + size + 2);
  const power = new Float64Array(size / 2 + 1);
  return (frame) => {
    kiss.HEAPF32.set(frame, input / 4);
    kiss._kiss_fftr(plan, input, output);
    for (let bin = 0; bin < power.length; bin++) {
      const real = bins[2 * bin]!;
      const imaginary = bins[2 * bin + 1]!;
      power[bin] = real * real + imaginary * imaginary;
    }
    return power;
  };
}

export const periodicHann = (size: number) =>
  Float32Array.from({ length: size }, (_, i) => 0.5 - 0.5 * Math.cos((2 * Math.PI * i) / size));
