import type { Cue, SubtitlePair } from "@openstbench/core";
import { parseSubtitles } from "@openstbench/subtitles";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { SUBTITLE_CASES } from "../../../tooling/parity/subtitle-cases.ts";
import { statsOf } from "../../../tooling/parity/text-expect.ts";
import { definitions } from "./definitions.ts";
import { suberMetric } from "./index.ts";
import vectors from "./vectors/subtitle-edit-rate.json" with { type: "json" };

const cue = (startMs: number, ...lines: string[]): Cue => ({ startMs, endMs: startMs + 1000, lines });

/** Sample `i` has the cues at place `i` of both files. */
const samplesOf = (whole: SubtitlePair) =>
  whole.reference.map((own, i) => ({
    id: String(i),
    hypothesisCues: whole.hypothesis.slice(i, i + 1),
    referenceCues: [own],
    wholeSubtitles: whole,
  }));

test("however the cues are divided, the samples add up to the tool's answer", async () => {
  const name = "9 sentences of de, pauses 0.6, mess 0.4";
  const { score, ...details } = vectors.answers.find((it) => it.name === name)!.cased;
  const files = SUBTITLE_CASES.find((it) => it.name === name)!;
  const whole = { hypothesis: parseSubtitles(files.hypothesis), reference: parseSubtitles(files.reference) };
  const { length } = whole.hypothesis;
  const metric = suberMetric({ cased: true });
  const homes = fc.array(fc.nat(whole.reference.length - 1), { minLength: length, maxLength: length });
  const property = fc.asyncProperty(homes, async (home) => {
    const samples = samplesOf(whole).map((sample, i) => ({
      ...sample,
      hypothesisCues: whole.hypothesis.filter((_, at) => home[at] === i),
    }));
    const stats = await statsOf(metric, samples);
    expect(metric.aggregate(stats)).toBe(score);
    expect(metric.details!(stats)).toMatchObject(details);
  });
  await fc.assert(property, { numRuns: 10 });
});

test("each edit is in the sample of its cue", async () => {
  const reference = ["a b c", "d e f", "g h i", "j k l"].map((line, i) => cue(1000 * i, line));
  const hypothesis = ["a b x c", "e f d", "g i", "j y l"].map((line, i) => cue(1000 * i + 100, line));
  const metric = suberMetric();
  const stats = await statsOf(metric, samplesOf({ hypothesis, reference }));
  expect(stats.map((own) => metric.details!([own]))).toMatchObject([
    { edits: 1, insertions: { words: 1 } },
    { edits: 1, shifts: 1 },
    { edits: 1, deletions: { words: 1 } },
    { edits: 1, substitutions: { words: 1 } },
  ]);
});

test("a sample without wholeSubtitles is a pair by itself, and one with copies of its cues is skipped", async () => {
  const [sample] = samplesOf({ hypothesis: [cue(0, "a")], reference: [cue(0, "a b c")] });
  const metric = suberMetric();
  expect(metric.aggregate(await statsOf(metric, [{ ...sample, wholeSubtitles: undefined }]))).toBe(50);
  expect(await metric.measure([{ ...sample!, hypothesisCues: [cue(0, "a")] }, sample!])).toMatchObject([
    { skipped: "cue-not-found" },
    { stats: {} },
  ]);
});

test("a missing file has all its tokens deleted", () => {
  const metric = suberMetric();
  const stats = metric.missing!({ id: "1", referenceCues: [cue(0, "a b", "c")] });
  expect(metric.details!([stats])).toMatchObject({ edits: 5, referenceLength: 5, deletions: { words: 3, breaks: 2 } });
});

test("a file over the limit costs only its own samples, and is the test set's fault if it is the reference", async () => {
  const [long, short] = [[cue(0, "a".repeat(2_000_001))], [cue(0, "a")]];
  const pairs = [
    { hypothesis: long, reference: short },
    { hypothesis: short, reference: long },
    { hypothesis: short, reference: short },
  ];
  expect(await suberMetric().measure(pairs.flatMap(samplesOf))).toMatchObject([
    { skipped: "too-long" },
    { skipped: "source-too-long" },
    { stats: {} },
  ]);
});

test("the definition takes the language's dictionary, which loads late and sees each recording once", async () => {
  const tokenize = vi.fn((text: string) => [...text]);
  const names = { name: "ja-mecab", signature: "letters" };
  const load = vi.fn(async () => ({ ...names, tokenize }));
  const tokenizerNamed = async (name: unknown) => (name === "ja-mecab" ? { ...names, load } : undefined);
  const metric = await definitions[1]!.make({ targetLang: "ja" }, { tokenizerNamed });
  expect(await metric.signature()).toBe("suber-cased|tok:letters|text:written|rev:1");
  expect(load).not.toHaveBeenCalled();
  const cues = [cue(0, "はい"), cue(1000, "いいえ")];
  for (const sample of samplesOf({ hypothesis: cues, reference: cues })) await metric.measure([sample]);
  expect(tokenize.mock.calls).toEqual([["はい"], ["いいえ"]]);
});
