import { readFileSync } from "node:fs";
import { bleuMetric } from "@openstbench/bleu";
import { chrfMetric } from "@openstbench/chrf";
import { bootstrapScores, type PairedTest, percentileInterval } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { evaluate, readRun } from "@openstbench/engine";
import { describe, expect, test } from "vitest";
import { referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { resultOfCli } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { dataLines } from "./text-cases.ts";

type Answer = Record<"bleu" | "chrf", { p: number; halfWidth: number }[]>;

const DRAWS = 2000;

// On the whole set nearly every p-value is the smallest possible. A part of it gives some that could disagree.
describe.for([2037, 300])("on the first %i lines of WMT22 en-de", (count) => {
  const linesOf = (name: string) =>
    readFileSync(referenceDataPath("data/wmt22/en-de", name), "utf8").split("\n").slice(0, count);
  const reference = linesOf("ref.A.de");
  const outputs = ["Online-W", "OpenNMT", "Online-B"].map((name) => linesOf(`hyp.${name}.de`));
  const systems = outputs.map((lines, index) => ({
    name: String(index),
    samples: lines.map((hypothesis, line) => ({ id: String(line), hypothesis, references: [reference[line]!] })),
  }));

  test.for<[PairedTest, string]>([
    ["sacrebleu-bootstrap", "bs"],
    ["randomization", "ar"],
    ["bootstrap", "ar"],
  ])("%s agrees with sacreBLEU's paired %s", async ([name, theirName]) => {
    const question = { references: [reference], systems: outputs, test: theirName, draws: DRAWS };
    const theirs = askPython<Answer>("base", repositoryPath("tooling/parity/significance.py"), question);
    const { result } = await evaluate({ systems, metrics: [bleuMetric, chrfMetric], test: name, draws: DRAWS });

    expect(result.comparisons).toHaveLength(4);
    for (const { metric, system, p } of result.comparisons) {
      const expected = theirs[metric as keyof Answer][Number(system)]!.p;
      const mean = (p! + expected) / 2;
      // Four standard errors of the difference of two independent estimates.
      expect(Math.abs(p! - expected)).toBeLessThan(4 * Math.sqrt((2 * mean * (1 - mean)) / DRAWS));
    }
    if (theirName !== "bs") return;
    for (const [index, { scores }] of result.systems.entries()) {
      for (const metric of ["bleu", "chrf"] as const) {
        const [low, high] = scores[metric]!.interval!;
        // The width of an interval from 2000 draws has a standard error of about 2 %.
        expect(Math.abs((high - low) / 2 / theirs[metric][index]!.halfWidth - 1)).toBeLessThan(0.1);
      }
    }
  });
});

test("a weak WMT22 system that answers only where it beats the baseline does not win", async () => {
  const references = dataLines("wmt22/en-de/ref.A.de");
  const systemOf = (name: string) => ({
    name,
    samples: dataLines(`wmt22/en-de/hyp.${name}.de`).map((hypothesis, line) => ({
      id: String(line),
      hypothesis,
      references: [references[line]!],
    })),
  });
  const [baseline, weak] = [systemOf("Online-B"), systemOf("OpenNMT")];
  const whole = await evaluate({ systems: [baseline, weak], metrics: [bleuMetric] });
  // WMT published 38.4 and 35.7.
  expect(whole.result.comparisons[0]!.difference).toBeCloseTo(-2.7, 1);

  const own = groupedBy(whole.samples, ({ system }) => system);
  const isWon = (line: number) => own.get(weak.name)![line]!.scores.bleu! > own.get(baseline.name)![line]!.scores.bleu!;
  const leftOut = weak.samples.filter((_, line) => isWon(line));
  const unanswered = weak.samples.map((sample, line) => (isWon(line) ? sample : { ...sample, hypothesis: undefined }));
  for (const samples of [leftOut, unanswered]) {
    const { result } = await evaluate({ systems: [baseline, { ...weak, samples }], metrics: [bleuMetric] });
    const [honest, picky] = result.systems.map(({ scores }) => scores.bleu!);
    expect(picky!.value).toBeGreaterThan(honest!.value!);
    expect([honest!.leads, picky!.leads, picky!.rank?.best]).toEqual([true, undefined, 2]);
    expect(result.comparisons[0]!.difference).toBeLessThan(-2.7);
  }
});

test("BLEU over the five ACL 60/60 talks has the interval of five talks", async () => {
  const file = (name: string) => referenceDataPath("data/simuleval-longform-acl6060", name);
  const out = folderWith();
  const inputs = ["--log", file("instances.log"), "--segments", file("ref_segments.yaml")];
  const line = ["score", ...inputs, "--reference", file("references.txt"), "--target-lang", "de", "--metrics", "bleu"];
  const intervalBy = async (...flags: string[]) =>
    (await resultOfCli([...line, ...flags])).systems[0]!.scores.bleu!.interval!;
  expect(await intervalBy("--resample-by", "sample")).toEqual([expect.closeTo(20.8, 1), expect.closeTo(24.8, 1)]);
  const [low, high] = await intervalBy("--out", out);

  const { samples } = await readRun(out);
  const talks = [...groupedBy(samples, ({ tags }) => tags!.recording).values()];
  const metric = bleuMetric();
  const bleuOf = (some: readonly (typeof samples)[]) =>
    metric.aggregate(some.flat().map(({ stats }) => stats.bleu) as Parameters<typeof metric.aggregate>[0]);
  const draws = bootstrapScores({ aggregate: bleuOf }, talks, { draws: 4000, seed: 1 });
  const [plainLow, plainHigh] = percentileInterval(draws)!;
  expect([talks.length, plainLow, plainHigh]).toEqual([5, expect.closeTo(15.6, 0), expect.closeTo(28, 0)]);

  // Five equal talks widen that by t(4) × √(5 / 4) / 1.96 = 1.58, and four by 1.87. These are unequal, so lie between.
  expect([low < plainLow, high > plainHigh]).toEqual([true, true]);
  expect((high - low) / (plainHigh - plainLow)).toBeGreaterThan(1.58);
  expect((high - low) / (plainHigh - plainLow)).toBeLessThan(1.87);
});
