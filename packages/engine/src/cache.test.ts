import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { loggedModels, numberMetric, systemOf } from "../test/metrics.ts";
import { cacheSizeBytes, clearCache } from "./cache.ts";
import { evaluate } from "./evaluate.ts";

test("only new content is measured, whatever its id or system", async () => {
  const { describe, work, cache } = loggedModels();
  const options = { metrics: [describe("lengthModel")], cache };
  const first = await evaluate({ ...options, systems: [systemOf("a", ["x", "y\u2028y", "x"])] });
  expect(work().texts).toEqual(["x", "y\u2028y"]);
  expect(await evaluate({ ...options, systems: [systemOf("a", ["x", "y\u2028y", "x"])] })).toEqual(first);
  expect(work().texts).toEqual([]);
  await evaluate({ ...options, systems: [systemOf("b", ["zzz", "x"])] });
  expect(work().texts).toEqual(["zzz"]);
});

test("another signature, a cleared cache or no cache measures again", async () => {
  const { describe, work, cache } = loggedModels();
  const options = { systems: [systemOf("a", ["x"])], metrics: [describe("lengthModel")], cache };
  await evaluate(options);
  await evaluate({ ...options, metrics: [describe("lengthModel", { version: 2 })] });
  await evaluate({ ...options, cache: false });
  expect(await cacheSizeBytes(cache)).toBeGreaterThan(0);
  await clearCache(cache);
  expect(await cacheSizeBytes(cache)).toBe(0);
  await evaluate(options);
  expect(work().texts).toEqual(["x", "x", "x", "x"]);
});

test("a clip is known by its content, is transcribed once for all metrics, and its recogniser is in the signature", async () => {
  const { describe, work, cache } = loggedModels();
  const clips = folderWith({ "a.wav": "1", "b.wav": "3", "copy.wav": "1" });
  const scoreOf = async (...names: string[]) => {
    const { result } = await evaluate({
      systems: [systemOf("a", names, (index) => ({ targetAudio: join(clips, names[index]!) }))],
      metrics: [numberMetric({}, "asrText"), numberMetric({ id: "other" }, "asrText")],
      preparations: [describe("recogniser")],
      cache,
    });
    return result.systems[0]!.scores.number;
  };
  expect(await scoreOf("a.wav", "b.wav")).toMatchObject({ value: 2, signature: "number|rev:1 + model|version:1" });
  expect(work().texts).toEqual(["1", "3"]);
  writeFileSync(join(clips, "b.wav"), "5");
  expect(await scoreOf("copy.wav", "b.wav")).toMatchObject({ value: 3 });
  expect(work().texts).toEqual(["5"]);
});

test("a changed digit or a torn line costs that entry only", async () => {
  const { describe, work, cache } = loggedModels();
  const options = { systems: [systemOf("a", ["x", "yy", "zzz"])], metrics: [describe("lengthModel")], cache };
  const whole = await evaluate(options);
  work();
  const file = join(
    cache,
    readdirSync(cache, { recursive: true, encoding: "utf8" }).find((name) => name.endsWith(".log"))!,
  );
  writeFileSync(file, readFileSync(file, "utf8").replace('"stats":1', '"stats":7').slice(0, -3));
  expect(await evaluate(options)).toEqual(whole);
  expect(work().texts).toEqual(["x", "zzz"]);
});

test("runs that fill one cache at once leave it whole", async () => {
  const { describe, work, cache } = loggedModels();
  const run = (texts: string[]) =>
    evaluate({ systems: [systemOf("a", texts)], metrics: [describe("lengthModel")], cache });
  await Promise.all([run(["a", "b", "c"]), run(["c", "d", "e"])]);
  work();
  await run(["a", "b", "c", "d", "e"]);
  expect(work().texts).toEqual([]);
});

test("an unwritable cache is one warning", async () => {
  const cache = join(folderWith({ file: "" }), "file");
  const { result } = await evaluate({
    systems: [systemOf("a", [1, 3])],
    metrics: [numberMetric({ costly: { batchSize: 1 } })],
    cache,
  });
  expect(result.systems[0]!.scores.number!.value).toBe(2);
  expect(result.warnings.map(({ code }) => code)).toEqual(["cache-unwritable"]);
});

test("a function with no stated identity is never cached", async () => {
  const cache = folderWith();
  await evaluate({
    systems: [systemOf("a", [1])],
    metrics: [numberMetric({ costly: { batchSize: 1, cacheable: false } })],
    cache,
  });
  expect(await cacheSizeBytes(cache)).toBe(0);
});
