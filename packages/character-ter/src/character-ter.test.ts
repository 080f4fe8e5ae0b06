import { InputError, OptionError } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { statsOf } from "../../../tooling/parity/text-expect.ts";
import { characterTer, characterTerMetric } from "./index.ts";
import vectors from "./vectors/cer.json" with { type: "json" };

const rateOf = (hypothesis: string, ...references: string[]) => characterTer([{ hypothesis, references }]).score;

describe(`agrees with ${vectors.source}`, () => {
  test("on each segment", () => {
    const ours = characterTer(vectors.cases).segmentScores;
    // The same few sums and one division, so only the last bits can differ.
    expect(vectors.cases.filter(({ score }, at) => !(Math.abs(score - ours[at]!) < 1e-12))).toEqual([]);
  });

  test("on their mean, under the metric contract", async () => {
    const metric = characterTerMetric();
    const samples = vectors.cases.map(({ hypothesis, reference }) => ({ hypothesis, references: [reference] }));
    const mean = vectors.cases.reduce((sum, { score }) => sum + score, 0) / samples.length;
    expect(metric.aggregate(await statsOf(metric, samples))).toBeCloseTo(mean, 12);
  });
});

test("edits are divided by the output's length, and a shift costs its mean word length", () => {
  expect(rateOf("i like your bag", "i like their bags")).toBe(5 / 15);
  expect(rateOf("the day before yesterday", "yesterday the day before")).toBe(4 / 24);
});

test("a segment takes its best reference, and an empty one among others is passed over", () => {
  const result = characterTer([{ hypothesis: "i like your bag", references: ["no", " ", "i like their bags"] }]);
  expect(result).toMatchObject({ score: 5 / 15, signature: "character-ter|nrefs:2|case:mixed|tok:space|rev:1" });
});

test("an empty or missing output has the worst score", () => {
  const metric = characterTerMetric();
  expect(rateOf(" ", "a b")).toBe(1);
  expect(metric.aggregate([metric.missing!({ id: "1", references: ["a b"] })])).toBe(1);
});

test.for([
  { skipped: "empty-reference", hypothesis: "a", reference: " " },
  { skipped: "too-long", hypothesis: "a ".repeat(301), reference: "a" },
  { skipped: "too-long", hypothesis: "a", reference: "a ".repeat(301) },
  { skipped: "too-long", hypothesis: "字".repeat(10_001), reference: "字" },
])("$skipped is refused, and costs a metric only that sample", async ({ skipped, hypothesis, reference }) => {
  const sample = { id: "1", hypothesis, references: [reference] };
  expect(() => characterTer([sample])).toThrow(InputError);
  const outcomes = await characterTerMetric().measure([sample, { id: "2", hypothesis: "ab", references: ["ac"] }]);
  expect(outcomes).toMatchObject([{ skipped }, { stats: { counts: [0.5, 1] } }]);
});

test("a segment at the limits is scored", () => {
  const words = Array.from({ length: 300 }, (_, at) => String(100 + at));
  expect(rateOf([...words.slice(200), ...words.slice(0, 200)].join(" "), words.join(" "))).toBe(3 / 1199);
  expect(rateOf(`a${"𠮷".repeat(9_998)}a`, `b${"𠮷".repeat(9_998)}b`)).toBe(2 / 10_000);
});

test("a language without spaces brings a warning", () => {
  const warnings = (targetLang: string) => characterTerMetric({ targetLang }).warnings!([]);
  expect(["zh", "ja", "th"].map(warnings)).toMatchObject(Array(3).fill([{ code: "unspaced-language" }]));
  expect(["ko", "de"].flatMap(warnings)).toEqual([]);
});

test("an unknown option is refused", () => {
  expect(() => characterTerMetric({ lowercase: true } as object)).toThrow(OptionError);
});
