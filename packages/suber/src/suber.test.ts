import { type Cue, InputError, OptionError } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { optionsFor, SUBTITLE_CASES } from "../../../tooling/parity/subtitle-cases.ts";
import { type SuberOptions, suber } from "./index.ts";
import vectors from "./vectors/subtitle-edit-rate.json" with { type: "json" };

const cue = (startSeconds: number, endSeconds: number, ...lines: string[]): Cue => ({
  startMs: 1000 * startSeconds,
  endMs: 1000 * endSeconds,
  lines,
});

const numbered = (length: number) => Array.from({ length }, (_, i) => `w${i}`);

const caseNamed = (name: string) => SUBTITLE_CASES.find((it) => it.name === name)!;

const codesOf = (...args: Parameters<typeof suber>) => suber(...args).warnings.map(({ code }) => code);

describe(`agrees with ${vectors.source}`, () => {
  test.for(vectors.answers)("$name", async ({ name, plain, cased }) => {
    const files = caseNamed(name);
    const options = await optionsFor(files.language);
    expect(suber(files, options)).toMatchObject(plain);
    expect(suber(files, { ...options, cased: true })).toMatchObject(cased);
  });
});

describe("where the tool fails", () => {
  test("cues out of order are put in order", () => {
    const reference = [cue(0, 2, "one"), cue(2, 4, "two"), cue(4, 6, "three")];
    const hypothesis = [cue(3, 6, "three"), cue(0, 1, "one"), cue(1, 3, "two")];
    expect(suber({ hypothesis, reference }).edits).toBe(0);
  });

  test("a cue of no length matches what is shown at that instant", () => {
    const hypothesis = [cue(2, 2, "blink")];
    const scoreAgainst = (reference: Cue) => suber({ hypothesis, reference: [reference] }).score;
    expect([cue(2, 2, "blink"), cue(2, 3, "blink"), cue(1, 2, "blink")].map(scoreAgainst)).toEqual([0, 0, 200]);
  });

  test("an entity that is a whole word is resolved, as one inside a word is", () => {
    const files = { hypothesis: [cue(0, 1, "salt &amp; pepper")], reference: [cue(0, 1, "salt & pepper")] };
    expect(suber(files, { cased: true }).edits).toBe(0);
  });

  test("a band too steep to get through is widened", () => {
    // 600 reference tokens for 3. None of those in the band overlaps the hypothesis, so every token is an edit.
    const reference = [cue(0, 2, "a"), cue(1.5, 3, numbered(597).join(" "))];
    expect(suber({ hypothesis: [cue(0, 1, "a b")], reference })).toMatchObject({ referenceLength: 600, edits: 603 });
  });
});

describe("markup", () => {
  const fileOf = (text: string) => `1\n00:00:01,000 --> 00:00:03,000\n${text}\n`;
  const against = (text: string) => ({ hypothesis: fileOf(text), reference: fileOf("good night") });

  test("that the tool scores brings a warning, and asShown leaves it out", () => {
    const files = against('{\\an8}<font color="red">good night</font>');
    expect(suber(files)).toMatchObject({ edits: 3, warnings: [{ code: "markup-scored" }] });
    expect(suber(files, { asShown: true })).toMatchObject({ edits: 0, warnings: [] });
    expect(suber(files, { asShown: true }).signature).not.toBe(suber(files).signature);
  });

  test("that it removes brings none, and nor does WebVTT's", () => {
    expect(suber(against("<i>good night</i>"))).toMatchObject({ edits: 0, warnings: [] });
    const hypothesis = "WEBVTT\n\n00:01.000 --> 00:03.000\n<v Anna>good <c.loud>night</c>\n";
    expect(suber({ ...against(""), hypothesis })).toMatchObject({ edits: 0, warnings: [] });
  });
});

test("a search that met one of its limits brings a warning", () => {
  expect(codesOf(caseNamed("more shifts than are tried"))).toEqual(["search-limited"]);
  expect(codesOf(caseNamed("101 words off the diagonal"))).toEqual(["search-limited"]);
  expect(codesOf(caseNamed("many shifts"))).toEqual([]);
  const all = numbered(400).map((word, i) => cue(i, i + 1, word));
  const [early, late] = [all.slice(0, 200), all.slice(200)];
  // An empty cue bridges the gaps.
  for (const half of [early, late]) {
    expect(codesOf({ hypothesis: half, reference: [cue(0, 400), ...all] })).toEqual(["search-limited"]);
  }
});

test("a script without spaces brings a warning, unless its language divides it", () => {
  const cues = [cue(0, 2, "我们明天去港口")];
  const files = { hypothesis: cues, reference: cues };
  expect(codesOf(files)).toEqual(["unspaced-language"]);
  expect(suber(files, { targetLang: "zh-Hant" })).toMatchObject({ referenceLength: 8, warnings: [] });
});

test("Japanese without its dictionary is refused with the way to get it", () => {
  expect(() => suber({ hypothesis: [], reference: [] }, { targetLang: "ja" })).toThrow(/npm install .*tokenizer-ja/);
});

test("bad options and bad cues are refused by name", () => {
  const reference = [cue(0, 1, "a")];
  const withOptions = (options: object) => () => suber({ hypothesis: [], reference }, options as SuberOptions);
  expect(withOptions({ language: "de" })).toThrow(/no option "language"/);
  expect(withOptions({ tokenizer: { signature: "late", load: () => {} } })).toThrow(OptionError);
  const withHypothesis = (hypothesis: unknown) => () => suber({ hypothesis: hypothesis as Cue[], reference });
  expect(withHypothesis(undefined)).toThrow(/the hypothesis is no list of cues/);
  expect(withHypothesis("system.srt")).toThrow(/found no SubRip or WebVTT cue/);
  expect(withHypothesis([cue(0, 1, "a"), cue(2, 1, "a")])).toThrow(/cue 2 of the hypothesis ends before/);
  expect(withHypothesis([{ start: 0, end: 1, lines: [] }])).toThrow(/no startMs/);
  expect(withHypothesis([cue(0, 1, "a\nb")])).toThrow(/a string for each/);
});

describe("a long recording", () => {
  test("of two hours with no gap in common is scored, shifts included", () => {
    const words = numbered(24_000);
    const filmOf = (text: readonly string[], lateSeconds: number) =>
      Array.from({ length: 2400 }, (_, i) =>
        cue(3 * i + lateSeconds, 3 * i + 3 + lateSeconds, text.slice(10 * i, 10 * i + 10).join(" ")),
      );
    const moved = words.toSpliced(15_001, 2).toSpliced(15_006, 0, ...words.slice(15_001, 15_003));
    const files = { hypothesis: filmOf(moved.with(9, "other"), 0.5), reference: filmOf(words, 0) };
    expect(suber(files)).toMatchObject({ edits: 2, shifts: 1, referenceLength: 26_400, warnings: [] });
  });

  test("is refused beyond the limit for a stretch, or for a file", () => {
    const against = (line: string) => () => suber({ hypothesis: [cue(0, 1, line)], reference: [cue(0, 1, "a")] });
    expect(against("a ".repeat(100_000))).toThrow(/100001 tokens .* at most 100000/);
    expect(against("a".repeat(2_000_001))).toThrow(InputError);
  });
});
