import { readFileSync } from "node:fs";
import { bleuMetric } from "@openstbench/bleu";
import { chrfMetric } from "@openstbench/chrf";
import type { PairedTest } from "@openstbench/core";
import { evaluate } from "@openstbench/engine";
import { describe, expect, test } from "vitest";
import { referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";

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
