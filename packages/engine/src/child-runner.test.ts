import { expect, test, vi } from "vitest";
import { loggedModels, numberMetric, systemOf } from "../test/metrics.ts";
import { childProcessRunner } from "./child-runner.ts";
import { evaluate } from "./evaluate.ts";

const expectEnded = (pid: number) => expect(() => process.kill(pid, 0)).toThrow("ESRCH");

test("a sample that kills the model's process, or makes it throw, costs only itself", async () => {
  const { describe, cache } = loggedModels();
  const systems = [systemOf("a", ["x", "crash", "throw", "yyy"])];
  const { result, samples } = await evaluate({ systems, metrics: [describe("lengthModel")], cache });
  expect(result.systems[0]!.scores.model).toMatchObject({ value: 2, skipped: { "metric-error": 2 } });
  expect(samples[1]!.skipped!.model!.reason).toContain("SIGKILL");
});

test("a model's process has ended before the next metric starts", async () => {
  const { describe, work, cache } = loggedModels();
  const next = numberMetric({
    async signature() {
      expectEnded(work().pids[0]!);
      return "after the model";
    },
  });
  const { result } = await evaluate({ systems: [systemOf("a", [1])], metrics: [describe("lengthModel"), next], cache });
  expect(result.systems[0]!.scores.number!.signature).toBe("after the model");
});

test("aborting ends a blocked model, and the next run carries on from the last whole batch", async () => {
  const { describe, work, cache } = loggedModels();
  const controller = new AbortController();
  const options = { metrics: [describe("lengthModel")], cache };
  const run = evaluate({ ...options, systems: [systemOf("a", ["a", "b", "c", "block"])], signal: controller.signal });
  const pid = await vi.waitUntil(() => {
    const { texts, pids } = work();
    return pids[texts.indexOf("block")];
  }, 60_000);
  controller.abort();
  await expect(run).rejects.toThrow("aborted");
  expectEnded(pid);
  await evaluate({ ...options, systems: [systemOf("a", ["a", "b", "c"])] });
  expect(work().texts).toEqual(["c"]);
});

test("a model that holds a closure is refused by another runner", async () => {
  const run = evaluate({
    systems: [systemOf("a", [1])],
    metrics: [numberMetric({ costly: { batchSize: 1 } })],
    runner: childProcessRunner(),
  });
  await expect(run).rejects.toThrow("cannot be sent to another machine");
});
