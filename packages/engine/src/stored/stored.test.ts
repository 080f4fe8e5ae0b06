import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Metric, System } from "@openstbench/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { numberMetric, systemOf } from "../../test/metrics.ts";
import { evaluate } from "../evaluate.ts";
import type { EvaluateOptions } from "../evaluation-plan.ts";
import { compareRuns } from "./compare-runs.ts";
import { mergeShards } from "./merge-shards.ts";
import { readRun } from "./read-run.ts";
import { resultSchema, sampleRecordSchema } from "./schema.ts";
import { writeRun } from "./write-run.ts";

const findMetric = () => numberMetric();
const values = (step: number) =>
  Array.from({ length: 30 }, (_, index) => (index === 4 ? undefined : (index * step) % 11));
const testSet = (index: number) => ({ references: [`ref\u2028${index}`], targetLang: index % 2 ? "de" : "ja" });
const [a, b] = [systemOf("a", values(3), testSet), systemOf("b", values(7), testSet)];

async function stored(label: string, systems: System[], options: Partial<EvaluateOptions> = {}) {
  const folder = folderWith();
  await writeRun(folder, await evaluate({ systems, metrics: [numberMetric()], ...options }));
  return { ...(await readRun(folder)), label, folder };
}

describe("a stored run", () => {
  test("reads back whole", async () => {
    const { result, samples } = await stored("x", [a, b]);
    expect({ result, samples }).toEqual(await evaluate({ systems: [a, b], metrics: [numberMetric()] }));
  });

  test.for([
    ["samples.jsonl", (text: string) => text.replace('"id":"1"', '"id":1"'), /samples\.jsonl:2: this is not JSON/],
    ["samples.jsonl", (text: string) => text.replace('"id":"2"', '"id":2'), /samples\.jsonl:3: id: /],
    [
      "samples.jsonl",
      (text: string) => text.slice(text.indexOf("\n")),
      /29 samples of "a", but result\.json counts 30/,
    ],
    ["result.json", (text: string) => text.replace('"format": 1', '"format": 2'), /format 2.*\n.*Upgrade/],
    ["result.json", () => "null", /result\.json: the value: /],
  ] as const)("with a damaged %s is refused by file and line", async ([name, damage, message]) => {
    const { folder } = await stored("x", [a]);
    writeFileSync(join(folder, name), damage(readFileSync(join(folder, name), "utf8")));
    await expect(readRun(folder)).rejects.toThrow(message);
  });

  test("still finds a clip that was named from the working folder", async () => {
    const { samples } = await stored("x", [systemOf("a", [1], () => ({ targetAudio: "clips/0.wav" }))]);
    expect(samples[0]!.target_audio).toBe(resolve("clips/0.wav"));
  });

  test("stays whole when the disk fills up while it is being replaced", async () => {
    const { folder, result, samples } = await stored("x", [a]);
    const handle = await open(join(folder, "result.json"));
    await handle.close();
    const full = Object.assign(new Error("no space"), { code: "ENOSPC" });
    const sync = vi
      .spyOn(Object.getPrototypeOf(handle), "sync")
      .mockResolvedValueOnce(undefined)
      .mockRejectedValue(full);
    onTestFinished(() => sync.mockRestore());
    await expect(writeRun(folder, await evaluate({ systems: [b], metrics: [numberMetric()] }))).rejects.toThrow(
      "the disk is full",
    );
    expect(await readRun(folder)).toEqual({ result, samples });
    expect(readdirSync(folder).sort()).toEqual(["result.json", "samples.jsonl"]);
  });

  test.for([
    ["result", resultSchema],
    ["sample", sampleRecordSchema],
  ] as const)("has a published schema of its %s", async ([name, schema]) => {
    await expect(`${JSON.stringify(z.toJSONSchema(schema), null, 2)}\n`).toMatchFileSnapshot(
      `../../schemas/${name}-1.json`,
    );
  });
});

describe("comparing runs", () => {
  test("gives what one run of all their systems gives", async () => {
    const compared = await compareRuns([await stored("x", [a]), await stored("y", [b])], { findMetric });
    expect(compared.result).toEqual((await stored("both", [a, b])).result);
  });

  test("tells systems of one name apart by their runs", async () => {
    const { result } = await compareRuns([await stored("old", [a]), await stored("new", [a])], { findMetric });
    expect(result.comparisons).toMatchObject([{ baseline: "old/a", system: "new/a", difference: 0 }]);
  });

  test("refuses another signature, naming the setting", async () => {
    const signed = (tok: string): Metric[] => [numberMetric({ signature: async () => `number|tok:${tok}|rev:1` })];
    const runs = [
      await stored("x", [a], { metrics: signed("13a") }),
      await stored("y", [b], { metrics: signed("char") }),
    ];
    await expect(compareRuns(runs, { findMetric })).rejects.toThrow("a has tok:13a, but b has tok:char");
  });

  test("refuses what a system's data, or the making of a field that is read, sets otherwise", async () => {
    const compare = async (other: System, metric = numberMetric()) =>
      compareRuns([await stored("x", [a], { metrics: [metric] }), await stored("y", [other], { metrics: [metric] })], {
        findMetric,
      });
    await expect(compare({ ...b, origins: { hypothesis: "cut:soft" } })).rejects.toThrow("b has cut:soft");
    await expect(compare({ ...b, origins: { asrText: "cut:soft" } })).resolves.toBeDefined();
    const byData = numberMetric({ dataSignature: (stats) => `most:${Math.max(...stats)}` });
    await expect(compare(systemOf("b", [50, 50], testSet), byData)).rejects.toThrow("a has most:10, but b has most:50");
  });

  test("refuses other references, naming the sample", async () => {
    const other = systemOf("b", values(7), (index) => ({
      ...testSet(index),
      ...(index === 5 && { references: ["new"] }),
    }));
    await expect(compareRuns([await stored("x", [a]), await stored("y", [other])], { findMetric })).rejects.toThrow(
      'the reference of sample "5" differs',
    );
  });

  test("keeps the scores of a metric that it does not know, and imports nothing that a run names", async () => {
    const folder = folderWith({
      "evil.mjs": 'import { writeFileSync } from "node:fs"; writeFileSync(new URL("ran", import.meta.url), "");',
    });
    const run = await stored("x", [a, b]);
    const spec = { module: join(folder, "evil.mjs"), export: "x" };
    const result = { ...run.result, metrics: { number: { ...run.result.metrics.number!, spec } } };
    const compared = await compareRuns([{ ...run, result }], { findMetric: () => undefined });
    const unranked = { rank: undefined, leads: undefined, noRank: "the metric's code was not given" };
    expect(compared.result.systems[1]!.scores.number).toEqual({ ...run.result.systems[1]!.scores.number, ...unranked });
    expect(compared.result.warnings).toMatchObject([{ code: "metric-not-loaded" }]);
    expect(existsSync(join(folder, "ran"))).toBe(false);
  });
});

describe("merging shards", () => {
  const shard = (index: number, count: number, systems = [a, b]) =>
    stored(`s${index}`, systems, { shard: { index, count } });

  test.for([3, 30])("in any order, %i of them give the single run, intervals included", async (count) => {
    const shards = await Promise.all(Array.from({ length: count }, (_, index) => shard(count - index, count)));
    const { result, samples } = await stored("whole", [a, b]);
    expect(await mergeShards(shards, { findMetric })).toEqual({ result, samples });
  });

  test("refuses a missing, repeated or foreign shard", async () => {
    const [first, third] = [await shard(1, 3), await shard(3, 3)];
    const merge = (...more: (typeof first)[]) => mergeShards([first, third, ...more], { findMetric });
    await expect(merge()).rejects.toThrow("1 of 3 shards missing: 2");
    await expect(merge(first)).rejects.toThrow("this is shard 1, and so is s1");
    await expect(merge(await shard(2, 3, [a, { ...a, name: "b" }]))).rejects.toThrow("s2: its inputs");
    await expect(merge(await stored("whole", [a, b]))).rejects.toThrow("not a shard");
  });

  test("tells other speech from the same speech in another folder", async () => {
    const speaking = (lastClip: string) => {
      const folder = folderWith({ "0.wav": "first", "1.wav": lastClip });
      return [systemOf("a", [1, 2], (index) => ({ targetAudio: join(folder, `${index}.wav`) }))];
    };
    const first = await shard(1, 2, speaking("second"));
    const mergeWith = async (systems: System[]) => mergeShards([first, await shard(2, 2, systems)], { findMetric });
    expect((await mergeWith(speaking("second"))).samples).toHaveLength(2);
    await expect(mergeWith(speaking("from another system"))).rejects.toThrow("s2: its inputs");
  });
});
