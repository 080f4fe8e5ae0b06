// Expected values are worked out from the published definitions, which SimulEval's scorers confirm in `pnpm parity`.
import { describe, expect, test } from "vitest";
import { scoreOf, speechSample, textSample } from "../../test/traces.ts";
import type { LatencyId } from "./catalogue.ts";

const LEGACY = { atdRule: "openstbench-1.2.4" } as const;

describe("speech to text", () => {
  const times = {
    sourceLength: 3000,
    delays: [1000, 1000, 2000, 3000, 3000],
    elapsedMs: [1100, 1100, 2250, 3400, 3400],
  };
  const sample = textSample(times, 4);

  test.for<[LatencyId, number, number]>([
    ["al", 625, 837.5],
    ["laal", 850, 1062.5],
    ["yaal", 2200 / 3, 2650 / 3],
    ["ap", 10 / 12, 0.9375],
    ["dal", 1080, 1300],
    ["atd", 1180, 1310],
    ["custom-atd", 1180, 1310],
    ["start-offset", 1000, 1100],
    ["end-offset", 0, 400],
    ["finish-ratio", 1, 3400 / 3000],
  ])("%s is %d, and %d with computation", ([id, plain, aware]) => {
    expect(scoreOf(id, sample).score).toBeCloseTo(plain, 9);
    expect(scoreOf(`${id}-ca` as LatencyId, sample).score).toBeCloseTo(aware, 9);
  });

  test("chunks are words", () => expect(scoreOf("num-chunks", sample).score).toBe(5));

  test.for([
    [1000, 1180, 1430],
    [500, 1220, 1470],
    [20, 1940, 2190],
  ])("the ATD of OpenSTBench 1.2.4 with pieces of %d ms is %d", ([segmentMs, plain, aware]) => {
    expect(scoreOf("atd", sample, { ...LEGACY, segmentMs }).score).toBe(plain);
    expect(scoreOf("atd-ca", sample, { ...LEGACY, segmentMs }).score).toBe(aware);
  });

  test("without the reference's length, AL is LAAL and AP divides by the output's", () => {
    expect(scoreOf("al", sample, { useReferenceLength: false }).score).toBe(850);
    expect(scoreOf("ap", sample, { useReferenceLength: false }).score).toBeCloseTo(10 / 15, 12);
  });

  test("the repair charges each word the computation since the one before, and leaves ATD alone", () => {
    // 1100, 1100, 2150, 3150, 3150
    expect(scoreOf("al-ca", sample, { repairElapsed: true }).score).toBe((1100 + 350 + 650 + 900) / 4);
    expect(scoreOf("atd-ca", sample, { repairElapsed: true }).score).toBe(1310);
  });

  test("the degeneracy test sets the share of early words that YAAL implies against the true one", () => {
    expect(scoreOf("degeneracy", sample).score).toBeCloseTo((100 * (3000 - 2200 / 3)) / 3000 - 60, 9);
  });
});

describe("speech to speech", () => {
  const times = { sourceLength: 2000, delays: [1000, 2000, 2000], elapsedMs: [1100, 2300, 2400] };
  const sample = speechSample(times, [600, 400, 500]);

  test.for<[LatencyId, number]>([
    ["start-offset", 1000],
    ["end-offset", 900],
    ["end-offset-ca", 2300 + 400 + 500 - 2000],
    ["finish-ratio", 1.45],
    ["num-chunks", 3],
    ["discontinuity-num", 1],
    ["discontinuity-sum", 400],
    ["discontinuity-ave", 400],
    ["atd", 1320],
    ["atd-ca", 1470],
    ["custom-atd", 780],
    ["custom-atd-ca", 930],
  ])("%s is %d", ([id, expected]) => expect(scoreOf(id, sample).score).toBeCloseTo(expected, 9));

  test("SimulEval plays from the delays in its computation-aware forms too", () => {
    expect(scoreOf("end-offset-ca", sample, { keepSilence: true }).score).toBe(900);
  });

  test("other rules of ATD", () => {
    expect(scoreOf("atd", sample, { atdRule: "simuleval-log" }).score).toBeCloseTo(1066.667, 3);
    expect(scoreOf("atd", sample, LEGACY).score).toBe(2130);
    expect(scoreOf("custom-atd", sample, LEGACY).score).toBeCloseTo(1596.667, 3);
  });

  const wordsEndingAt = (...ends: number[]) => ends.map((endMs) => ({ word: "ab", startMs: endMs - 200, endMs }));

  test.for([
    { audio: "adjoining pieces", spoken: { ...sample, wordTimes: wordsEndingAt(500, 900, 1400) } },
    {
      audio: "silence",
      spoken: { ...speechSample(times, [600, 400, 500], true), wordTimes: wordsEndingAt(500, 1300, 1800) },
    },
  ])("words are timed in a clip with $audio", ({ spoken }) => {
    expect(scoreOf("start-offset-speech-align", spoken).score).toBe(1500);
    expect(scoreOf("start-offset-speech-align-ca", spoken).score).toBe(1600);
    expect(scoreOf("start-offset-speech-align", spoken, { wordPoint: "start" }).score).toBe(1300);
    expect(scoreOf("start-offset-speech-align", spoken, { unit: "char" }).score).toBe(1400);
    expect(scoreOf("atd-speech-align", spoken).score).toBeCloseTo(1466.667, 3);
    expect(scoreOf("custom-atd-speech-align", spoken).score).toBeCloseTo(1466.667, 3);
    // A listener hears them at 1500, 2300 and 2800.
    expect(scoreOf("end-offset-speech-align", spoken).score).toBe(800);
    expect(scoreOf("al-speech-align", { ...spoken, references: ["a b c d"] }).score).toBe((1500 + 1800) / 2);
  });

  test("a clip with no words has no SpeechAlign value, rather than the unaligned one", () => {
    expect(scoreOf("atd-speech-align", { ...sample, wordTimes: [] })).toMatchObject({
      score: null,
      skipped: { "no-words": 1 },
    });
  });
});

test("output that outruns the source moves ATD's pairing back", () => {
  expect(scoreOf("atd", textSample({ sourceLength: 1200, delays: [600, 600, 600, 600, 1200, 1200] })).score).toBe(100);
});

test("an offline system lags by the whole source, and has no YAAL", () => {
  const sample = textSample({ sourceLength: 3000, delays: [3000, 3000, 3000], elapsedMs: [3200, 3200, 3200] });
  for (const id of ["al", "laal", "dal", "start-offset"] as const) {
    expect([scoreOf(id, sample).score, scoreOf(`${id}-ca`, sample).score]).toEqual([3000, 3200]);
  }
  expect([scoreOf("ap", sample).score, scoreOf("atd", sample).score, scoreOf("atd-ca", sample).score]).toEqual([
    1, 2400, 2600,
  ]);
  expect(scoreOf("yaal", sample)).toMatchObject({ score: null, scored: 0, skipped: { "no-simultaneous-output": 1 } });
});

test("rtf and model-rtf are means of ratios, and compute-rtf is a ratio of sums", () => {
  const spending = (sourceLength: number, ms: number) =>
    textSample({ sourceLength, delays: [sourceLength] }, 1, { wallMs: ms, modelMs: ms, computeMs: ms });
  const samples = [spending(1000, 2000), spending(3000, 3000), textSample({ sourceLength: 500, delays: [500] })];
  expect(scoreOf("rtf", samples).score).toBe(1.5);
  expect(scoreOf("model-rtf", samples)).toMatchObject({ score: 1.5, skipped: { "no-model-time": 1 } });
  expect(scoreOf("compute-rtf", samples).score).toBe(1.25);
});
