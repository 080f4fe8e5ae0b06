// What a release has stored must open in every later one. These files are never written again.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Result } from "@openstbench/core";
import { readRun } from "@openstbench/engine";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../tooling/testing/cli.ts";

const fixture = (name: string) => repositoryPath("tooling/fixtures/format-1", name);
const stored = JSON.parse(readFileSync(fixture("run/result.json"), "utf8")) as Result;

/** Lets a later release add members, and add up in another order. */
const approximately = <Value extends object>(value: Value): Value =>
  JSON.parse(JSON.stringify(value), (_, it) => (typeof it === "number" ? expect.closeTo(it, 9) : it));

test("a stored run opens whole", async () => {
  const lines = readFileSync(fixture("run/samples.jsonl"), "utf8").trimEnd().split("\n");
  const samples = lines.map((line) => JSON.parse(line, (key, it) => (key.endsWith("_audio") ? resolve(it) : it)));
  expect(samples).toHaveLength(12);
  expect(await readRun(fixture("run"))).toMatchObject({ result: stored, samples });
});

test("its statistics give its scores and differences again", async () => {
  // An option of the statistics makes `report` aggregate anew.
  const again = await resultOfCli(["report", fixture("run"), "--seed", "1"]);
  expect(again.resampling?.seed).toBe(1);
  expect(again).toMatchObject(approximately({ systems: stored.systems, comparisons: stored.comparisons }));
});

test("it is shown as a page, although its clips are gone", async () => {
  const { status, stdout } = await runCli(["report", fixture("run"), "--format", "html"]);
  expect([status, stdout.includes("Guangzhou")]).toEqual([0, true]);
});

test("a stored trace gives the scores that the run has for it", async () => {
  const { scores } = stored.systems.find(({ name }) => name === "wait-k")!;
  const timed = Object.entries(scores).filter(
    ([id, { value }]) => value !== null && stored.metrics[id]!.dimension === "temporal",
  );
  expect(timed).toHaveLength(24);
  const ids = timed.map(([id]) => id).join();
  const { systems } = await resultOfCli(["score", "--log", fixture("instances.log"), "--metrics", ids]);
  expect(systems[0]!.scores).toMatchObject(approximately(Object.fromEntries(timed)));
});
