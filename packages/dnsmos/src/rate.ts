import { setImmediate as nextTurn } from "node:timers/promises";
import { MODEL_SAMPLE_RATE } from "@openstbench/audio/internal";
import type { DnsmosNetworks } from "./model.ts";
import { rowsOfWindows } from "./shared-rows.ts";
import { doubled, isDropped, WINDOW_SAMPLES, windowsIn } from "./windows.ts";

/** DNSMOS's predicted opinion scores of a clip, each about 1 to 5. */
export type DnsmosStats = {
  /** Overall quality, by ITU-T P.835. It is the metric's score. */
  readonly ovrl: number;
  /** The quality of the speech itself. */
  readonly sig: number;
  /** How little the background intrudes. */
  readonly bak: number;
  /** Overall quality by ITU-T P.808, from a second model. */
  readonly p808: number;
};

export function meanOfEach(all: readonly DnsmosStats[]): DnsmosStats {
  const mean = (key: keyof DnsmosStats) => all.reduce((sum, stats) => sum + stats[key], 0) / all.length;
  return { ovrl: mean("ovrl"), sig: mean("sig"), bak: mean("bak"), p808: mean("p808") };
}

const polynomialAt = (coefficients: readonly number[], x: number) =>
  coefficients.reduce((value, coefficient) => value * x + coefficient);

/** The mean scores of a clip's windows. It is at 16 kHz, and not empty. */
export async function rateClip(
  { p835, p808, variant }: DnsmosNetworks,
  samples: Float32Array,
  signal?: AbortSignal,
): Promise<DnsmosStats> {
  const clip = doubled(samples);
  const rowsAt = rowsOfWindows(p835, clip);
  const windows: DnsmosStats[] = [];
  for (const second of windowsIn(clip.length)) {
    if (isDropped(second)) continue;
    await nextTurn(); // A run blocks the thread, so this is when a signal can arrive.
    signal?.throwIfAborted();
    const raw = await p835.head(await rowsAt(second));
    const calibrated = (index: number) => polynomialAt(variant.polynomials[index]!, raw[index]!);
    const start = second * MODEL_SAMPLE_RATE;
    const window = clip.subarray(start, start + WINDOW_SAMPLES);
    windows.push({ sig: calibrated(0), bak: calibrated(1), ovrl: calibrated(2), p808: await p808.rate(window) });
  }
  return meanOfEach(windows);
}
