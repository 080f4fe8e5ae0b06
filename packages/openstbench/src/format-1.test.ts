// What a release has stored must open in every later one. These files are never written again.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Result } from "@openstbench/core";
import { readRun } from "@openstbench/engine";
import { describe, expect, test } from "vitest";
import { clipPath, repositoryPath } from "../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../tooling/testing/cli.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { standIn } from "../../../tooling/testing/stand-ins.ts";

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

describe("a run in three languages, stored by the first release", () => {
  const folder = fixture("three-languages");
  const textOf = (...parts: string[]) => readFileSync(join(...parts), "utf8");
  const first = JSON.parse(textOf(folder, "result.json")) as Result;

  test("opens, and its statistics give its result again", async () => {
    expect((await readRun(folder)).result).toEqual(first);
    expect(await resultOfCli(["report", folder, "--seed", "12345"])).toMatchObject(approximately(first));
  });

  test("is made again line for line from its cache, for texts and for clips, with nothing measured anew", async () => {
    const cwd = folderWith();
    cpSync(folder, cwd, { recursive: true });
    cpSync(standIn("bleurt").folder, join(cwd, "bleurt"), { recursive: true });
    const options = { cwd, env: { OPENSTBENCH_CACHE: "cache" } };
    const flags = "--metrics bleu,bleurt,chrf++,asr-bleurt,wer --model bleurt=bleurt --set bleu.lowercase=true";
    const again = await resultOfCli(`score set.jsonl ${flags} --group-by domain --out again`.split(" "), options);
    expect(again).toMatchObject(approximately(first));
    const keysOf = (run: string) => textOf(run, "samples.jsonl").match(/"[^"]+":/g);
    expect(keysOf(join(cwd, "again"))).toEqual(keysOf(folder));

    const [source, target] = ["zh-BAC009S0724W0121", "en-1995-1837-0001"].map((it) =>
      clipPath(`multilingual-clips/${it}.wav`),
    );
    const emotion = ["--metrics", "emotion-similarity", "--model", `emotion=${standIn("emotion2vec").folder}`];
    await resultOfCli(["score", "--source-audio", source!, "--target-audio", target!, ...emotion], options);
    const cached = (root: string) => readdirSync(join(root, "cache/statistics-1"), { recursive: true }).sort();
    expect(cached(cwd)).toEqual(cached(folder));
  });
});
