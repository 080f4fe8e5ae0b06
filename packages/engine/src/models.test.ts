// Who owns a model: across languages and metrics, and across runs that overlap.
import { setImmediate } from "node:timers/promises";
import type { Metric } from "@openstbench/core";
import { expect, test } from "vitest";
import { loggedModels, numberMetric, systemOf } from "../test/metrics.ts";
import { childProcessRunner } from "./child-runner.ts";
import { evaluate } from "./evaluate.ts";

const LANGUAGES = ["de", "fr", "ja"];
const inThreeLanguages = systemOf("a", ["1", "22", "333"], (index) => ({ targetLang: LANGUAGES[index] }));

test("a run goes model by model, and lists the metrics in the order asked", async () => {
  const events: string[] = [];
  const onModel =
    (id: string, model: string) =>
    ({ targetLang }: { targetLang?: string }): Metric<number> =>
      numberMetric({
        id,
        costly: { batchSize: 1, model },
        async measure(samples) {
          events.push(`${id} ${targetLang}`);
          return samples.map(() => ({ stats: 1 }));
        },
        close: async () => void (events.at(-1) === `close ${model}` || events.push(`close ${model}`)),
      });
  const metrics = [onModel("x", "big"), onModel("y", "small"), onModel("z", "big")];
  const { samples } = await evaluate({ systems: [inThreeLanguages], metrics, cache: false });
  const inEach = (id: string) => LANGUAGES.map((language) => `${id} ${language}`);
  expect(events).toEqual([...inEach("x"), ...inEach("z"), "close big", ...inEach("y"), "close small"]);
  expect(Object.keys(samples[0]!.scores)).toEqual(["x", "y", "z"]);
});

test.for([
  { model: "shared", processes: 1 },
  { model: undefined, processes: 3 },
])("three languages take $processes processes where the model's name is $model", async ({ model, processes }) => {
  const { describe, work } = loggedModels();
  await evaluate({ systems: [inThreeLanguages], metrics: [describe("lengthModel", { model })], cache: false });
  const { pids } = work();
  expect(new Set(pids).size).toBe(processes);
  for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("runs that share a metric object do not close it under each other", async () => {
  let factor = 0;
  const metric = numberMetric({
    costly: { batchSize: 1 },
    async measure(samples) {
      factor = 1;
      await setImmediate();
      return samples.map(({ hypothesis }) => ({ stats: factor * Number(hypothesis) }));
    },
    async close() {
      factor = 0;
    },
  });
  const runs = [[7], [1, 2, 3, 4, 5]].map((outputs) =>
    evaluate({ systems: [systemOf("a", outputs)], metrics: [metric], cache: false }),
  );
  expect((await Promise.all(runs)).map(({ result }) => result.systems[0]!.scores.number!.value)).toEqual([7, 3]);
  expect(factor).toBe(0);
});

test("a model that fails to close keeps its scores, with a warning", async () => {
  const metrics = [numberMetric({ close: () => Promise.reject(new Error("stuck")) })];
  const { result } = await evaluate({ systems: [systemOf("a", [4])], metrics });
  expect(result).toMatchObject({
    systems: [{ scores: { number: { value: 4 } } }],
    warnings: [{ code: "close-failed" }],
  });
});

const openLengthSession = () =>
  childProcessRunner().open({ description: loggedModels().describe("lengthModel"), fields: [], signature: "" });

test("fifty overlapping calls on one process each get their own answer", async () => {
  const session = openLengthSession();
  const lengths = Array.from({ length: 50 }, (_, index) => index);
  const answers = await Promise.all(lengths.map((it) => session.measure([{ id: "0", hypothesis: "x".repeat(it) }])));
  await session.close();
  expect(answers).toEqual(lengths.map((stats) => [{ stats }]));
});

test("a call that crashes the process, or is aborted in it, costs the calls behind it nothing", async () => {
  const session = openLengthSession();
  const call = (hypothesis: string, signal?: AbortSignal) => session.measure([{ id: "0", hypothesis }], { signal });
  const controller = new AbortController();
  const calls = [call("crash"), call("one"), call("block", controller.signal), call("three")];
  void calls[1]!.then(() => setImmediate()).then(() => controller.abort());
  expect(await Promise.allSettled(calls)).toMatchObject([
    { reason: { code: "OPENSTBENCH_MODEL" } },
    { value: [{ stats: 3 }] },
    { reason: { name: "AbortError" } },
    { value: [{ stats: 5 }] },
  ]);
  await session.close();
});
