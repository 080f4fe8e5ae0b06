import { InputError, OptionError } from "@openstbench/core";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { expectSacrebleu, statsOf } from "../../../tooling/parity/text-expect.ts";
import { type BleuOptions, bleu, bleuMetric } from "./index.ts";
import vectors from "./vectors/sacrebleu.json" with { type: "json" };

const pair = (hypothesis: string, ...references: string[]) => ({ hypothesis, references });

const byCharacter = { name: "mine", signature: "mine-1", tokenize: (text: string) => [...text] };

describe(`agrees with ${vectors.source}`, () => {
  test.for(vectors.cases)("$signature", async (theirs) => {
    const options = theirs.options as BleuOptions;
    const ours = bleu(vectors.segments, options);
    expectSacrebleu(ours, theirs, vectors.segments);

    const metric = bleuMetric(options);
    const stats = await statsOf(metric, vectors.segments);
    expect(metric.aggregate(stats)).toBe(ours.score);
    expect(stats.map((segment) => metric.scoreSample!(segment))).toEqual(ours.segmentScores);
    expect(ours).toMatchObject(metric.details!(stats) as object);
    expect(await metric.signature()).toBe(ours.signature.replace("|nrefs:var", ""));
  });
});

describe("faults reported against other tools", () => {
  test("references belong to their segment, and no segment is cut off", () => {
    const { score, hypothesisLength } = bleu([pair("a b c d", "a b c d"), pair("x y z w", "e f g h")]);
    expect(hypothesisLength).toBe(8);
    expect(score).toBeCloseTo(50, 10);
  });

  test("a corpus with no 4-gram scores 0, with a warning", () => {
    const { score, warnings, segmentScores } = bleu([pair("Red Square", "Red Square")]);
    expect(score).toBe(0);
    expect(warnings).toMatchObject([{ code: "too-short-for-bleu" }]);
    expect(segmentScores[0]).toBeCloseTo(100, 10);
  });

  test.for(["floor", "add-k"] as const)("%s smoothing by 0 leaves an order with no match at 0", (smoothMethod) => {
    // The numbers are sacreBLEU 2.6.0's.
    const options = { smoothMethod, smoothValue: 0 };
    expect(bleu([pair("a b c d", "a b x d")], options)).toMatchObject({ score: 0, precisions: [75, 100 / 3, 0, 0] });
    expect(bleu([pair("a b c d", "w x y z")], options).score).toBe(0);
    const short = bleu([pair("Red Square", "Red Square")], options);
    expect(short).toMatchObject({ score: 0, warnings: [{ code: "too-short-for-bleu" }] });
    expect(short.segmentScores[0]).toBeCloseTo(100, 10);
  });

  test.for(["exp", "floor", "add-k", "none"] as const)("%s smoothing gives exactly 0 where nothing matches", (method) =>
    expect(bleu([pair("a b c d", "w x y z")], { smoothMethod: method }).score).toBe(0),
  );

  test("an empty reference is taken, and lines stay paired", () => {
    const result = bleu([pair("hello there", "hello there"), pair("um", ""), pair("good day", "good day")]);
    expect(result).toMatchObject({ matches: [4, 2, 0, 0], hypothesisLength: 5, referenceLength: 4 });
  });

  test("the language picks the tokenizer, and the signature names it", () => {
    expect(bleu([pair("你好", "你好")], { targetLang: "Chinese" }).signature).toContain("|tok:zh|");
    expect(bleu([pair("กิน", "กิน")], { targetLang: "tha" }).signature).toContain("|tok:char|");
  });

  test.for(["ja", "ko"])("%s without its tokenizer is an error with the install command", (targetLang) => {
    const install = `npm install @openstbench/tokenizer-${targetLang}`;
    expect(() => bleu([pair("ありがとうね", "ありがとう")], { targetLang })).toThrow(install);
    expect(() => bleuMetric({ targetLang })).toThrow(install);
  });

  test("the order of segments does not move the score", () => {
    const { score } = bleu(vectors.segments);
    const shuffled = fc.shuffledSubarray(vectors.segments, { minLength: vectors.segments.length });
    fc.assert(
      fc.property(shuffled, (segments) => bleu(segments).score === score),
      { numRuns: 10 },
    );
  });

  test("Chinese with no language stated brings a warning", () => {
    const segments = [pair("今天天气很好。", "今天天气很好。")];
    expect(bleu(segments).warnings.map(({ code }) => code)).toContain("script-mismatch");
    expect(bleu(segments, { targetLang: "zh" }).warnings).toEqual([]);
  });

  test.for(["He said ありがとうございます", "๑๒๓", "・・・"])("%s needs no other tokenizer", (text) => {
    expect(bleu([pair(text, text)]).warnings.map(({ code }) => code)).not.toContain("script-mismatch");
  });
});

describe("refuses", () => {
  test.for<[string, unknown, string]>([
    ["no segments", [], "no list of segments"],
    ["a string", "a b", "no list of segments"],
    ["parallel lists", ["a b"], "segment 1 has no hypothesis"],
    ["no reference", [pair("a", "a"), pair("a")], "segment 2 has no reference"],
    ["streams of references", [{ hypothesis: "a", references: [["a"]] }], "not a string"],
    ["two spellings at once", [{ hypothesis: "a", reference: "a", references: ["b"] }], "has both"],
  ])("%s", ([, segments, message]) => {
    expect(() => bleu(segments as never)).toThrow(InputError);
    expect(() => bleu(segments as never)).toThrow(message);
  });

  test.for<[unknown, string]>([
    [{ tokenize: "zh" }, 'no option "tokenize"'],
    [{ tokenizer: "spm" }, "one of 13a, zh"],
    [{ tokenizer: Promise.resolve(byCharacter) }, "awaited"],
    [{ tokenizer: { name: "x", signature: "x", load: async () => byCharacter } }, "not loaded"],
    [{ tokenizer: { ...byCharacter, tokenize: (text: string) => text } }, "a list of strings"],
    [{ lowercase: "false" }, "true or false"],
    [{ smoothValue: 0.5 }, "no effect"],
    [{ smoothMethod: "floor", smoothValue: -0.1 }, "0 or more"],
    [{ maxNgramOrder: 0 }, "whole number"],
    [[["a reference"]], 'no option "0"'],
    ["de", "for its options"],
  ])("the options %j", ([options, message]) => {
    expect(() => bleu([pair("a", "a")], options as never)).toThrow(OptionError);
    expect(() => bleu([pair("a", "a")], options as never)).toThrow(message);
  });
});

test("settings that differ have different signatures", () => {
  const signature = (options: BleuOptions) => bleu([pair("a", "a")], options).signature;
  expect(signature({ smoothMethod: "floor", smoothValue: 0.001 })).toContain("smooth:floor[0.001]");
  expect(signature({ maxNgramOrder: 2 })).toContain("|order:2|");
});

describe("as a metric", () => {
  test("a lazy tokenizer is named at once, loaded once, and given each reference once", async () => {
    const tokenize = vi.fn(byCharacter.tokenize);
    const load = vi.fn(async () => ({ ...byCharacter, tokenize }));
    const metric = bleuMetric({ targetLang: "ja", tokenizer: { name: "mine", signature: "mine-1", load } });
    expect(await metric.signature()).toContain("|tok:mine-1|");
    expect(load).not.toHaveBeenCalled();

    const stats = await statsOf(metric, [pair("ありがとうね", "ありがとう")]);
    await statsOf(metric, [pair("どうも", "ありがとう")]);
    expect(metric.details!(stats)).toMatchObject({ matches: [5, 4, 3, 2], totals: [6, 5, 4, 3] });
    expect(load).toHaveBeenCalledTimes(1);
    expect(tokenize).toHaveBeenCalledTimes(3);
  });

  test("a sample with no output is skipped, and counts as empty over all", async () => {
    const metric = bleuMetric();
    const sample = { id: "1", references: ["a b c", "a b"] };
    expect(await metric.measure([sample])).toMatchObject([{ skipped: "no-output" }]);
    expect(metric.details!([metric.missing!(sample)])).toMatchObject({ hypothesisLength: 0, referenceLength: 2 });
    expect(metric.aggregate([])).toBeNull();
  });
});
