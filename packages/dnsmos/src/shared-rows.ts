// Windows start a second apart and last nine, so the trunk runs on each second once and not nine times.
import { MODEL_SAMPLE_RATE } from "@openstbench/audio/internal";
import { HOP_SAMPLES } from "./layers.ts";
import { type P835Network, ROW_VALUES } from "./p835.ts";
import { WINDOW_SAMPLES } from "./windows.ts";

const ROW_SAMPLES = 2 * HOP_SAMPLES;
const ROWS_PER_SECOND = MODEL_SAMPLE_RATE / ROW_SAMPLES;
const WINDOW_ROWS = Math.floor(WINDOW_SAMPLES / ROW_SAMPLES);
const WHOLE_SECONDS = WINDOW_ROWS / ROWS_PER_SECOND;

/** Four convolutions each reach a frame further, so this many rows at either end of a stretch see that it ends. */
const EDGE_ROWS = 2;

/** Gives the function from a window's first second to the rows that it would have alone. Ask in rising order. */
export function rowsOfWindows({ trunk }: P835Network, clip: Float32Array) {
  const rowsFrom = (firstRow: number, count: number) => {
    const samples = new Float32Array(count * ROW_SAMPLES + HOP_SAMPLES);
    const start = firstRow * ROW_SAMPLES;
    samples.set(clip.subarray(start, start + samples.length));
    return trunk(samples);
  };
  const bySecond = new Map<number, Float32Array>();

  return async (first: number): Promise<Float32Array> => {
    const rows = new Float32Array(WINDOW_ROWS * ROW_VALUES);
    // A stretch overwrites the one before, but for its own first edge, which is right only at the window's start.
    const place = (stretch: Float32Array, row: number) => {
      const edge = row === 0 ? 0 : EDGE_ROWS;
      rows.set(stretch.subarray(edge * ROW_VALUES, (WINDOW_ROWS - row) * ROW_VALUES), (row + edge) * ROW_VALUES);
    };
    for (const second of bySecond.keys()) if (second < first) bySecond.delete(second);
    for (let second = first; second < first + WHOLE_SECONDS; second++) {
      if (!bySecond.has(second))
        bySecond.set(second, await rowsFrom(second * ROWS_PER_SECOND, ROWS_PER_SECOND + 2 * EDGE_ROWS));
      place(bySecond.get(second)!, (second - first) * ROWS_PER_SECOND);
    }
    const ending = WINDOW_ROWS - 2 * EDGE_ROWS;
    place(await rowsFrom(first * ROWS_PER_SECOND + ending, 2 * EDGE_ROWS), ending);
    return rows;
  };
}
