import { expect, test } from "vitest";
import { WINDOW_POSITIONS } from "./constants.ts";
import { decoderState } from "./decoder-state.ts";
import type { Weights } from "./weights.ts";

test("on a device that keeps outputs, each pass is fed the last one's, and all are freed in the end", () => {
  const weights = { width: 2, decoderLayers: 1 } as Weights;
  const state = decoderState(weights, [new Float32Array(2 * WINDOW_POSITIONS)], { device: "webgpu" });
  const held = new Set<string>();
  function pass(number: number): void {
    const outputs = state.outputs.map((name) => {
      const id = `${name} ${number}`;
      held.add(id);
      return [name, { id, location: "gpu-buffer", dispose: () => held.delete(id) }];
    });
    state.remember(Object.fromEntries(outputs));
  }
  pass(1);
  pass(2);
  expect([...held].sort()).toEqual(["features 2", "keys.0 2", "values.0 2"]);
  expect(state.feeds()).toMatchObject({ "past.features": { id: "features 2" }, "past.keys.0": { id: "keys.0 2" } });
  state.close();
  expect(held.size).toBe(0);
});
