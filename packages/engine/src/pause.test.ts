import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { pause } from "./pause.ts";

test("many runs that pause together come back in order, a stretch's worth in each turn of the event loop", async () => {
  let [nowMs, turn] = [Date.now(), 0];
  const clock = vi.spyOn(Date, "now").mockImplementation(() => nowMs);
  onTestFinished(() => clock.mockRestore());
  const turns: number[] = [];
  const runs = Array.from({ length: 6 }, async (_, run) => {
    await pause(undefined);
    nowMs += 20;
    turns[run] = turn;
  });
  while (turns.length < runs.length) await setImmediate().then(() => turn++);
  expect(turns).toEqual([0, 0, 1, 1, 2, 2]);
});
