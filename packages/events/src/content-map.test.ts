import fc from "fast-check";
import { expect, test } from "vitest";
import { averagePrecision, computeEventContentMap, SEDFrameScores } from "./index.ts";

// From sed_scores_eval 0.0.4, which agrees with scikit-learn.
test.for([
  { truth: [0, 0, 1, 1], scores: [0.1, 0.4, 0.35, 0.8], expected: 5 / 6 },
  { truth: [1, 0, 1, 0], scores: [0.9, 0.5, 0.5, 0.1], expected: 5 / 6 },
  { truth: [1, 1, 0, 0, 1], scores: [0.9, 0.9, 0.9, 0.2, 0], expected: 29 / 45 },
  { truth: [1, 0, 0, 0], scores: [0, 0, 0, 0], expected: 1 / 4 },
  { truth: [1, 0, 1, 0, 0], scores: [0.8, 0.6, 0, 0, 0], expected: 0.7 },
  { truth: [0, 1, 1], scores: [0.9, 0.8, 0.7], expected: 7 / 12 },
])("average precision of $scores for $truth", ({ expected, ...input }) => {
  expect(averagePrecision(input)).toBeCloseTo(expected, 14);
});

test("average precision is the mean precision at each positive's score, whatever ties there are", () => {
  const clips = fc.array(fc.record({ positive: fc.boolean(), score: fc.integer({ min: -2, max: 3 }) }), {
    maxLength: 40,
  });
  fc.assert(
    fc.property(clips, (list) => {
      const positives = list.filter(({ positive }) => positive);
      const reaching = (some: typeof list, least: number) => some.filter(({ score }) => score >= least).length;
      const sum = positives.reduce((total, { score }) => total + reaching(positives, score) / reaching(list, score), 0);
      const result = averagePrecision({
        truth: list.map((clip) => clip.positive),
        scores: list.map((clip) => clip.score),
      });
      expect(result).toEqual(positives.length === 0 ? null : expect.closeTo(sum / positives.length, 12));
    }),
  );
});

test("average precision refuses NaN and unequal lengths", () => {
  expect(() => averagePrecision({ truth: [1, 0], scores: [1] })).toThrow(/2 labels for 1 scores/);
  expect(() => averagePrecision({ truth: [1, 0], scores: [1, Number.NaN] })).toThrow(/NaN/);
});

const fields = { sampleId: "clip", frameBoundaries: [0, 1, 1.5], eventClasses: ["laugh", "cough", "sigh"] };
const clip = (laugh: number, cough: number) =>
  new SEDFrameScores({
    ...fields,
    scores: [
      [laugh, 0, 0],
      [0, cough, 0],
    ],
  });
const scores = { a: clip(0.9, 0.2), b: clip(0.8, 0.7), c: clip(0.7, 0.1) };
const tags = { a: [], b: ["laugh", "cough"], c: ["laugh", "laugh"] };

test("any detector's scores give OpenSTBench's result", () => {
  expect(computeEventContentMap(scores, tags, ["laugh", "sigh", "cough", "laugh"])).toEqual({
    event_content_map: expect.closeTo((7 / 12 + 1) / 2, 14),
    per_class: {
      laugh: { positives: 2, negatives: 1, eligible: true, average_precision: expect.closeTo(7 / 12, 14) },
      sigh: { positives: 0, negatives: 3, eligible: false, average_precision: null },
      cough: { positives: 1, negatives: 2, eligible: true, average_precision: 1 },
    },
    eligible_classes: ["laugh", "cough"],
    num_eligible_classes: 2,
    num_requested_classes: 3,
    class_coverage: 2 / 3,
    warnings: [],
  });
});

test("the classes default to the sorted tags, and a failed clip has zero confidence", () => {
  const result = computeEventContentMap(new Map(Object.entries({ ...scores, b: null })), tags);
  expect(result.eligible_classes).toEqual(["cough", "laugh"]);
  expect(result.per_class.cough!.average_precision).toBe(1 / 3);
});

test("with no eligible class there is no value", () => {
  expect(computeEventContentMap({ a: scores.a }, { a: [] })).toMatchObject({
    event_content_map: null,
    warnings: ["no_class_has_both_positive_and_negative_clips"],
  });
});

test("unmatched ids, unknown classes and a bare string of tags are refused", () => {
  expect(() => computeEventContentMap({ a: scores.a }, tags)).toThrow(/"b" has reference tags but no frame scores/);
  expect(() => computeEventContentMap(scores, { a: [] })).toThrow(/"b" has frame scores but no reference tags/);
  expect(() => computeEventContentMap(scores, tags, ["cuogh"])).toThrow(/Did you mean "cough"/);
  expect(() => computeEventContentMap(scores, { ...tags, a: "laugh" })).toThrow(/list of names/);
});

test.for([
  { frameBoundaries: [0, 1] },
  { frameBoundaries: [0, 1, 1] },
  { frameBoundaries: [1, 2, 3] },
  { eventClasses: ["laugh", "laugh", "sigh"] },
  {
    scores: [
      [0, 0, 0],
      [0, Number.NaN, 0],
    ],
  },
  {
    scores: [
      [0, 0, 0],
      [0, 0],
    ],
  },
])("frame scores with %j are refused", (fault) => {
  expect(() => new SEDFrameScores({ ...fields, scores: scores.a.scores, ...fault })).toThrow(/"clip" are malformed/);
});
