import type { Cue } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { SUBTITLE_CASES } from "../../../tooling/parity/subtitle-cases.ts";
import { statsOf } from "../../../tooling/parity/text-expect.ts";
import { definitions } from "./definitions.ts";
import { subtitleCplMetric, subtitleCpsMetric, subtitleLimits, subtitleLpbMetric } from "./index.ts";
import vectors from "./vectors/fbk.json" with { type: "json" };

const cue = (seconds: number, ...lines: string[]): Cue => ({ startMs: 1000, endMs: 1000 + 1000 * seconds, lines });

const GERMAN = { targetLang: "de" };

describe(`agrees with ${vectors.source}`, () => {
  test.for(vectors.answers)("$name", ({ name, ...theirs }) => {
    const { hypothesis, language } = SUBTITLE_CASES.find((it) => it.name === name)!;
    expect(subtitleLimits(hypothesis, { targetLang: language, asShown: false })).toMatchObject(theirs);
    if (name.endsWith("mess 0")) expect(subtitleLimits(hypothesis, { targetLang: language })).toMatchObject(theirs);
  });
});

test("a half-width character counts a half in Japanese only", () => {
  const lengthIn = (targetLang: string) =>
    subtitleLimits([cue(1, "これはAIです…")], { targetLang, maxCpl: 1 }).cpl.over[0]!.amount;
  expect(["ja", "zh"].map(lengthIn)).toEqual([6.5, 8]);
});

test.for(["ko", "en", undefined])("the limits for %s are TED's, with a warning until they are set", (targetLang) => {
  const assumed = [{ code: "limit-assumed" }];
  expect(subtitleLimits([cue(1, "a")], { targetLang })).toMatchObject({
    cps: { limit: 21, warnings: assumed },
    cpl: { limit: 42, warnings: assumed },
    lpb: { limit: 2, warnings: [] },
  });
  expect(subtitleLimits([cue(1, "a")], { targetLang, maxCps: 12 }).cps).toMatchObject({
    signature: "subtitle-cps|max:12|text:shown|rev:1",
    warnings: [],
  });
});

test("markup is not counted, with a warning where the scorer's share is another", () => {
  const fileOf = (length: number) => `1\n00:00:00,000 --> 00:00:09,000\n<i>${"a".repeat(length)}</i>\n`;
  const warnings = [{ code: "scorer-differs" }];
  expect(subtitleLimits(fileOf(42), GERMAN).cpl).toMatchObject({ score: 1, warnings });
  expect(subtitleLimits(fileOf(42), { ...GERMAN, asShown: false }).cpl).toMatchObject({ score: 0, warnings });
  expect(subtitleLimits(fileOf(35), GERMAN).cpl).toMatchObject({ score: 1, warnings: [] });
});

test("empty and invisible cues and lines do not raise a share", () => {
  const long = "a".repeat(43);
  const padded = [cue(1, long, long, long, "\u200b"), cue(1), cue(1, ""), cue(1, "\u200b\u00a0")];
  expect(subtitleLimits(padded, GERMAN)).toMatchObject({ cps: { score: 0 }, cpl: { score: 0 }, lpb: { score: 0 } });
  expect(subtitleLimits("", GERMAN).cps.score).toBeNull();
});

test("bad options and bad cues are refused by name", () => {
  expect(() => subtitleLimits([], { maxCps: 0 })).toThrow(/0 for "maxCps"/);
  expect(() => subtitleCpsMetric({ maxCpl: 37 } as object)).toThrow(/no option "maxCpl"/);
  expect(() => subtitleLimits([cue(-1, "a")])).toThrow(/cue 1 .* ends before it starts/);
});

describe("the metrics", () => {
  test.for(definitions)("$id is made with its own limit", async ({ id, make, options }) => {
    const metric = await make({ targetLang: "zh", [Object.keys(options!)[0]!]: 3 });
    expect([metric.id, await metric.signature()]).toEqual([id, `${id}|max:3|text:shown|rev:1`]);
  });

  test("pool lines over samples, where one without cues weighs nothing", async () => {
    const metric = subtitleCplMetric({ targetLang: "de", maxCpl: 3 });
    const lists = [[cue(1, "a", "long"), cue(1, "b")], [], [cue(1, "c")]];
    const stats = await statsOf(
      metric,
      lists.map((hypothesisCues) => ({ hypothesisCues })),
    );
    expect(metric.aggregate(stats)).toBe(0.75);
    expect(metric.details!(stats)).toEqual({ limit: 3, within: 3, total: 4 });
    expect(metric.findings!(stats[0]!)).toEqual([{ kind: "long line", text: "long (4 characters)" }]);
  });

  test("find the blocks that are too fast, of which one with no time is", async () => {
    const metric = subtitleCpsMetric({ targetLang: "zh" });
    const hypothesisCues = [cue(0.33, "你好", "吗"), cue(0, "好"), cue(1, "好")];
    const [stats] = await statsOf(metric, [{ hypothesisCues }]);
    expect(metric.findings!(stats!).map(({ text }) => text)).toEqual([
      "你好 / 吗 (9.1 characters per second)",
      "好 (shown for no time)",
    ]);
  });

  test("take a file with no text for a missing one, in which nothing is within the limit", async () => {
    const reference = [cue(1, "a", "b")];
    const hypothesis = [cue(1)];
    const sample = { id: "1", hypothesisCues: hypothesis, referenceCues: reference };
    const metric = subtitleLpbMetric();
    expect(await metric.measure([{ ...sample, wholeSubtitles: { hypothesis, reference } }])).toMatchObject([
      { skipped: "no-output" },
    ]);
    expect(subtitleCplMetric().missing!(sample)).toMatchObject({ within: 0, total: 2 });
    expect(metric.missing!({ id: "1" })).toMatchObject({ within: 0, total: 1 });
  });
});
