// What the decoder remembers between passes: each window's features, and the keys and values of every token so far.
import { concatenated } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import { type Data, deviceTraits, isOnProcessor, release, sizeOf } from "@openstbench/runtime/internal";
import { WINDOW_POSITIONS } from "./constants.ts";
import type { Features } from "./network.ts";
import type { Weights } from "./weights.ts";

export interface DecoderState {
  /** The decoder's outputs that `remember` takes. */
  readonly outputs: readonly string[];
  feeds(): Record<string, Data>;
  remember(outputs: Readonly<Record<string, Data>>): void;
  /** Drops all but these sequences, given in rising order. */
  keep(indices: readonly number[]): void;
  close(): void;
}

/** Core ML takes no empty input, so on a device the keys and values begin with a row that every token masks. */
export const blankRows = (settings: ModelSettings): number => (isOnProcessor(settings) ? 0 : 1);

const cacheNames = ({ decoderLayers }: Weights) =>
  Array.from({ length: decoderLayers }, (_, layer) => [`keys.${layer}`, `values.${layer}`]).flat();

const view = (values: Float32Array, ...dims: number[]): Data => ({ data: values.subarray(0, sizeOf(dims)), dims });

/** Transposes, a band of rows at a time so that what is read stays in the processor's cache. */
function flipInto(target: Float32Array, window: Features, width: number): void {
  const band = 30;
  for (let from = 0; from < WINDOW_POSITIONS; from += band) {
    for (let column = 0; column < width; column++) {
      for (let row = from; row < from + band; row++)
        target[column * WINDOW_POSITIONS + row] = window[row * width + column]!;
    }
  }
}

/** In our own memory. A device that cannot keep its outputs is sent all of it for every pass. */
function stateInMemory(weights: Weights, windows: readonly Features[], settings: ModelSettings): DecoderState {
  const { width, textPositions } = weights;
  let [count, rows] = [windows.length, blankRows(settings)];
  const features = concatenated(windows);
  const flipped = new Float32Array(isOnProcessor(settings) ? features.length : 0);
  if (flipped.length > 0) {
    for (const [index, window] of windows.entries()) flipInto(flipped.subarray(index * window.length), window, width);
  }
  // Each is [token, sequence, width]. Pages that are never written cost no memory.
  const cache = new Map(
    cacheNames(weights).map((name) => [name, new Float32Array((rows + textPositions) * count * width)]),
  );
  return {
    outputs: [...cache.keys()],
    feeds() {
      const feeds: Record<string, Data> = { "past.features": view(features, count, WINDOW_POSITIONS, width) };
      if (flipped.length > 0) feeds["past.flippedFeatures"] = view(flipped, count, width, WINDOW_POSITIONS);
      for (const [name, cached] of cache) feeds[`past.${name}`] = view(cached, rows, count, width);
      return feeds;
    },
    remember(outputs) {
      for (const [name, cached] of cache) cached.set(outputs[name]!.data as Float32Array, rows * count * width);
      rows += outputs["keys.0"]!.dims[0]!;
    },
    keep(indices) {
      const compact = (values: Float32Array, rounds: number, length: number) => {
        for (let round = 0, to = 0; round < rounds; round++) {
          for (const index of indices) {
            const from = (round * count + index) * length;
            if (from !== to) values.copyWithin(to, from, from + length);
            to += length;
          }
        }
      };
      for (const values of [features, flipped]) compact(values, 1, WINDOW_POSITIONS * width);
      for (const cached of cache.values()) compact(cached, rows, width);
      count = indices.length;
    },
    close() {},
  };
}

/** Sent once. After that, each pass is fed what the one before left on the device. */
function stateOnDevice(weights: Weights, windows: readonly Features[], settings: ModelSettings): DecoderState {
  const blank = [blankRows(settings), windows.length, weights.width];
  const held = new Map(cacheNames(weights).map((name) => [name, view(new Float32Array(sizeOf(blank)), ...blank)]));
  held.set("features", view(concatenated(windows), windows.length, WINDOW_POSITIONS, weights.width));
  let continuing = [...windows.keys()];
  const close = () => held.forEach(release);
  return {
    outputs: [...held.keys()],
    feeds: () => ({
      ...Object.fromEntries([...held].map(([name, data]) => [`past.${name}`, data])),
      continuing: { data: Int32Array.from(continuing), dims: [continuing.length] },
    }),
    remember(outputs) {
      close();
      for (const name of held.keys()) held.set(name, outputs[name]!);
      continuing = [...continuing.keys()];
    },
    keep(indices) {
      continuing = indices.map((index) => continuing[index]!);
    },
    close,
  };
}

export const decoderState = (weights: Weights, windows: readonly Features[], settings: ModelSettings): DecoderState =>
  (deviceTraits(settings).keepsOutputs ? stateOnDevice : stateInMemory)(weights, windows, settings);
