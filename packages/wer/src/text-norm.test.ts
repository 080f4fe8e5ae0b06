import { OptionError } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { statsOf } from "../../../tooling/parity/text-expect.ts";
import { cer, cerMetric, wer, werMetric } from "./index.ts";

const pair = (reference: string, hypothesis: string) => [{ reference, hypothesis }];

const codesOf = (warnings: readonly { code: string }[]) => warnings.map(({ code }) => code);

test.for([
  ["openstbench", 3 / 5, "wer|norm:yes|t2s:no|rev:1"],
  ["spoken", 1 / 5, "wer|norm:spoken-1-en|rev:1"],
  ["whisper", 0, "wer|norm:whisper-english|rev:1"],
  ["none", 6 / 5, "wer|norm:no|t2s:no|rev:1"],
] as const)("the rule %s acts, and is in the signature", async ([textNorm, score, signature]) => {
  const [written, heard] = ["Dr. Lee, Has forty lamps.", "doctor lee um has 40 lamps"];
  const options = { textNorm, targetLang: "eng" };
  const result = wer(pair(written, heard), options);
  expect(result).toMatchObject({ score, signature });
  const metric = werMetric(options);
  expect(metric.aggregate(await statsOf(metric, [{ hypothesis: written, asrText: heard }]))).toBe(result.score);
  expect(await metric.signature()).toBe(signature);
});

test("under spoken 1.5 is one wrong word for 15, and a space is a character only between digits", () => {
  const options = { textNorm: "spoken", targetLang: "en" } as const;
  expect(wer(pair("The dose is 15 grams.", "The dose is 1.5 grams."), options).score).toBe(0.2);
  expect(cer(pair("15", "1 5"), options).edits).toBe(1);
  expect(cer(pair("學習 5 年。", "学 习5年"), { ...options, targetLang: "zh" })).toMatchObject({
    edits: 0,
    referenceLength: 4,
  });
});

test("under spoken a mark between Chinese numerals is a character", () => {
  const options = { textNorm: "spoken", targetLang: "zh" } as const;
  expect(cer([...pair("一.五", "一五"), ...pair("二十，三个人", "二十三个人")], options).edits).toBe(2);
});

test.for([
  ["es-ES", 0, "es"],
  ["spa_Latn", 0, "es"],
  ["es-MX", 1, "es-mx"],
  ["spa_Latn_MX", 1, "es-mx"],
] as const)("the signature of spoken has the region where it moves the number: %s", ([targetLang, score, name]) => {
  const signature = `wer|norm:spoken-1-${name}|rev:1`;
  expect(wer(pair("1.250", "1250"), { textNorm: "spoken", targetLang })).toMatchObject({ score, signature });
});

test("whisper says that it loses vowel signs, where it does", async () => {
  const options = { textNorm: "whisper", targetLang: "hi" } as const;
  expect(cer(pair("काम", "कीमा"), options)).toMatchObject({
    score: 0,
    referenceLength: 2,
    warnings: [{ code: "marks-lost" }],
  });
  expect(await werMetric(options).measure([{ id: "1", hypothesis: "काम", asrText: "कम" }])).toMatchObject([
    { warnings: [{ code: "marks-lost" }] },
  ]);
  expect(wer(pair("Gru\u0308ße", "grüße"), { ...options, targetLang: "de" })).toMatchObject({ score: 0, warnings: [] });
});

test.for(["spoken", "whisper"] as const)("%s asks for the language", (textNorm) => {
  expect(wer(pair("two", "2"), { textNorm })).toMatchObject({ score: 1, warnings: [{ code: "text-norm-language" }] });
});

test("an unknown rule is refused, and so is one that `normalize` contradicts", () => {
  expect(() => werMetric({ textNorm: "Spoken" as never })).toThrow("openstbench or spoken or whisper or none");
  expect(() => werMetric({ textNorm: "spoken", normalize: false })).toThrow(OptionError);
  expect(() => werMetric({ textNorm: "none", normalize: true })).toThrow(OptionError);
  expect(wer(pair("A", "a"), { textNorm: "none", normalize: false }).score).toBe(1);
});

describe("the warning about spelling", () => {
  async function warningsOf(targetLang: string, written: string, heard: string) {
    const ofMetrics = [werMetric, cerMetric].map(async (make) => {
      const metric = make({ targetLang });
      return metric.warnings!(await statsOf(metric, [{ hypothesis: written, asrText: heard }]));
    });
    const ofFunctions = [wer, cer].map((rate) => rate(pair(written, heard), { targetLang }).warnings);
    return [...(await Promise.all(ofMetrics)), ...ofFunctions].map((all) => codesOf(all).includes("spelling-errors"));
  }

  test.for([
    ["en", "Dr. Lee paid $10.", "Doctor Lee paid ten dollars."],
    ["hy", "մայրը եւ հայրը", "Մայրը և հայրը։"],
    ["th", "ฉันดื่มน้ำ", "ฉัน\u200bดื่ม\u200bน้ำ"],
    ["hi", "ल\u095cका", "लड\u093cका"],
    ["tr", "ılık su", "Ilık su."],
    ["ar", "ذهب الولد", "ذَهَبَ الوَلَدُ"],
  ] as const)("comes in %s", async ([language, written, heard]) => {
    expect(await warningsOf(language, written, heard)).toEqual([true, true, true, true]);
  });

  test.for([
    ["misheard words", "The cat sat.", "the hat sad"],
    ["a wrong number", "one hundred twenty three", "four thousand and six"],
    ["little spelling among many errors", "The grey cat sat on a mat.", "gray dogs ran under those old trees"],
  ] as const)("does not come for %s", async ([, written, heard]) => {
    expect(await warningsOf("en", written, heard)).toEqual([false, false, false, false]);
  });

  test("names the option, once, for a corpus of any size, and only under the default rule", () => {
    const corpus = Array.from({ length: 1000 }, () => pair("6 cats", "six cats")).flat();
    expect(wer(corpus, { targetLang: "en" })).toMatchObject({
      score: 0.5,
      warnings: [{ message: expect.stringContaining('textNorm: "spoken"') }],
    });
    expect(wer(corpus, { targetLang: "en", textNorm: "none" }).warnings).toEqual([]);
  });

  test("statistics that were stored without the count give none", () => {
    expect(werMetric().warnings!([{ edits: 2, referenceLength: 2 }])).toEqual([]);
  });
});
