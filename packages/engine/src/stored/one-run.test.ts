import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "@openstbench/core";
import { describe, expect, test, vi } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { numberMetric, systemOf } from "../../test/metrics.ts";
import { evaluate } from "../evaluate.ts";
import { readRun } from "./read-run.ts";
import { writeRun } from "./write-run.ts";

/** When no step is left, the next change to a folder never returns, as in a process that was killed. */
const life = vi.hoisted(() => ({ steps: Infinity, onDeath: () => {} }));

vi.mock("node:fs/promises", async (original) => {
  const real = await original<typeof import("node:fs/promises")>();
  const mortal =
    <Args extends unknown[]>(step: (...args: Args) => Promise<void>) =>
    (...args: Args) =>
      life.steps-- > 0 ? step(...args) : new Promise<void>(() => life.onDeath());
  return { ...real, writeFile: mortal(real.writeFile), rename: mortal(real.rename), rm: mortal(real.rm) };
});

const runOf = (outputs: readonly unknown[]) =>
  evaluate({ systems: [systemOf("a", outputs)], metrics: [numberMetric()] });
const [older, newer] = [await runOf([1, 2, 3]), await runOf([4, 5, 6])];

async function stored(run: Run) {
  const folder = folderWith();
  await writeRun(folder, run, { "report.html": run === older ? "older" : "newer" });
  return folder;
}

const edit = (file: string, change: (text: string) => string) =>
  writeFileSync(file, change(readFileSync(file, "utf8")));

test("a writer that is killed at any step leaves the old run or the new, and never the page of the other", async () => {
  const found: string[] = [];
  for (let isKilled = true; isKilled; ) {
    const folder = await stored(older);
    isKilled = await new Promise<boolean>((resolve) => {
      Object.assign(life, { steps: found.length, onDeath: () => resolve(true) });
      void writeRun(folder, newer, { "report.html": "newer" }).then(() => resolve(false));
    });
    life.steps = Infinity;
    const run = await readRun(folder);
    expect([older, newer]).toContainEqual(run);
    found.push(run.samples[0]!.hypothesis === "1" ? "older" : "newer");
    const page = join(folder, "report.html");
    if (existsSync(page)) expect(readFileSync(page, "utf8")).toBe(found.at(-1));

    // A file that is as young as the next writer may be that of another one at work.
    await new Promise((resolve) => setTimeout(resolve, 20));
    await writeRun(folder, older, { "report.html": "older" });
    expect(readdirSync(folder).sort()).toEqual(["report.html", "result.json", "samples.jsonl"]);
  }
  expect(found.join(" ")).toMatch(/^(older ){3,}(newer ){2,}newer$/);
});

describe.for(["with", "without"])("%s a digest", (kind) => {
  async function folderOf(run: Run) {
    const folder = await stored(run);
    if (kind === "without") writeFileSync(join(folder, "result.json"), JSON.stringify(run.result));
    return folder;
  }
  const open = (folder: string) => readRun(folder, { findMetric: () => numberMetric() });

  test("a run opens, also after a checkout has changed its line ends", async () => {
    const folder = await folderOf(older);
    for (const name of ["result.json", "samples.jsonl"])
      edit(join(folder, name), (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect(await open(folder)).toEqual(older);
  });

  test.for([
    ["other values", [4, 5, 6]],
    ["the same mean of fewer outputs", [1, undefined, 3]],
  ] as const)("the samples of another run are refused: %s", async ([, outputs]) => {
    const folder = await folderOf(older);
    copyFileSync(join(await stored(await runOf(outputs)), "samples.jsonl"), join(folder, "samples.jsonl"));
    await expect(open(folder)).rejects.toThrow(
      /samples\.jsonl: it is of another run than the result\.json.*\n.*Score again/,
    );
  });
});

test("a run with no digest opens although its metric has been revised, or its statistics were not kept", async () => {
  const folder = await stored(older);
  writeFileSync(join(folder, "result.json"), JSON.stringify(older.result));
  const revised = numberMetric({ aggregate: () => 7, signature: async () => "number|rev:2" });
  expect(await readRun(folder, { findMetric: () => revised })).toEqual(older);
  edit(join(folder, "samples.jsonl"), (text) => text.replaceAll(/"stats":\{.*?\}/g, '"stats":{}'));
  expect((await readRun(folder, { findMetric: () => numberMetric() })).result).toEqual(older.result);
});
