import { isSkip, OptionError, type Sample } from "@openstbench/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scoreOf, speechSample, textSample } from "../../test/traces.ts";
import { textOutputOf } from "../text-output.ts";
import { LATENCY_METRICS, type LatencyId, latencyIdsFor } from "./catalogue.ts";
import { type LatencyOptions, latency, latencyMetric } from "./metric.ts";

const normal = textSample({ sourceLength: 2000, delays: [500, 2000], elapsedMs: [900, 2500] }, 2, { wallMs: 2500 });
const empty = textSample({ sourceLength: 2000, delays: [], elapsedMs: [] }, 2, { wallMs: 2000 });

async function warningsOf(options: LatencyOptions, sample: Sample) {
  const [outcome] = await latencyMetric(options).measure([sample]);
  return isSkip(outcome!) ? outcome : outcome!.warnings?.map(({ code }) => code);
}

function written(...steps: Parameters<typeof textOutputOf>[0]): Sample {
  return { id: "0", trace: { sourceType: "speech", sourceLength: 4000, ...textOutputOf(steps) } };
}

describe("edge cases", () => {
  test("an empty output is counted and moves no score", () => {
    for (const [id, alone] of Object.entries(latency([normal]))) {
      expect(scoreOf(id as LatencyId, [normal, empty])).toEqual({ ...alone, skipped: { "empty-output": 1 } });
    }
  });

  test("when every output is empty, nothing has a value", () => {
    expect(new Set(Object.values(latency([empty, empty])).map(({ score }) => score))).toEqual(new Set([null]));
  });

  test("after the source's end, more output lowers ATD and raises AP", () => {
    const late = (words: number) => textSample({ sourceLength: 3000, delays: new Array(words).fill(3000) }, 2);
    expect([scoreOf("atd", late(1)).score, scoreOf("atd", late(3)).score]).toEqual([2700, 2400]);
    expect(scoreOf("ap", late(3)).score).toBe(1.5);
  });

  test("a first word that is ready only after the source's end is the whole of AL", () => {
    const slow = textSample({ sourceLength: 1000, delays: [200, 400], elapsedMs: [1500, 1900] });
    expect([scoreOf("al-ca", slow).score, scoreOf("laal-ca", slow).score]).toEqual([1500, 1500]);
  });

  test("a system that stops early is scored on what it heard, with a warning", async () => {
    const early = textSample({ sourceLength: 4000, delays: [600, 900] });
    expect(scoreOf("al", early).score).toBe((600 + 900 - 2000) / 2);
    expect(scoreOf("end-offset", early).score).toBe(-3100);
    expect(scoreOf("atd", early).score).toBe(300);
    expect(await warningsOf({ id: "al" }, early)).toEqual(["ends-early"]);
    expect(await warningsOf({ id: "al" }, normal)).toBeUndefined();
  });

  test("output before any source pairs with time 0", () => {
    expect(scoreOf("atd", textSample({ sourceLength: 600, delays: [0, 600] })).score).toBe((0 + 300) / 2);
  });

  test.for<LatencyId>(["al", "laal", "ap", "dal", "yaal", "finish-ratio"])("a source of no length has no %s", (id) => {
    expect(scoreOf(id, textSample({ sourceLength: 0, delays: [0] })).skipped).toEqual({ "empty-source": 1 });
  });

  test("an empty reference has no AL or AP, and LAAL and YAAL take the output's length", () => {
    const sample = textSample({ sourceLength: 2000, delays: [500, 1500] }, 0);
    for (const id of ["al", "ap"] as const) expect(scoreOf(id, sample).skipped).toEqual({ "empty-reference": 1 });
    for (const id of ["laal", "yaal"] as const) expect(scoreOf(id, sample).score).toBe(500);
  });

  test("with no reference the output sets the pace, and a warning says so", async () => {
    const sample = { ...normal, references: undefined };
    expect(scoreOf("al", sample).score).toBe(750);
    expect(await warningsOf({ id: "al" }, sample)).toEqual(["no-reference-length"]);
  });

  test.for([
    { reference: "one two", words: 2, warnings: undefined },
    { reference: "one\u00a0two", words: 1, warnings: ["reference-spacing"] },
    { reference: "one\ttwo", words: 1, warnings: ["reference-spacing"] },
    { reference: "one  two", words: 3, warnings: ["reference-spacing"] },
  ])("a reference has SimulEval's length, with a warning where that is not its words' (%#)", async (expected) => {
    const sample = { ...normal, references: [expected.reference] };
    expect(scoreOf("ap", sample).score).toBeCloseTo((500 + 2000) / (2000 * expected.words), 12);
    expect(await warningsOf({ id: "ap" }, sample)).toEqual(expected.warnings);
  });

  test("a text source is measured in tokens, from an ideal pace that starts at 0, and never with computation", async () => {
    const sample = textSample({ sourceLength: 4, delays: [2, 3, 4, 4], elapsedMs: [9, 9, 9, 9] }, 4, {
      sourceType: "text",
    });
    expect(scoreOf("al", sample).score).toBe(2);
    expect(scoreOf("al-ca", sample).skipped).toEqual({ "text-source": 1 });
    expect(await warningsOf({ id: "al" }, sample)).toEqual(["text-source"]);
  });

  test("the cut-off comes at a delay that equals the source's length", () => {
    expect(scoreOf("al", textSample({ sourceLength: 1000, delays: [1000, 1000, 1000] })).score).toBe(1000);
  });

  test("the plain and the aware form of one run do not mix", () => {
    const scores = latency([textSample({ sourceLength: 2000, delays: [500], elapsedMs: [900] })]);
    expect([scores.al?.score, scores["al-ca"]?.score]).toEqual([500, 900]);
  });

  test.for([
    textSample({ sourceLength: 1000, delays: [500, 400] }),
    textSample({ sourceLength: 1000, delays: [Number.NaN] }),
    textSample({ sourceLength: 1000, delays: [500], elapsedMs: [1, 2] }),
    speechSample({ sourceLength: 1000, delays: [500] }, [-1]),
    speechSample({ sourceLength: 1000, delays: [500] }, [0]),
    speechSample({ sourceLength: 1000, delays: [500] }, [1e300]),
  ])("an impossible trace costs only its sample (%#)", (broken) => {
    expect(scoreOf("atd", [broken, normal])).toMatchObject({ scored: 1, skipped: { "bad-trace": 1 } });
  });
});

describe("units", () => {
  test("characters follow the language, are code points, and never include spaces", () => {
    const count = (text: string, targetLang: string) =>
      scoreOf("num-chunks", written({ text, delay: 1 }), { targetLang }).score;
    expect([count("今天下雨", "zh"), count("你好 ", "zh"), count("𠮷野", "ja"), count("你好 a", "de")]).toEqual([
      4, 2, 2, 2,
    ]);
  });

  test("counting Chinese in words draws a warning", async () => {
    const sample = written({ text: "今天下雨明天也下雨", delay: 4000 });
    expect(await warningsOf({ id: "atd" }, sample)).toEqual(["unspaced-text"]);
  });

  test("a repeated word has its own time", () => {
    const sample = written({ text: "no", delay: 1000 }, { text: " no", delay: 3000 });
    expect([scoreOf("start-offset", sample).score, scoreOf("end-offset", sample).score]).toEqual([1000, -1000]);
  });

  test("rewritten words take the later time, and count as erasure", () => {
    const sample = written({ text: "the cat", delay: 1000 }, { deleted: " cat", text: " cats sleep", delay: 2000 });
    expect(scoreOf("ap", sample).score).toBe((1000 + 2000 + 2000) / (4000 * 3));
    expect(scoreOf("erasure", sample).score).toBe(1 / 3);
  });

  test("a word that grows or shrinks takes that step's time, and its characters keep theirs", () => {
    for (const change of [{ text: "s" }, { deleted: "t", text: "" }, { deleted: "t", text: " on" }]) {
      const sample = written({ text: "cat", delay: 1000 }, { ...change, delay: 2000 });
      expect(scoreOf("start-offset", sample).score).toBe(2000);
      expect(scoreOf("start-offset", sample, { unit: "char" }).score).toBe(1000);
    }
  });
});

describe("the contract", () => {
  test("each option shows in the signatures of the metrics that it moves, and in no other", async () => {
    const options = {
      targetLang: "zho",
      repairElapsed: true,
      atdRule: "openstbench-1.2.4",
      mweralign: "1.0.1",
    } as const;
    const ids = ["al", "atd-ca", "stream-laal-ca", "long-dal", "rtf"] as const;
    expect(await Promise.all(ids.map((id) => latencyMetric({ id, ...options }).signature()))).toEqual([
      "al|unit:char|length:reference|rev:1",
      "atd-ca|unit:char|rule:openstbench-1.2.4|segment:20|rev:1",
      "stream-laal-ca|unit:char|cut:min-wer-1.0.1|length:reference|repair:yes|rev:1",
      "long-dal|unit:char|cut:soft|lang:zh|rev:1",
      "rtf|rev:1",
    ]);
  });

  test.for([{ id: "nope" }, { id: "al", unit: "spm" }, { id: "atd", segmentMs: 0 }, { id: "al", repair: true }])(
    "refuses %o",
    (options) => {
      expect(() => latencyMetric(options as LatencyOptions)).toThrow(OptionError);
    },
  );

  test("an aware score names its clock, and a degenerate policy is flagged", async () => {
    const aware = latencyMetric({ id: "al-ca" });
    expect(aware.details!([{ terms: [1, 1], clock: "wall" }])).toEqual({ clock: "wall" });
    const degeneracy = latencyMetric({ id: "degeneracy" });
    const outcomes = await degeneracy.measure([textSample({ sourceLength: 4000, delays: [400, 4000, 4000, 4000] })]);
    const stats = outcomes.flatMap((outcome) => (isSkip(outcome) ? [] : [outcome.stats]));
    expect(degeneracy.details!(stats)).toEqual({
      simultaneousWords: 25,
      expectedSimultaneousWords: 90,
      testValue: 65,
      likelyDegenerate: true,
    });
    expect(degeneracy.warnings!(stats)).toMatchObject([{ code: "degenerate-policy" }]);
  });

  test("a degeneracy below zero is no better than one above", () => {
    // Both words are early, but YAAL, (3600 + 1600) / 2, leaves room for 35 % of them.
    expect(scoreOf("degeneracy", textSample({ sourceLength: 4000, delays: [3600, 3600] })).score).toBeCloseTo(65, 9);
  });

  test("what the log decides is in the signature: its clock, its unit, a source of text", () => {
    const byChar = {
      ...normal,
      trace: { ...normal.trace!, output: { ...normal.trace!.output, loggedUnit: "char" as const } },
    };
    const ofText = textSample({ sourceLength: 2, delays: [1, 2] }, 2, { sourceType: "text" });
    const scores = [
      scoreOf("al", normal),
      scoreOf("al-ca", byChar),
      scoreOf("al", byChar, { unit: "char" }),
      scoreOf("al", ofText),
    ];
    expect(scores.map(({ signature }) => signature.split(" + ")[1])).toEqual([
      undefined,
      "clock:cumulative|timed:char",
      undefined,
      "source:text",
    ]);
  });

  test("only the ids that fit the samples are offered", () => {
    const speech = { ...speechSample({ sourceLength: 1000, delays: [500] }, [300]), targetAudio: "0.wav" };
    const headline = ["start-offset", "end-offset", "atd", "custom-atd", "discontinuity-sum", "discontinuity-num"];
    expect(latencyIdsFor([speech], { headline: true })).toEqual(headline);
    expect(latencyIdsFor([speech])).toContain("atd-speech-align");
    expect(latencyIdsFor([normal])).toEqual(expect.arrayContaining(["yaal-ca", "rtf"]));
    expect(latencyIdsFor([normal])).not.toContain("long-yaal");
    expect(latencyIdsFor([{ id: "0" }])).toEqual([]);
  });

  test("every metric is finite or null on any trace, and LAAL is never below AL", () => {
    const delays = fc.array(fc.nat(5000), { maxLength: 12 }).map((times) => times.sort((a, b) => a - b));
    const ids = LATENCY_METRICS.map(({ id }) => id);
    fc.assert(
      fc.property(delays, fc.nat(5000), fc.nat(12), (delays, sourceLength, referenceWords) => {
        const times = { sourceLength, delays, elapsedMs: delays.map((delay, i) => delay + 10 * i) };
        const text = latency([textSample(times, referenceWords)], { ids });
        const wordTimes = delays.map((endMs) => ({ word: "a", startMs: 0, endMs }));
        const speech = latency([{ ...speechSample(times, delays), wordTimes }], { ids });
        for (const { score } of [text, speech].flatMap(Object.values)) expect(Number.isFinite(score ?? 0)).toBe(true);
        if (text.al!.score !== null) expect(text.laal!.score).toBeGreaterThanOrEqual(text.al!.score);
      }),
    );
  });
});
