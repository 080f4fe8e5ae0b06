// Inputs on which a verdict is easily wrong, through the command line.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { runCli, startCli } from "../../../tooling/testing/cli.ts";
import { BOTH, GOOD, linesOf, twoSystems, vectors } from "../test/two-systems.ts";

const { references, good, bad } = vectors;

function runCase(name: string) {
  const cwd = repositoryPath("tooling/fixtures/verdict-cases", name);
  const { args } = JSON.parse(readFileSync(join(cwd, "case.json"), "utf8")) as { args: string[] };
  return runCli([...args, "--format", "json"], { cwd });
}

test.for([
  ["wer-of-nothing", /misses wer<0\.1: .* covers only 1 of 20 samples/],
  ["yaal-by-waiting", /misses yaal<=1000: .* covers only 1 of 20 samples/],
] as const)("%s fails its gate", async ([name, message]) => {
  expect(await runCase(name)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test("a repetition loop keeps the reference's latency, with a warning", async () => {
  const { systems, warnings } = JSON.parse((await runCase("repetition-loop")).stdout) as Result;
  expect(systems[0]!.scores["stream-laal"]!.value).toBeLessThan(0);
  expect(warnings).toMatchObject([{ code: "output-before-sentence", metric: "stream-laal" }]);
});

const jsonLines = (rows: readonly object[]) => linesOf(rows.map((row) => JSON.stringify(row)));

const logOf = (indexes: readonly number[], source_length = 1000) =>
  jsonLines(indexes.map((index) => ({ index, source_length, prediction: "a", delays: [500] })));

test("lines that a log leaves out count against it", async () => {
  const { run } = twoSystems({ "gaps.log": logOf([0, 1, 19]) });
  const { status, stderr } = await run("score --log gaps.log --metrics start-offset --require start-offset<600");
  expect([status, stderr]).toEqual([1, expect.stringContaining("covers only 3 of 20 samples")]);
});

test("logs that disagree on the length of a source get a warning", async () => {
  const { resultOf } = twoSystems({ "a.log": logOf([0]), "rounded.log": logOf([0], 1020), "b.log": logOf([0], 9000) });
  const warningsWith = async (log: string) =>
    (await resultOf(`score --log a.log --log ${log} --metrics end-offset`)).warnings;
  expect(await warningsWith("rounded.log")).toEqual([]);
  expect(await warningsWith("b.log")).toMatchObject([{ code: "source-lengths-differ", samples: ["0"] }]);
});

test("a gap in the test set is held against no system", async () => {
  const rows = references.map((reference, line) => ({ ...(line < 10 && { reference }), hypothesis: reference }));
  const { run } = twoSystems({ "set.jsonl": jsonLines(rows) });
  expect((await run("score set.jsonl --metrics chrf --require chrf>=100")).status).toBe(0);
});

test("systems that cannot be told apart share the star, in every format", async () => {
  const { run } = twoSystems({ "twin.txt": linesOf(good.lines.with(0, bad.lines[0]!)) });
  const { stdout } = await run(`${BOTH} --hypothesis twin=twin.txt --metrics chrf --out run`);
  expect(stdout.match(/★(?= \[| +\d|$)/gm)).toHaveLength(2);
  for (const format of ["table", "markdown", "latex"]) {
    const text = (await run(`report run --format ${format}`)).stdout;
    expect(text).toContain("chrF: nobody wins, as twin cannot be told from good.");
    expect(text).toMatch(/A 1(–|--)2.* B 3.* A 1(–|--)2/);
  }
  const csv = (await run("report run --format csv")).stdout;
  expect(csv.match(/\d,\d,\d,(true|false)/g)).toEqual(["1,2,1,true", "3,3,2,false", "1,2,1,true"]);
});

test("a system that answers only where it is sure does not win", async () => {
  const answers = (line: number) => line % 2 === 0;
  const { run, resultOf } = twoSystems({
    "picky.jsonl": jsonLines(
      references.map((reference, line) => ({
        reference,
        "hypothesis:all": good.lines[line],
        "hypothesis:picky": answers(line) ? reference : undefined,
      })),
    ),
    "blank.txt": linesOf(references.map((reference, line) => (answers(line) ? reference : ""))),
  });
  const [picky, blank] = await Promise.all([
    resultOf("score picky.jsonl --metrics chrf --out run"),
    resultOf(`${GOOD} --hypothesis blank.txt --metrics chrf`),
  ]);
  expect(picky.systems[1]!.scores.chrf).toMatchObject({ value: 100, rank: { best: 2 } });
  expect(picky.comparisons[0]!.difference).toBeLessThan(0);
  expect(picky.comparisons).toEqual([{ ...blank.comparisons[0], baseline: "all", system: "picky" }]);
  const { stdout } = await run("report run");
  expect(stdout).toContain("chrF: all wins.");
  expect(stdout).toMatch(/with missing\s+outputs\s+counted\s+as\s+empty,\s+100\.00\s+without\s+them/);
});

test("a system that covers one of two languages is not ranked overall", async () => {
  const rowsOf = (target_lang: string, lines: readonly string[]) =>
    lines.map((hypothesis, at) => ({ id: target_lang + at, target_lang, reference: references[at], hypothesis }));
  const { run } = twoSystems({
    "half.jsonl": jsonLines(rowsOf("de", references)),
    "good.jsonl": jsonLines([...rowsOf("de", good.lines), ...rowsOf("fr", good.lines)]),
    "bad.jsonl": jsonLines([...rowsOf("de", bad.lines), ...rowsOf("fr", bad.lines)]),
  });
  const names = ["half", "good", "bad"];
  await Promise.all(names.map((name) => run(`score ${name}.jsonl --metrics chrf --out ${name}`)));
  const { stdout } = await run(`compare ${names.join(" ")}`);
  expect(stdout).toContain("chrF: good wins; half is not ranked.");
  expect(stdout).toContain("Not ranked: it has no output in fr.");
});

test("long form is resampled by recording, and a stored run keeps its unit", async () => {
  // Each talk is translated either well or badly throughout.
  const talks = [good, bad, good, bad, good].map(({ lines }) => lines.join(" "));
  const { resultOf, run } = twoSystems({
    "talks.log": jsonLines(
      talks.map((prediction, at) => {
        const delays = prediction.split(" ").map(() => 1000 * references.length);
        return { source: [`${at}.wav`], prediction, delays, source_length: delays[0] };
      }),
    ),
    "set.yaml": linesOf(
      talks.flatMap((_, at) => references.map((_, s) => `- {wav: ${at}.wav, offset: ${s}, duration: 1}`)),
    ),
    "talks.txt": linesOf(talks.flatMap(() => references)),
  });
  const line = "score --log talks.log --segments set.yaml --reference talks.txt --metrics bleu";
  const [byTalk, bySample] = await Promise.all([
    resultOf(`${line} --out run`),
    resultOf(`${line} --resample-by sample`),
  ]);
  const widthOf = ({ systems }: Result) => systems[0]!.scores.bleu!.interval!.reduce((low, high) => high - low);
  expect([byTalk.resampling?.by, bySample.resampling?.by]).toEqual(["recording", "sample"]);
  expect(widthOf(byTalk)).toBeGreaterThan(3 * widthOf(bySample));
  expect(await resultOf("report run --seed 12345")).toEqual(byTalk);
  expect(await resultOf("report run --resample-by sample")).toEqual(bySample);
  expect((await run("report run")).stdout).toContain("1000 draws by recording");
});

describe.for(["with", "without"])("files of two runs, %s a digest", (kind) => {
  test("pass no gate", async () => {
    const { run, resultOf, cwd } = twoSystems();
    const BAD = "score --reference ref.txt --hypothesis good=bad.txt";
    const [result] = await Promise.all([resultOf(`${GOOD} --out run`), resultOf(`${BAD} --out other`)]);
    if (kind === "without") writeFileSync(join(cwd, "run/result.json"), JSON.stringify(result));
    expect((await run("report run")).status).toBe(0);
    copyFileSync(join(cwd, "other/samples.jsonl"), join(cwd, "run/samples.jsonl"));
    for (const line of [`${BAD} --not-worse-than run`, "report run", "compare run other"]) {
      expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("of another run") });
    }
  });
});

test.for([
  [0, "--require bleu>0"],
  [1, "--require bleu>100"],
  [2, "--baseline nobody"],
] as const)("with standard error closed, the status is still %i", async ([status, flags]) => {
  const { child, outcome } = startCli(`${GOOD} --out run ${flags}`.split(" "), twoSystems().options);
  outcome.catch(() => {});
  child.stderr!.destroy();
  expect(await new Promise((resolve) => child.on("exit", resolve))).toBe(status);
});

test("--draws 0 is given as the reason for no test", async () => {
  const { stdout } = await twoSystems().run(`${BOTH} --metrics bleu --draws 0`);
  expect(stdout).toContain("No test: no resamples were asked for.");
  expect(stdout).not.toContain("too few");
});
