import { InputError, OptionError } from "@openstbench/core";
import { countEdits } from "@openstbench/tercom";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectSacrebleu, statsOf } from "../../../tooling/parity/text-expect.ts";
import { plainEdits } from "../test/plain.ts";
import { ter, terMetric } from "./index.ts";
import vectors from "./vectors/sacrebleu.json" with { type: "json" };

describe(`agrees with ${vectors.source}`, () => {
  test.for(vectors.cases)("$signature", async (theirs) => {
    const ours = ter(vectors.segments, theirs.options);
    expectSacrebleu(ours, theirs, vectors.segments);

    const metric = terMetric(theirs.options);
    const stats = await statsOf(metric, vectors.segments);
    expect(metric.aggregate(stats)).toBe(ours.score);
    expect(ours).toMatchObject(metric.details!(stats) as object);
  });
});

test.for([
  { vocabulary: 4, hypothesisLength: 14, referenceLength: 14, numRuns: 400 },
  { vocabulary: 40, hypothesisLength: 70, referenceLength: 70, numRuns: 40 },
  { vocabulary: 8, hypothesisLength: 3, referenceLength: 200, numRuns: 100 },
  { vocabulary: 8, hypothesisLength: 120, referenceLength: 4, numRuns: 40 },
])("edits are those of the plain search: %o", ({ vocabulary, hypothesisLength, referenceLength, numRuns }) => {
  const words = (maxLength: number) => fc.array(fc.nat(vocabulary), { maxLength, size: "max" });
  fc.assert(
    fc.property(words(hypothesisLength), words(referenceLength), (hypothesis, reference) => {
      expect(countEdits(hypothesis, reference)).toBe(plainEdits(hypothesis, reference));
    }),
    { numRuns },
  );
});

test("the example of Snover et al. takes a shift, two substitutions and an insertion", () => {
  const result = ter([
    {
      hypothesis: "this week the saudis denied information published in the new york times",
      reference: "saudi arabia denied this week information published in the american new york times",
    },
  ]);
  expect(result).toMatchObject({ edits: 4, referenceLength: 13 });
});

test("an option that would be signed but not act is refused", () => {
  const segments = [{ hypothesis: "你好吗", reference: "你好" }];
  expect(() => ter(segments, { asianSupport: true })).toThrow(OptionError);
  expect(ter(segments, { asianSupport: true, normalized: true }).score).toBe(50);
});

test("a language without spaces brings a warning, until its characters are split", () => {
  const warnings = (options: object) => ter([{ hypothesis: "好", reference: "好" }], options).warnings;
  expect(warnings({ targetLang: "zh" })).toMatchObject([{ code: "unspaced-language" }]);
  expect(warnings({ targetLang: "zh", normalized: true, asianSupport: true })).toEqual([]);
  expect(warnings({ targetLang: "ko" })).toEqual([]);
});

test("a sample with no output costs its shortest reference", () => {
  const metric = terMetric();
  expect(metric.aggregate([metric.missing!({ id: "1", references: ["a b c", "a"] })])).toBe(50);
});

describe("a very long line", () => {
  test("of 100,000 words is scored, shifts included", () => {
    const words = Array.from({ length: 100_000 }, (_, i) => `w${i}`);
    const moved = words.toSpliced(70_000, 3).toSpliced(70_020, 0, ...words.slice(70_000, 70_003));
    expect(ter([{ hypothesis: moved.with(9, "other").join(" "), reference: words.join(" ") }]).edits).toBe(2);
  });

  test("beyond the limit is refused, and costs a metric only that sample", async () => {
    const long = { id: "1", hypothesis: "a ".repeat(250_001), references: ["a"] };
    expect(() => ter([long])).toThrow(InputError);
    expect(await terMetric().measure([long, { id: "2", hypothesis: "a", references: ["b"] }])).toMatchObject([
      { skipped: "too-long", reason: expect.stringContaining("250000") },
      { stats: { counts: [1, 1] } },
    ]);
  });
});
