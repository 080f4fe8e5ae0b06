import type { Run } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { HOSTILE, score } from "../../test/results.ts";
import { incomplete, mixedSuite, setOf } from "../../test/suites.ts";
import { formatSuite, type SuiteRuns } from "../index.ts";
import { type AspectChoices, checkAspectChoices } from "../internal.ts";
import { columnsOf } from "../terminal-text.ts";

function sourcesOf(suite: SuiteRuns, aspect: string): string[] {
  const sources: { set: string; metric: string }[] = JSON.parse(formatSuite(suite, { format: "json" })).aspects[aspect];
  return sources.map(({ set, metric }) => `${set} ${metric}`);
}

const alone = (run: Run) => ({ runs: new Map([["set", run]]) });

const markdownOf = (suite: SuiteRuns) => formatSuite(suite, { format: "markdown" });

describe("the metric of an aspect", () => {
  const failed = { value: null, failed: true, reason: "the model is gated", scored: 0, skipped: {} } as const;

  // biome-ignore format: one case per line.
  test.for([
    ["the preferred one", "translation", { bleu: 1, comet: 1 }, { bleu: 1, comet: 1 }, ["comet"]],
    ["one that ran", "translation", { bleu: 1, comet: failed }, { bleu: 1, comet: failed }, ["bleu"]],
    ["the transcript's, beside a system that only speaks", "translation", { bleu: 1, "asr-bleu": 1 }, { "asr-bleu": 1 }, ["asr-bleu"]],
    ["two, where no one covers all", "translation", { bleu: 1, chrf: 1 }, { "asr-chrf": 1 }, ["chrf", "asr-chrf"]],
    ["LAAL, for text alone", "latency", { "start-offset": 1, laal: 1 }, { "start-offset": 1, laal: 1 }, ["laal"]],
    ["the start, for text and speech", "latency", { atd: 1, "start-offset": 1, laal: 1 }, { atd: 1, "start-offset": 1 }, ["start-offset"]],
    ["one that leaves out little", "latency", { laal: 1, atd: 1 }, { laal: incomplete(1), atd: 1 }, ["atd"]],
    ["any threshold", "duration", { "slc-0.3": 1 }, { "slc-0.3": 1 }, ["slc-0.3"]],
  ] as const)("is %s", ([, aspect, a, b, metrics]) => {
    const suite = alone(setOf(Object.entries({ a, b })));
    expect(sourcesOf(suite, aspect)).toEqual(metrics.map((metric) => `set ${metric}`));
  });

  test("stays for the systems that have it, when one of another kind joins them", () => {
    const [text, speech] = [{ "start-offset": 1, laal: 1, al: 1 }, { "start-offset": 1 }];
    const run = setOf(Object.entries({ a: text, b: text, c: speech }));
    const warnings = [{ code: "degenerate-policy", message: "A doubt.", system: "a" }];
    const suite = alone({ ...run, result: { ...run.result, warnings } });
    expect(sourcesOf(suite, "latency")).toEqual(["set start-offset", "set laal"]);
    expect(markdownOf(suite)).toMatch(/says nothing of lag.*A doubt/s);
  });

  test.for([
    ["de", "wer"],
    ["zh-Hans", "cer"],
  ])("counts the errors of %s by %s", ([target_lang, metric]) => {
    const run = setOf([["a", { cer: 0.1, wer: 0.2 }]], { target_lang });
    expect(sourcesOf(alone(run), "intelligibility")).toEqual([`set ${metric}`]);
  });

  test("comes from every set that has one, the widest first", () => {
    const { runs } = mixedSuite();
    expect(sourcesOf({ runs: new Map([...runs].reverse()) }, "emotion")).toEqual([
      "acted emotion-similarity",
      "wild emotion-similarity",
    ]);
  });

  test("can be chosen, and the table says what that leaves out", () => {
    const aspects = { emotion: { set: "wild" }, latency: { metric: "laal" }, naturalness: { metric: "dnsmos" } };
    const suite = { ...mixedSuite(), aspects };
    expect(Object.keys(aspects).map((aspect) => sourcesOf(suite, aspect))).toEqual([
      ["wild emotion-similarity"],
      ["talks laal"],
      [],
    ]);
    expect(markdownOf(suite)).toMatch(
      /Naturalness is left out: it is to come from dnsmos.*Emotion is also measured on acted.*No aspect comes from acted/,
    );
  });

  const metricsBySet = new Map(Object.entries({ talks: ["bleu", "mine"], acted: ["emotion-accuracy"] }));

  test.for([
    [{ prosody: {} }, /no aspect "prosody"\n.*translation, naturalness/],
    [{ emotion: "acted" }, /aspect emotion got "acted"/],
    [{ emotion: { sets: "acted" } }, /no option "sets"/],
    [{ emotion: { set: 2024 } }, /in quotes/],
    [{ emotion: { set: "constructor" } }, /no set of the suite\n {2}Choose from talks, acted/],
    [{ emotion: { set: "talks" } }, /talks, which has no metric for it\n.*emotion-similarity/],
    [{ translation: { metric: "comet" } }, /"comet", which no set is scored with/],
    [{ translation: { set: "acted", metric: "bleu" } }, /"bleu", which acted is not scored with/],
  ] as const)("cannot be %j", ([choices, message]) => {
    expect(() => checkAspectChoices(choices as AspectChoices, metricsBySet)).toThrow(message);
  });

  test("can be a plugin's", () => {
    const aspects = { naturalness: { metric: "mine" }, emotion: { set: "acted" } };
    checkAspectChoices(aspects, metricsBySet);
    expect(sourcesOf({ ...alone(setOf([["a", { mine: 1 }]])), aspects }, "naturalness")).toEqual(["set mine"]);
  });
});

describe("the table", () => {
  test("has each system's score under its own name, with interval, rank, lead and the reason for a gap", () => {
    const lines = markdownOf(mixedSuite()).split("\n");
    expect(lines.filter((line) => /^\| (Aspect|Emotion|Latency)|^\d\./.test(line))).toEqual([
      "| Aspect | live | text | offline |",
      "| Emotion: EMOTION-SIMILARITY ↑ on acted | **0.8000** [0.7600, 0.8400] A 1 | – <sup>2</sup> | 0.6000 [0.5700, 0.6300] B 2 |",
      "| Emotion: EMOTION-SIMILARITY ↑ on wild | 0.5000 [0.4750, 0.5250] | – <sup>2</sup> | 0.9000 [0.8550, 0.9450] <sup>3,4</sup> |",
      "| Latency: START-OFFSET (ms) ↓ on talks | 2000.0 [1900.0, 2100.0] B 2 | **1000.0** [950.0, 1050.0] A 1 | – <sup>1</sup> |",
      "1. No value: there is no output.",
      "2. Not run on this set.",
      "3. 100 of 200 samples scored (skipped: 100 no-output).",
      "4. No verdict: it covers only 100 of 200 samples.",
    ]);
    expect(lines).toContain("- Emotion on acted: live wins; text is not ranked.");
    expect(lines[2]).toContain("No set measures intelligibility, speaker, events or duration.");
  });

  test("shows the score with missing outputs counted", () => {
    const bleu = score(70, { scored: 100, skipped: { "no-output": 100 }, valueOverAll: 35, intervalOverAll: [30, 40] });
    expect(markdownOf(alone(setOf([["a", { bleu }]])))).toContain("| a | 35.00 [30.00, 40.00] |");
  });

  test("says how each set was resampled, where they differ", () => {
    const { runs } = mixedSuite();
    const { result, samples } = runs.get("talks")!;
    runs.set("talks", { samples, result: { ...result, resampling: { draws: 500, seed: 1, by: "speaker" } } });
    expect(markdownOf({ runs })).toMatch(/on talks: [^;]*500 draws by speaker[^;]*; on acted, wild: [^;]*1000 draws/);
  });

  test.for(["table", "markdown", "latex"] as const)("says in %s that nothing is measured", (format) => {
    const text = formatSuite(alone(setOf([["a", { rtf: 1 }]])), { format, width: 200 });
    expect(text).toMatch(/No set measures translation, .* or latency\. ?\n?No aspect comes from set\./);
  });

  test.for([40, 80, 200])("fits a terminal of %i columns, and drops no score", (width) => {
    const text = formatSuite(mixedSuite(), { width });
    expect(Math.max(...text.split("\n").map(columnsOf))).toBeLessThanOrEqual(width);
    for (const value of ["60.00★", "4.000★", "0.8000★", "0.9000", "1000.0★"]) expect(text).toContain(value);
  });

  test("is one tabular in LaTeX, from translation to latency", () => {
    const latex = formatSuite(mixedSuite(), { format: "latex" });
    expect(latex.match(/\\begin\{(tabular|table\*)\}/g)).toEqual(["\\begin{table*}", "\\begin{tabular}"]);
    expect(latex).toMatch(/^% Needs \\usepackage\{booktabs,graphicx\}.*\\textbf\{60\.00\}.*\\textbf\{1000\.0\}/s);
  });

  test("has a row in CSV for each system and measure, gaps included", () => {
    const [header, ...rows] = formatSuite(mixedSuite(), { format: "csv" }).trimEnd().split("\n");
    expect(header).toMatch(/^aspect,set,system,metric,value,interval_low,/);
    expect(rows).toHaveLength(15);
    expect(rows[1]).toMatch(/^translation,talks,text,chrf,60,57,63,.*,1,1,1,true,/);
    expect(rows[7]).toMatch(/^emotion,acted,text,emotion-similarity,,.*Not run on this set/);
  });

  test("keeps in JSON the sets whose names an object would lose or move", () => {
    const sets = ["__proto__", "10", "2"];
    const suite = mixedSuite(undefined, sets);
    const json = JSON.parse(formatSuite(suite, { format: "json" }));
    expect(new Map(Object.entries(json.sets))).toEqual(new Map([...suite.runs].map(([set, run]) => [set, run.result])));
    expect(json.order).toEqual({ sets, systems: ["live", "text", "offline"] });
  });

  test.for([
    ["table", /[^\P{Cc}\n]/u],
    ["csv", /(^|,)"?=/m],
    ["markdown", /(?<!\\)(<(img|script|!)|_x|a\|b)/],
    ["latex", /^[^%].*(\\input|(?<!\\)(%.|_x|\$&))/m],
  ] as const)("keeps the names of systems and sets as text in %s", ([format, markup]) => {
    for (const names of [HOSTILE.slice(0, 3), HOSTILE.slice(2, 5), HOSTILE.slice(4)]) {
      const suite = mixedSuite(names, names);
      // Another seed puts the sets' names into the legend too.
      const { result, samples } = suite.runs.get(names[0]!)!;
      suite.runs.set(names[0]!, { samples, result: { ...result, resampling: { draws: 9, seed: 2, by: "sample" } } });
      expect(formatSuite(suite, { format })).not.toMatch(markup);
    }
  });
});
