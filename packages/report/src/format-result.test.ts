import type { Result, SystemResult } from "@openstbench/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOSTILE, resultOf, score } from "../test/results.ts";
import { formatResult, RESULT_FORMATS, type ResultFormat, terminalText } from "./index.ts";
import { columnsOf } from "./terminal-text.ts";

const linesOf = (result: Result, format: ResultFormat = "table") => formatResult(result, { format }).split("\n");

const lineWith = (result: Result, text: string, format?: ResultFormat) =>
  linesOf(result, format).find((line) => line.includes(text));

const withScores = (scores: SystemResult["scores"]) => (system: SystemResult) => ({
  ...system,
  scores: { ...system.scores, ...scores },
});

const withGroups = (system: SystemResult): SystemResult => ({
  ...system,
  groups: ["de", "ja"].map((language, index) => ({
    by: { target_lang: language },
    samples: 100,
    scores: { bleu: score(11 * (index + 1), { scored: 100, signature: `tok:${language}` }) },
  })),
});

const shortOfAll = withScores({
  bleu: score(31.2, { scored: 193, skipped: { "no-output": 7 }, valueOverAll: 30.9 }),
  comet: { value: null, failed: true, reason: "the model is gated\n  Sign in.", scored: 0, skipped: {} },
  wer: { value: 0.25, noInterval: "too few samples", scored: 200, skipped: {} },
});

describe("the terminal table", () => {
  test("groups the metrics by dimension, with direction and unit", () => {
    const labels = linesOf(resultOf(["a"])).map((line) => line.trim().split("  ")[0]);
    const expected = ["Translation", "BLEU ↑", "COMET ↑", "Speech", "WER ↓", "Temporal", "LAAL (ms) ↓"];
    expect(labels.slice(4, 11)).toEqual(expected);
  });

  test("marks the best in each direction, and only significant differences", () => {
    const result = resultOf(["a", "b"]);
    expect(lineWith(result, "BLEU")).toMatch(/30\.00 +\[28\.50, 31\.50\] +31\.00★† /);
    expect(lineWith(result, "COMET")).toMatch(/0\.8100★ /);
    expect(lineWith(result, "LAAL")).toMatch(/1500\.0★ .* 1900\.0 /);
    expect(lineWith(result, "+1.00")).toContain("p=0.001");
  });

  test("judges significance after Holm's correction where there is one", () => {
    const result = resultOf(["a", "b"]);
    const corrected = { ...result, comparisons: result.comparisons.map((each) => ({ ...each, pHolm: 0.06 })) };
    expect(lineWith(corrected, "BLEU")).not.toContain("†");
    expect(lineWith(corrected, "+1.00")).toContain("p=0.060");
  });

  test("calls nothing best when there is one system or a tie", () => {
    expect(formatResult(resultOf(["a"]))).not.toContain("★");
    expect(lineWith(resultOf(["a", "b"], withScores({ bleu: score(5) })), "BLEU")).not.toContain("★");
  });

  test("no system is best by leaving samples out", () => {
    const gaps = { scored: 40, skipped: { "no-output": 160 } };
    const partial = withScores({ bleu: score(72, { ...gaps, valueOverAll: 14 }), laal: score(900, gaps) });
    const result = resultOf(["a", "b", "c"], (system) => (system.name === "c" ? partial(system) : system));
    expect(lineWith(result, "BLEU")).toMatch(/30\.00 +31\.00★† +72\.00†$/);
    expect(lineWith(result, "LAAL")).toMatch(/1500\.0★ +1900\.0 +900\.0$/);
    expect(formatResult(result)).toContain("best, with missing outputs counted as empty");
  });

  test("names no winner where a program has taken it out of the result", () => {
    const ranked = (place: number) =>
      withScores({ bleu: score(9, { rank: { best: place, worst: place, cluster: place } }) });
    const result = resultOf(["b", "c"], (system) => ranked(system.name === "b" ? 2 : 3)(system));
    const text = formatResult({ ...result, resampling: { draws: 1000, seed: 1, by: "sample" } });
    expect([text.includes("C 3"), text.includes("BLEU:")]).toEqual([true, false]);
  });

  test("lines up under wide and combining characters", () => {
    expect(["同時通訳", "한국어", "한".normalize("NFD"), "น้ำใจ"].map(columnsOf)).toEqual([8, 6, 2, 4]);
    const rows = linesOf(resultOf(["同時通訳", "한국어", "น้ำใจ", "d", "e", "f", "g", "h"])).slice(4, 12);
    expect(rows.map((row) => columnsOf(row.slice(0, row.indexOf("["))))).toEqual(
      Array(8).fill("Translation  37.00★† ".length),
    );
  });

  test("fits the width and drops no score, whatever the names", () => {
    const names = fc.uniqueArray(fc.string({ unit: "grapheme", maxLength: 60, size: "max" }), {
      minLength: 1,
      maxLength: 9,
    });
    const fits = fc.property(names, fc.integer({ min: 40, max: 160 }), (systems, width) => {
      const table = formatResult(resultOf(systems, withGroups), { width });
      expect(table.split("\n").filter((line) => columnsOf(line) > width)).toEqual([]);
      for (const rank of systems.keys()) expect(table).toContain(`${1500 + 400 * rank}.0`);
    });
    fc.assert(fits, { numRuns: 60 });
  });

  test("colour changes the type and nothing else", () => {
    const result = resultOf(["a", "b", "c"], shortOfAll);
    const colored = formatResult(result, { color: true });
    const plain = ["1", "2", "22"].reduce((text, code) => text.replaceAll(`\x1b[${code}m`, ""), colored);
    expect(plain).not.toBe(colored);
    expect(plain).toBe(formatResult(result));
  });

  test("gives a shared recogniser's signature once, and different ones in full", () => {
    const heardBy = (model: string) =>
      resultOf(
        ["a"],
        withScores({
          bleu: score(1, { signature: "bleu + asr|tiny" }),
          wer: score(1, { signature: `wer + asr|${model}` }),
        }),
      );
    expect(formatResult(heardBy("tiny"))).toMatch(/bleu \+ asr\n.*wer \+ asr\n.*\+ asr {2}asr\|tiny\n$/s);
    expect(formatResult(heardBy("base"))).toMatch(/bleu \+ asr\|tiny\n.*wer \+ asr\|base\n/s);
  });

  test("shows a small value's digits, and no negative zero", () => {
    expect(lineWith(resultOf(["a"], withScores({ wer: score(0.000021) })), "WER")).toContain("0.000021");
    expect(lineWith(resultOf(["a"], withScores({ laal: score(-0.01) })), "LAAL")).not.toContain("-");
  });
});

describe.for(["table", "markdown", "latex"] as const)("%s", (format) => {
  const prose = (result: Result) => formatResult(result, { format }).replace(/\s+/g, " ");

  test("says what a score leaves out, and why one is missing", () => {
    const text = prose(resultOf(["a"], shortOfAll));
    expect(text).toContain("193 of 200 samples scored (skipped: 7 no-output); 30.90 with missing outputs");
    expect(text).toContain("Could not run: the model is gated. Sign in.");
    expect(text).toContain("No interval: too few samples.");
    expect(lineWith(resultOf(["a"], shortOfAll), "COMET", format)).not.toMatch(/0\.0/);
  });

  test("says once what holds for every value", () => {
    const few = { value: 1, noInterval: "too few samples", scored: 200, skipped: {} };
    const text = prose(resultOf(["a", "b"], withScores({ bleu: few, comet: few, wer: few, laal: few })));
    expect(text).toMatch(/Scores on 200 samples\.? No interval: too few samples\./);
    expect(text).not.toMatch(/¹|<sup>|\(1\)/);
  });

  test.for([[["a"]], [["a", "b"]]])("shows the groups of %j with their signatures", ([names]) => {
    const text = prose(resultOf(names!, withGroups));
    for (const part of ["lang=de", "lang=ja", "11.00", "22.00", "tok:de", "tok:ja"]) expect(text).toContain(part);
  });
});

test("CSV has a row per system, group and metric, unrounded", () => {
  const rows = linesOf(
    resultOf(["a", "b"], (system) => withGroups(withScores({ laal: score(-1 / 3) })(system))),
    "csv",
  );
  expect(rows).toHaveLength(1 + 2 * (4 + 2) + 1);
  expect(rows[0]).toMatch(/^system,group,metric,value,interval_low,interval_high,/);
  expect(rows[4]).toMatch(/^a,,laal,-0\.3333333333333333,/);
  expect(rows[5]).toMatch(/^a,target_lang=de,bleu,11,/);
  expect(rows[7]).toContain(",a,1,0.001,");
});

describe("a user's text stays text", () => {
  const hostile = resultOf(HOSTILE, (system) => ({
    ...withScores({ comet: { value: null, reason: system.name, scored: 0, skipped: {}, signature: system.name } })(
      system,
    ),
    groups: [{ by: { [system.name]: system.name }, samples: 1, scores: {} }],
  }));

  test.for(RESULT_FORMATS)("%s holds no control character", (format) => {
    expect(formatResult(hostile, { format }).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  });

  test("JSON reads back as it was", () => {
    expect(JSON.parse(formatResult(hostile, { format: "json" }))).toEqual(hostile);
  });

  test.for([
    ["csv", "=1+1", "'=1+1,"],
    ["csv", " @SUM(A1)", "' @SUM(A1),"],
    ["csv", "a;=1", '"a;\'=1",'],
    ["csv", 'a,"b"\nc', '"a,""b"" c",'],
    ["markdown", "a|b", "| a\\|b |"],
    ["markdown", "50% & _x_", "| 50% \\& \\_x\\_ |"],
    ["markdown", "</script>", "| \\</script\\> |"],
    ["markdown", "[a](http://b)", "| \\[a\\](http\\://b) |"],
    ["latex", "50% & _x_", "& 50\\% \\& \\_x\\_ \\\\"],
    ["latex", "\\input{x}^^M", "\\textbackslash{}input\\{x\\}\\textasciicircum{}\\textasciicircum{}M"],
    ["latex", "[2]|", "{[}2{]}\\textbar{}"],
  ] as const)("%s: %j", ([format, name, expected]) => {
    expect(formatResult(resultOf([name]), { format })).toContain(expected);
  });

  test("a message keeps its lines, and shows what it may not obey", () => {
    expect(terminalText("a\x1b[2J\r\n  b\tc\u202e é")).toBe("a\\u001b[2J\\u000d\n  b c\\u202e é");
  });
});

test("an unknown format is refused", () => {
  expect(() => formatResult(resultOf(["a"]), { format: "xml" as ResultFormat })).toThrow(/no format "xml"/);
});
