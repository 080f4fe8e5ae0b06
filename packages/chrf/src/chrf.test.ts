import { OptionError } from "@openstbench/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectSacrebleu, statsOf } from "../../../tooling/parity/text-expect.ts";
import { plainCounts } from "../test/plain.ts";
import { countSegment } from "./count.ts";
import { chrf, chrfMetric } from "./index.ts";
import { settingsFrom } from "./settings.ts";
import vectors from "./vectors/sacrebleu.json" with { type: "json" };

describe(`agrees with ${vectors.source}`, () => {
  test.for(vectors.cases)("$signature", async (theirs) => {
    const ours = chrf(vectors.segments, theirs.options);
    expectSacrebleu(ours, theirs, vectors.segments);

    const metric = chrfMetric(theirs.options);
    const stats = await statsOf(metric, vectors.segments);
    expect(metric.aggregate(stats)).toBe(ours.score);
    expect(stats.map((segment) => metric.aggregate([segment]))).toEqual(ours.segmentScores);
    expect(ours).toMatchObject(metric.details!(stats) as object);
  });
});

test("counts are those of n-gram strings", () => {
  const settings = settingsFrom({ wordOrder: 2 });
  const text = fc.string({ unit: fc.constantFrom(..."aaab  (.\0\x85\ufeff好𠮷\ud800"), maxLength: 60, size: "max" });
  fc.assert(
    fc.property(text, text, (hypothesis, reference) => {
      const { counts } = countSegment({ hypothesis, references: [reference] }, settings);
      expect(counts).toEqual(plainCounts(hypothesis, reference));
    }),
    { numRuns: 1000 },
  );
});

test("a bare string is one reference, not a list of letters", () => {
  expect(chrf([{ hypothesis: "good day", references: "good day" }])).toMatchObject({ score: 100, nrefs: 1 });
  expect(chrf([{ hypothesis: "good day", reference: "good day" }])).toMatchObject({ score: 100, nrefs: 1 });
});

test("the order of segments does not move the score", () => {
  expect(chrf(vectors.segments.toReversed()).score).toBe(chrf(vectors.segments).score);
});

test("the id, label and signature follow the settings", async () => {
  expect(chrfMetric()).toMatchObject({ id: "chrf", label: "chrF" });
  expect(chrfMetric({ wordOrder: 2 })).toMatchObject({ id: "chrf++", label: "chrF++" });
  expect(await chrfMetric({ beta: 3 }).signature()).toBe("chrf|case:mixed|eff:yes|nc:6|nw:0|space:no|beta:3|rev:1");
});

test("a sample with no output counts as an empty one", async () => {
  const metric = chrfMetric({ wordOrder: 2 });
  const references = ["good day", "hello"];
  expect([metric.missing!({ id: "1", references })]).toEqual(await statsOf(metric, [{ hypothesis: "", references }]));
});

test.for([{ charOrder: 0 }, { charOrder: 0, wordOrder: 1, whitespace: true }, { beta: Number.NaN }, { word_order: 2 }])(
  "refuses the options %o",
  (options) => expect(() => chrfMetric(options)).toThrow(OptionError),
);
