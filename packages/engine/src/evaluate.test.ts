import { type Metric, ModelError, OptionError, type Sample } from "@openstbench/core";
import { expect, test, vi } from "vitest";
import { numberMetric, systemOf } from "../test/metrics.ts";
import { evaluate } from "./evaluate.ts";

const metrics = [numberMetric()];

test("a score says how many samples it covers, and what it is with the missing ones counted", async () => {
  const { result, samples } = await evaluate({ systems: [systemOf("a", [2, undefined, 4])], metrics });
  expect(result.systems[0]!.scores.number).toEqual({
    value: 3,
    valueOverAll: 2,
    unanswered: 1,
    scored: 2,
    skipped: { "no-output": 1 },
    noInterval: "fewer than 10 samples",
    signature: "number|rev:1",
  });
  expect(samples.map(({ scores }) => scores.number)).toEqual([2, null, 4]);
});

test("a fault of the test set is not counted against the system", async () => {
  const absent = { hypothesis: { skipped: "source-silent-audio", reason: "the source is silent" } };
  const { result } = await evaluate({ systems: [systemOf("a", [2, undefined], () => ({ absent }))], metrics });
  expect(result.systems[0]!.scores.number).not.toHaveProperty("valueOverAll");
});

test("a system with no output has no value, not 0", async () => {
  const { result } = await evaluate({ systems: [systemOf("a", [1]), systemOf("b", [undefined])], metrics });
  expect(result.systems[1]!.scores.number).toMatchObject({
    value: null,
    reason: expect.stringContaining("no hypothesis"),
  });
  expect(result.comparisons).toEqual([]);
});

test("a sample that gives NaN, or makes the metric throw, costs only itself", async () => {
  const { measure } = numberMetric();
  const touchy = numberMetric({
    measure: async (samples) =>
      samples.some(({ id }) => id === "2") ? Promise.reject(new TypeError("boom")) : measure(samples),
  });
  const { result } = await evaluate({ systems: [systemOf("a", [1, "x", 9, 3])], metrics: [touchy] });
  expect(result.systems[0]!.scores.number).toMatchObject({
    value: 2,
    skipped: { "not-a-number": 1, "metric-error": 1 },
  });
});

test("a metric that cannot run is null with its reason, and the others are still scored", async () => {
  const measure = vi.fn(() => Promise.reject(new ModelError({ problem: "no weights", remedy: "Pull them." })));
  const systems = [systemOf("a", Array(100).fill(1))];
  const { result } = await evaluate({ systems, metrics: [numberMetric({ id: "broken", measure }), ...metrics] });
  expect(result.systems[0]!.scores).toMatchObject({
    broken: { value: null, failed: true, reason: "no weights\n  Pull them." },
    number: { value: 1 },
  });
  expect(measure.mock.calls.length).toBeLessThan(10);
});

test("a metric that returns too few outcomes never shifts the samples", async () => {
  const short = numberMetric({ measure: async (samples) => samples.slice(1).map(() => ({ stats: 1 })) });
  const { result } = await evaluate({ systems: [systemOf("a", [1, 2, 3])], metrics: [short] });
  expect(result.systems[0]!.scores.number).toMatchObject({ value: null, failed: true });
});

test("every check comes before any work", async () => {
  const measure = vi.fn();
  const check = () => Promise.reject(new OptionError({ problem: "no such path", remedy: "Correct it." }));
  const run = evaluate({
    systems: [systemOf("a", [1])],
    metrics: [numberMetric({ measure }), numberMetric({ id: "b", check })],
  });
  await expect(run).rejects.toThrow("no such path");
  expect(measure).not.toHaveBeenCalled();
});

const twice: Sample[] = [{ id: "7" }, { id: "7" }];

test.for([
  [{ systems: [{ name: "a", samples: twice }] }, 'two samples with the id "7"'],
  [{ systems: [systemOf("a", [1]), systemOf("a", [1])] }, 'two systems are named "a"'],
  [{ systems: [systemOf("a", [])] }, "nothing to score"],
  [{ metrics: [...metrics, ...metrics] }, 'two metrics have the id "number"'],
  [{ metrics: [{ module: "./nowhere.js", export: "x" }] }, 'cannot load "./nowhere.js"'],
  [
    { metrics: [{ module: new URL("../test/model.js", import.meta.url).href, export: "x" }] },
    'exports no function named "x"',
  ],
  [{ baseline: "z" }, "Choose the baseline from: a"],
  [{ groupBy: ["speaker"] }, 'no column "speaker"'],
  [{ draws: 5 }, "5 draws"],
  [{ shard: { index: 0, count: 2 } }, "no shard 0/2"],
] as const)("refuses bad options, case %#", async ([options, message]) => {
  await expect(evaluate({ systems: [systemOf("a", [1, 2])], metrics, ...options })).rejects.toThrow(message);
});

test("each target language is scored with its own metric, and the whole is their unweighted mean", async () => {
  const languages = ["de", "de-AT", "deu", "ja"];
  const { result } = await evaluate({
    systems: [systemOf("a", [1, 2, 3, 10], (index) => ({ targetLang: languages[index] }))],
    metrics: [({ targetLang }) => numberMetric({ signature: async () => `for:${targetLang}` })],
  });
  expect(result.systems[0]).toMatchObject({
    scores: { number: { value: 6, meanOverLanguages: ["de", "ja"], signature: "de: for:de; ja: for:ja" } },
    groups: [
      { by: { target_lang: "de" }, samples: 3, scores: { number: { value: 2, signature: "for:de" } } },
      { by: { target_lang: "ja" }, samples: 1, scores: { number: { value: 10, signature: "for:ja" } } },
    ],
  });
});

test("any column makes groups", async () => {
  const systems = [systemOf("a", [1, 2, 5], (index) => (index === 1 ? {} : { tags: { Speaker: "x" } }))];
  const { result } = await evaluate({ systems, metrics, groupBy: ["speaker"] });
  expect(result.systems[0]!.groups.map(({ by, scores }) => [by.speaker, scores.number!.value])).toEqual([
    ["x", 3],
    ["", 2],
  ]);
});

test("a shared pass is measured once, and each metric may still skip what it has no use for", async () => {
  const measure = vi.fn(numberMetric().measure);
  const skipOf = (value: number) => (value > 5 ? { skipped: "large", reason: "it is large" } : undefined);
  const sharing = [numberMetric({ pass: "p", measure }), numberMetric({ id: "small", pass: "p", measure, skipOf })];
  const { result } = await evaluate({ systems: [systemOf("a", [1, 9])], metrics: sharing });
  expect(measure).toHaveBeenCalledOnce();
  expect(result.systems[0]!.scores).toMatchObject({ number: { value: 5 }, small: { value: 1, skipped: { large: 1 } } });
});

test("equal warnings are merged, and name their samples", async () => {
  const warnings = [{ code: "truncated", message: "It was cut." }];
  const warning = numberMetric({ measure: async (samples) => samples.map(() => ({ stats: 1, warnings })) });
  const { result } = await evaluate({ systems: [systemOf("a", [1, 2])], metrics: [warning] });
  expect(result.warnings).toEqual([{ ...warnings[0], samples: ["0", "1"], system: "a", metric: "number" }]);
});

test("long work with no model lets timers through, and can be aborted by one", async () => {
  const systems = [systemOf("a", Array(5000).fill(1))];
  await expect(evaluate({ systems, metrics, draws: 1e9, signal: AbortSignal.timeout(100) })).rejects.toThrow(/timeout/);
});

const fail = () => {
  throw new Error("boom");
};

test.for<[string, Partial<Metric<number>>, string]>([
  ["aggregate", { aggregate: fail }, "number threw: boom"],
  ["details", { details: fail, warnings: fail }, "threw on its statistics: boom"],
  ["measure", { measure: async (samples) => samples.map(() => 3 as never) }, "{ stats } or { skipped, reason }"],
])("a fault in a metric's %s costs only that metric", async ([, fault, reason]) => {
  const { result } = await evaluate({
    systems: [systemOf("a", [1, 3]), systemOf("b", [2, 4])],
    metrics: [numberMetric(fault), numberMetric({ id: "sound" })],
  });
  expect(result.systems[0]!.scores).toMatchObject({
    number: { value: null, reason: expect.stringContaining(reason) },
    sound: { value: 2 },
  });
  expect(result.comparisons).toMatchObject([{ metric: "sound", difference: 1 }]);
});

test.for([{ id: 1 }, { references: "good day" }, { hypothesis: null }])(
  "a sample with %o is refused",
  async (fault) => {
    const systems = [systemOf("a", [1], () => fault as never)];
    await expect(evaluate({ systems, metrics })).rejects.toThrow('of "a" is malformed');
  },
);

test("a system with nothing scored has no signature", async () => {
  const { result } = await evaluate({ systems: [systemOf("a", [1]), systemOf("b", [undefined])], metrics });
  expect(result.systems.map(({ scores }) => scores.number!.signature)).toEqual(["number|rev:1", undefined]);
});
