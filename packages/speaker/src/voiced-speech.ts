/// <reference path="./fvad.d.ts" />
// Resemblyzer's preparation of a 16 kHz clip: raise its level, cut its pauses, and cover it with partial windows.
import { MODEL_SAMPLE_RATE } from "@openstbench/audio/internal";
import { concatenated, loadPart, roundHalfEven } from "@openstbench/core/internal";

const WINDOW = 480;
const TARGET_DBFS = -30;
const MOST_AGGRESSIVE = 3;

export const PARTIAL_FRAMES = 160;
export const HOP = 160;
const PARTIAL_STEP = 77;

/** Gives the function that keeps a clip's voiced stretches, by WebRTC's voice detector. */
export async function loadVoiceTrimmer(): Promise<(samples: Float32Array) => Float32Array> {
  const fvad = await loadPart("the voice detector", async () => (await import("@echogarden/fvad-wasm")).default());
  const detector = fvad._fvad_new();
  const buffer = fvad._malloc(2 * WINDOW);

  function detect(samples: Float32Array): boolean[] {
    fvad._fvad_reset(detector); // It adapts to what it hears, so every clip starts afresh.
    fvad._fvad_set_mode(detector, MOST_AGGRESSIVE);
    fvad._fvad_set_sample_rate(detector, MODEL_SAMPLE_RATE);
    return Array.from({ length: Math.floor(samples.length / WINDOW) }, (_, window) => {
      // Values beyond full scale wrap around, as they do in NumPy.
      for (let i = 0; i < WINDOW; i++)
        fvad.HEAP16[buffer / 2 + i] = roundHalfEven(Math.fround(samples[window * WINDOW + i]! * 32767));
      return fvad._fvad_process(detector, buffer, WINDOW) === 1;
    });
  }

  return (clip) => {
    const samples = raiseLevel(clip);
    const flags = detect(samples);
    const near = (values: boolean[], i: number, ahead: number) => values.slice(Math.max(0, i - 3), i + ahead + 1);
    const voiced = flags.map((_, i) => near(flags, i, 4).filter(Boolean).length >= 5);
    const kept = [...voiced.keys()].filter((i) => near(voiced, i, 3).includes(true));
    return concatenated(kept.map((window) => samples.subarray(window * WINDOW, (window + 1) * WINDOW)));
  };
}

function raiseLevel(samples: Float32Array): Float32Array {
  const rms = Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
  const gain = Math.fround(10 ** (TARGET_DBFS / 20) / rms);
  return gain > 1 ? samples.map((sample) => sample * gain) : samples;
}

/** The first frame of each partial window. The last is dropped if speech fills less than three quarters of it. */
export function partialStarts(sampleCount: number): number[] {
  const frames = Math.ceil((sampleCount + 1) / HOP);
  const count = Math.ceil(Math.max(1, frames - PARTIAL_FRAMES + PARTIAL_STEP + 1) / PARTIAL_STEP);
  const starts = Array.from({ length: count }, (_, i) => i * PARTIAL_STEP);
  const coverage = (sampleCount - starts.at(-1)! * HOP) / (PARTIAL_FRAMES * HOP);
  return coverage < 0.75 && count > 1 ? starts.slice(0, -1) : starts;
}
