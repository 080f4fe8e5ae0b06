import { join } from "node:path";
import type { Metric } from "@openstbench/core";
import { expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { loggedModels, numberMetric, systemOf } from "../../test/metrics.ts";
import { evaluate } from "../evaluate.ts";
import { checkComparable } from "./check-comparable.ts";

const systems = [systemOf("a", [1, 2], () => ({ references: ["r"] }))];
const scoredBy = (overrides: Partial<Metric<number>>) => ({ systems, metrics: [numberMetric(overrides)] });

test("another model or recogniser is refused with no sample measured, unless nothing may be fetched", async () => {
  const { describe, work, cache } = loggedModels();
  const targetAudio = join(folderWith({ clip: "3" }), "clip");
  const optionsFor = (model: number, recogniser: number) => ({
    cache,
    systems: [systemOf("a", [1], () => ({ targetAudio }))],
    metrics: [describe("lengthModel", { version: model }), numberMetric({}, "asrText")],
    preparations: [describe("recogniser", { version: recogniser })],
  });
  const stored = await evaluate(optionsFor(1, 1));
  expect(work().texts).toEqual(["3", "1"]);

  await checkComparable(stored, optionsFor(1, 1));
  await checkComparable(stored, { ...optionsFor(2, 2), fetchModels: false });
  const mismatch = "was not computed alike: the stored run has version:1, but this run has version:2";
  await expect(checkComparable(stored, optionsFor(2, 1))).rejects.toThrow(`model ${mismatch}`);
  await expect(checkComparable(stored, optionsFor(1, 2))).rejects.toThrow(`number ${mismatch}`);
  expect(work().texts).toEqual([]);
});

test("a signature of several parts, and settings that come with the data, are not taken for a difference", async () => {
  const signed = (signature: string) => scoredBy({ signature: async () => signature, dataSignature: () => "clock:x" });
  const stored = await evaluate(signed("a:1 + b:1"));
  await checkComparable(stored, signed("a:1 + b:1"));
  await expect(checkComparable(stored, signed("a:1 + b:2"))).rejects.toThrow("has b:1, but this run has b:2");
});

test("a model that cannot be had is left for the run to report", async () => {
  const stored = await evaluate(scoredBy({}));
  const unreachable = scoredBy({ signature: () => Promise.reject(new Error("no network")) });
  await expect(checkComparable(stored, unreachable)).resolves.toBeUndefined();
});

test("another test set is refused", async () => {
  const stored = await evaluate(scoredBy({}));
  const other = { ...scoredBy({}), systems: [systemOf("a", [1, 2], (index) => ({ references: [index ? "s" : "r"] }))] };
  await expect(checkComparable(stored, other)).rejects.toThrow('the reference of sample "1" differs');
});
