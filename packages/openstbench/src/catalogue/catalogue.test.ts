import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { INSTALLED } from "./built-in.ts";
import { allEntries, findEntry } from "./find.ts";

test("every entry makes the metric of its id, in any language, and has a model role if it is costly", async () => {
  for (const { id, model, make } of await allEntries()) {
    for (const targetLang of [undefined, "ja"]) {
      const metric = await make({ targetLang }, INSTALLED);
      expect([metric.id, metric.costly !== undefined]).toEqual([id, model !== undefined]);
    }
  }
});

test.for([
  ["ASR_chrF++", "asr-chrf++"],
  ["ASR_COMETKiwi", "asr-comet-kiwi"],
  ["MetricX_QE", "metricx-qe"],
  ["Duration_Consistency_SLC_0.25", "slc-0.25"],
  ["slc-0.20", "slc-0.2"],
  ["Overall_Translation_Delay_(ATD_ms)", "atd"],
  ["LAAL_CA", "laal-ca"],
  ["constructor", undefined],
] as const)("%s is %s", async ([name, id]) => {
  expect((await findEntry(name))?.id).toBe(id);
});

test("the metrics command lists each id with its needs, direction and model", async () => {
  const { stdout } = await runCli(["metrics"]);
  for (const { id } of await allEntries()) expect(stdout).toContain(`\n${id} `);
  expect(stdout).toMatch(/\nmetricx-qe .*source.* 0 to 25 +lower +metricx\n/);
  expect(stdout).toMatch(/\ncomet-kiwi +Unbabel\/wmt22-cometkiwi-da +[\d.]+ GB +CC.BY.NC/i);
});

test("the cache command clears only what is its own", async () => {
  const folder = folderWith({ "statistics-1/a/b.log": "x".repeat(2000), "notes.txt": "mine" });
  const cache = async (...args: string[]) =>
    (await runCli(["cache", ...args], { env: { OPENSTBENCH_CACHE: folder } })).stdout;
  expect(await cache("size")).toBe(`2.0 kB in ${folder}\n`);
  await cache("clear");
  expect(await cache()).toBe(`0 B in ${folder}\n`);
  expect(readdirSync(folder)).toEqual(["notes.txt"]);
});

test("only the 80 metrics of the first release reserve their ids, since a user's plugin may have any later one", async () => {
  expect((await allEntries()).filter(({ reserved }) => reserved)).toHaveLength(80);
});
