import type { Run } from "@openstbench/core";
import { expect, test } from "vitest";
import { METRICS, score } from "../test/results.ts";
import { runOf } from "../test/runs.ts";
import { setOf } from "../test/suites.ts";
import { type ChartOptions, reportFigures } from "./index.ts";

const textsOf = (svg: string) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text!);

async function tradeOffOf(names: readonly string[], options?: ChartOptions) {
  const lagsMs = [3000, 1000, 2000, 1500];
  const run = setOf(names.map((name, at) => [name, { bleu: 20 + at, laal: lagsMs[at] }]));
  const svg = (await reportFigures(run, options)).get("bleu-against-laal.svg")!;
  const curves = [...svg.matchAll(/class="curve"><path d="([^"]+)"/g)].map(([, path]) =>
    path!.split(/(?=L)/).map((step) => Number.parseFloat(step.slice(1))),
  );
  return { svg, curves, legend: textsOf(svg.slice(svg.indexOf('class="legend"'))) };
}

test("the settings of one system are joined from left to right, under one name", async () => {
  const { svg, curves, legend } = await tradeOffOf(["wait@9", "wait@3", "wait@5", "other@1"]);
  expect(legend).toEqual(["wait", "other@1"]);
  const [[first, second, third]] = curves as [[number, number, number]];
  // They lie at 1000, 2000 and 3000 ms.
  expect([curves.length, second > first, third - second]).toEqual([1, true, expect.closeTo(second - first, 1)]);
  expect(textsOf(svg)).toEqual(expect.arrayContaining(["3", "5", "9"]));
});

test.for([
  [undefined, ["k-9-big", "k-3-big", "k-5", "a@1"]],
  ["numbers", ["k-…-big", "k-5", "a@1"]],
] as const)("names that differ in a number, under the rule %s", async ([curves, legend]) => {
  expect((await tradeOffOf(["k-9-big", "k-3-big", "k-5", "a@1"], { curves })).legend).toEqual(legend);
});

test("a limit's line stands where a system of that latency does, and the axis reaches one beyond them all", async () => {
  const { svg, curves } = await tradeOffOf(["a@1", "a@2", "a@3"], { latencyLimitsMs: [5000, 2000] });
  const lines = [...svg.matchAll(/class="limit"><path d="M([\d.]+)/g)].map(([, x]) => Number(x));
  expect([lines[0], lines[1]! < 560]).toEqual([curves[0]![1], true]);
  expect(textsOf(svg)).toEqual(expect.arrayContaining(["2000 ms", "5000 ms"]));
});

test.for([
  ["perfect", [100.00000000000004, 100.00000000000004]],
  ["nil", [0, 0]],
  ["from end to end", [0, 100.00000000000004]],
  ["near the ends", [0.4, 99.7]],
] as const)("no axis leaves BLEU's range where the scores are %s", async ([, values]) => {
  const exactly = (value: number) => score(value, { interval: [value, value] });
  const run = setOf(
    values.map((value, at) => [`s${at}`, { bleu: exactly(value), chrf: exactly(value), "asr-bleu": exactly(value) }]),
  );
  const figures = await reportFigures(run);
  for (const name of ["radar.svg", "intervals-bleu.svg"]) {
    const numbers = textsOf(figures.get(name)!).flatMap((text) =>
      text.split(" → ").map(Number).filter(Number.isFinite),
    );
    expect([numbers.length > 2, Math.min(...numbers) >= 0, Math.max(...numbers) <= 100]).toEqual([true, true, true]);
    expect(figures.get(name)).not.toMatch(/NaN|Infinity/);
  }
});

test("each language has its figures, and no id or language can leave the folder or take another's file", async () => {
  const { result, samples } = runOf(["a"], 2, (sample) => ({ target_lang: ["de", "../x"][sample] }));
  const scores = { "../a": score(1), "a.": score(2) };
  const groups = ["de", "../x"].map((target_lang) => ({ by: { target_lang }, samples: 1, scores }));
  const metrics = { "../a": METRICS.bleu, "a.": METRICS.comet };
  const run: Run = { samples, result: { ...result, metrics, systems: [{ name: "a", samples: 2, groups, scores }] } };
  expect([...(await reportFigures(run)).keys()]).toEqual(
    ["a", "a-2", "a-in-de", "a-in-de-2", "a-in-x", "a-in-x-2"].map((ending) => `intervals-${ending}.svg`),
  );
});
