import { InputError, OptionError } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";
import { describe, expect, test } from "vitest";
import { statsOf } from "../../../tooling/parity/text-expect.ts";
import { cer, cerMetric, normalizeForErrorRate, wer, werMetric } from "./index.ts";
import jiwer from "./vectors/jiwer.json" with { type: "json" };
import original from "./vectors/openstbench-1.3.0.json" with { type: "json" };

const pair = (reference: string, hypothesis: string) => ({ reference, hypothesis });

describe("agrees with OpenSTBench 1.3.0, but has no value without reference units", () => {
  test.for(original)("$id", async (row) => {
    const targetLang = row.target_lang;
    const byWord = languagePolicy(targetLang).errorRateUnit === "wer";
    const normalized = (text: string) => {
      const result = normalizeForErrorRate(text, targetLang);
      return byWord ? result : [...result.replaceAll(" ", "")].join(" ");
    };
    expect(row.target_text.map(normalized)).toEqual(row.normalized_target_text);
    expect(row.asr_text.map(normalized)).toEqual(row.normalized_asr_text);

    const metric = (byWord ? werMetric : cerMetric)({ targetLang });
    const samples = row.target_text.map((hypothesis, i) => ({ hypothesis, asrText: row.asr_text[i] }));
    const stats = await statsOf(metric, samples);
    expect(row.result).toHaveProperty(`${metric.label}_Consistency`);
    expect(metric.details!(stats)).toEqual({ edits: row.edits, referenceLength: row.reference_units });
    expect(metric.aggregate(stats)).toBe(row.we_differ ? null : row.edits / row.reference_units);
  });
});

describe(`agrees with ${jiwer.source}`, () => {
  test.for(jiwer.cases)("$unit, normalize: $normalize, $language", ({ unit, normalize, language, errors }) => {
    const ours = jiwer.segments.map((segment) => {
      const result = (unit === "wer" ? wer : cer)([segment], { normalize, targetLang: language, alignment: true });
      const { substitutions, deletions, insertions } = result.alignment!;
      expect(result.edits).toBe(substitutions + deletions + insertions);
      return [substitutions, deletions, insertions, result.referenceLength];
    });
    expect(ours).toEqual(errors);
  });
});

describe("faults reported against other tools", () => {
  test("an empty reference adds insertions", () => {
    expect(wer([pair("go home", "go home"), pair("", "um")])).toMatchObject({ score: 0.5, segmentScores: [0, null] });
  });

  test("lower-casing acts through every entry point", async () => {
    for (const score of [wer, cer]) {
      expect(score([pair("Big Dog", "big dog")]).score).toBe(0);
      expect(score([pair("Big Dog", "big dog")], { alignment: true }).alignment!.substitutions).toBe(0);
    }
    for (const metric of [werMetric(), cerMetric()]) {
      expect(metric.aggregate(await statsOf(metric, [{ hypothesis: "Big Dog", asrText: "big dog" }]))).toBe(0);
    }
  });

  test("punctuation is removed wholly or not at all", () => {
    const segments = [pair("yes.", "yes"), pair("yes!", "yes")];
    expect(wer(segments).segmentScores).toEqual([0, 0]);
    expect(wer(segments, { normalize: false }).segmentScores).toEqual([1, 1]);
    expect(cer([pair("你好。", "你好")]).score).toBe(0);
  });

  test("words are not aligned across segments", () => {
    expect(wer([pair("a b", "a"), pair("c", "b c")]).score).toBe(2 / 3);
  });

  test("combining marks count", () => expect(cer([pair("กิน", "กัน")]).score).toBe(1 / 3));

  test("counts are pooled, and rates never averaged", async () => {
    const segments = [pair("no", "yes"), pair("a b c d e f g h i", "a b c d e f g h i")];
    const metric = werMetric();
    const samples = segments.map(({ reference, hypothesis }) => ({ hypothesis: reference, asrText: hypothesis }));
    expect(wer(segments).score).toBe(0.1);
    expect(metric.aggregate(await statsOf(metric, samples))).toBe(0.1);
  });

  test("the two Chinese scripts are one, and the signature says so", () => {
    const segments = [pair("學習", "学习")];
    expect(cer(segments, { targetLang: "zh" })).toMatchObject({ score: 0, signature: "cer|norm:yes|t2s:yes|rev:1" });
    expect(cer(segments, { targetLang: "yue" })).toMatchObject({ score: 1, signature: "cer|norm:yes|t2s:no|rev:1" });
  });
});

test("the alignment names each error", () => {
  expect(
    wer([pair("The old cat sat on mats.", "the cat sad on mats today")], { alignment: true }).alignment?.segments,
  ).toEqual([
    [
      { kind: "match", reference: "the", hypothesis: "the" },
      { kind: "deletion", reference: "old" },
      { kind: "match", reference: "cat", hypothesis: "cat" },
      { kind: "substitution", reference: "sat", hypothesis: "sad" },
      { kind: "match", reference: "on", hypothesis: "on" },
      { kind: "match", reference: "mats", hypothesis: "mats" },
      { kind: "insertion", hypothesis: "today" },
    ],
  ]);
});

test("a rate that is absent or means little comes with a warning", () => {
  expect(wer([pair("...", "thanks")])).toMatchObject({ score: null, warnings: [{ code: "empty-references" }] });
  expect(wer([pair("你好", "你")], { targetLang: "zh" }).warnings).toMatchObject([{ code: "unspaced-language" }]);
  expect(cer([pair("你好", "你")], { targetLang: "zh" }).warnings).toEqual([]);
});

test("several references and unknown options are refused", () => {
  expect(() => wer([{ hypothesis: "a", references: ["a", "b"] }])).toThrow(InputError);
  expect(() => wer([pair("a", "a")], { lowercase: false } as never)).toThrow(OptionError);
});

test("a sample with no speech is skipped, and over all counts as deletions", async () => {
  const metric = werMetric();
  const sample = { id: "1", hypothesis: "go home now" };
  expect(await metric.measure([sample])).toMatchObject([{ skipped: "no-output" }]);
  expect(metric.missing!(sample)).toEqual({ edits: 3, referenceLength: 3 });
});
