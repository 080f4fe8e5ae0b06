import { describe, expect, test } from "vitest";
import { type TermAccuracyOptions, type TermSegment, termAccuracy, termAccuracyMetric } from "./index.ts";
import vectors from "./vectors/wmt25.json" with { type: "json" };

const BANK = [{ source: "bank", targets: ["Bank"] }];

const scoreOf = (segment: Partial<TermSegment>, options?: TermAccuracyOptions) =>
  termAccuracy([{ hypothesis: "", terms: BANK, ...segment }], options).score;

describe(`agrees with ${vectors.source}`, () => {
  test.for(vectors.cases)("$name", ({ segments, score }) => {
    expect(termAccuracy(segments).score).toEqual(score === -1 ? null : expect.closeTo(score, 12));
  });
});

test("by presence a term is due once, whatever the reference says", () => {
  const segment = { source: "The bank and the bank", hypothesis: "Die Bank", references: ["Das Institut"] };
  expect([scoreOf(segment), scoreOf(segment, { rule: "presence" })]).toEqual([null, 1]);
  expect(termAccuracy([{ ...segment, terms: BANK }]).warnings).toMatchObject([{ code: "terms-not-in-reference" }]);
});

test("a listed term that the source spells otherwise is left out, with a warning", () => {
  const terms = [{ source: "policy", targets: ["Police"] }, ...BANK];
  const { score, warnings } = termAccuracy([{ source: "bank policies", hypothesis: "Bank", terms }]);
  expect([score, warnings.map(({ code }) => code)]).toEqual([1, ["terms-not-in-source"]]);
});

test("with no source, or no source term, a term is due once, and the signature tells", () => {
  expect(scoreOf({ hypothesis: "Die Bank" })).toBe(1);
  expect(scoreOf({ source: "Money", hypothesis: "Geld", terms: [{ targets: ["Bank"] }] })).toBe(0);
  expect(termAccuracy([{ hypothesis: "", terms: BANK, references: ["Bank"] }]).signature).toMatch(/src:no\|ref:yes$/);
});

test.for([
  ["Das Bankett", "Bank", 0],
  ["Das Bankett der Bank.", "Bank", 1],
  ["Die Bank-Filiale", "Bank", 1],
  ["कामना", "काम", 0],
  ["中国银行的", "银行", 1],
  ["用GPU计算", "GPU", 1],
] as const)("whole words: %s holds %s %i times", ([hypothesis, target, score]) => {
  expect(scoreOf({ hypothesis, terms: [{ targets: [target] }] }, { wholeWords: true })).toBe(score);
});

test("a term is the same however its accents and spaces are stored", () => {
  expect(scoreOf({ hypothesis: "Le taux\u00a0fixe", terms: [{ targets: ["taux fixe"] }] })).toBe(1);
  expect(scoreOf({ hypothesis: "Der Zinsfuß für Darlehen".normalize("NFD"), terms: [{ targets: ["für"] }] })).toBe(1);
});

test("missed terms are listed, the commonest first", () => {
  const terms = [{ source: "rate", targets: ["Zins"] }, ...BANK];
  const segments = ["bank rate", "bank"].map((source) => ({ source, hypothesis: "x", terms }));
  expect(termAccuracy(segments).missed).toEqual([
    { ...BANK[0], segments: 2 },
    { ...terms[0], segments: 1 },
  ]);
});

test("the metric skips what has no term, is malformed or is too long, and counts no output as all missed", async () => {
  const metric = termAccuracyMetric();
  const many = Array.from({ length: 2000 }, () => BANK[0]!);
  const outcomes = await metric.measure([
    { id: "1", source: "money", hypothesis: "Geld", terms: BANK },
    { id: "2", hypothesis: "Geld", terms: ["Bank"] as never },
    { id: "3", hypothesis: "a".repeat(1e6), terms: many },
  ]);
  expect(outcomes).toMatchObject([{ skipped: "no-terms" }, { skipped: "bad-input" }, { skipped: "too-long" }]);
  const stats = metric.missing!({ id: "4", source: "bank bank", terms: BANK });
  expect(metric.aggregate([stats])).toBe(0);
  expect(metric.findings!(stats)).toEqual([{ kind: "missed term", text: "bank → Bank (0 of 2 times)" }]);
});
