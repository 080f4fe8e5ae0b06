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

test("but not against the systems of another run, nor where a run starts at a later index", async () => {
  const { run } = twoSystems({ "gaps.log": logOf([0, 1, 19]), "full.log": logOf([0, 1]), "late.log": logOf([18, 19]) });
  const gate = "--metrics start-offset --require";
  expect((await run(`score --log late.log ${gate} start-offset<600`)).status).toBe(0);
  await Promise.all(["gaps", "full"].map((it) => run(`score --log ${it}.log --metrics start-offset --out ${it}`)));
  const { stderr } = await run(`compare gaps full ${gate} start-offset<600`);
  expect(stderr.match(/(?<=covers only ).*/g)).toEqual(["3 of 20 samples", "2 of 3 samples"]);
});

test("a log gains nothing by giving its sources other lengths", async () => {
  const lines = [...references.keys()];
  const logs = { "a.log": logOf(lines), "rounded.log": logOf(lines, 1020), "long.log": logOf(lines, 9000) };
  const { run, resultOf } = twoSystems(logs);
  await Promise.all(Object.keys(logs).map((it) => run(`score --log ${it} --metrics end-offset --out ${it}.run`)));
  const { systems, warnings } = await resultOf("compare a.log.run rounded.log.run long.log.run");
  expect(systems.map(({ scores }) => scores["end-offset"]!.uncounted)).toEqual([undefined, undefined, 20]);
  expect(systems.map(({ scores }) => scores["end-offset"]!.rank?.best)).toEqual([2, 1, undefined]);
  expect(warnings).toMatchObject([{ code: "source-lengths-differ", system: "long" }]);
  expect((await run("report long.log.run --not-worse-than a.log.run")).status).toBe(1);
});

test("a run neither wins nor loses by a test set that has grown", async () => {
  const rows = references.map((reference, id) => ({ id, reference, hypothesis: good.lines[id] }));
  const { run } = twoSystems({ "then.jsonl": jsonLines(rows.slice(0, 12)), "now.jsonl": jsonLines(rows) });
  await Promise.all(["then", "now"].map((it) => run(`score ${it}.jsonl --metrics chrf --out ${it}`)));
  const { stdout } = await run("compare then now");
  expect(stdout).toMatch(/nobody wins.*then lacks samples of another run/s);
  expect(stdout).not.toMatch(/[★†]/);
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
    expect(text).toContain("chrF: nobody wins, as good cannot be told from twin.");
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

/** A log for each system, from its lines talk by talk, and the command that scores one. */
function talksOf(systems: Record<string, readonly (readonly string[])[]>) {
  const talks = Object.values(systems)[0]!;
  const entryOf = (lines: readonly string[], at: number) => {
    const prediction = lines.join(" ").trim();
    const source_length = 1000 * references.length;
    return {
      source: [`${at}.wav`],
      prediction,
      delays: prediction.match(/\S+/g)?.map(() => source_length) ?? [],
      source_length,
    };
  };
  const spansOf = (at: number) => references.map((_, offset) => `- {wav: ${at}.wav, offset: ${offset}, duration: 1}`);
  const folder = twoSystems({
    ...Object.fromEntries(Object.entries(systems).map(([name, own]) => [`${name}.log`, jsonLines(own.map(entryOf))])),
    "set.yaml": linesOf([...talks.keys()].flatMap(spansOf)),
    "talks.txt": linesOf(talks.flatMap(() => references)),
  });
  const scoring = (name: string) => `score --log ${name}.log --segments set.yaml --reference talks.txt --metrics bleu`;
  return { ...folder, scoring };
}

const FIVE_GOOD = Array<readonly string[]>(5).fill(good.lines);

test("a talk that is left out is not put down to chance", async () => {
  const { resultOf, run, scoring } = talksOf({ full: FIVE_GOOD, quit: FIVE_GOOD.with(2, ["."]) });
  const [{ systems, comparisons }] = await Promise.all([
    resultOf(`${scoring("full")} --log quit.log`),
    run(`${scoring("full")} --out full`),
  ]);
  expect(comparisons[0]!.p).toBeGreaterThan(0.05);
  expect(systems[1]!.scores.bleu).toMatchObject({ unanswered: 20, rank: { best: 2, cluster: 2 } });
  expect((await run(`${scoring("quit")} --not-worse-than full`)).status).toBe(1);
});

test("a gate on few talks says what it cannot see, and forgives one empty sentence of the cut", async () => {
  const worse = FIVE_GOOD.with(0, bad.lines).with(1, bad.lines);
  const { run, scoring } = talksOf({ full: FIVE_GOOD, worse, gap: FIVE_GOOD.with(0, good.lines.with(7, "")) });
  await run(`${scoring("full")} --out full`);
  const gate = (name: string, flags = "") => run(`${scoring(name)} --not-worse-than full${flags}`);
  expect(await gate("worse")).toMatchObject({ status: 0, stderr: expect.stringContaining("by sample it fails") });
  expect([(await gate("worse", " --resample-by sample")).status, (await gate("gap")).status]).toEqual([1, 0]);
});

test("a gate on too few talks for a test goes by their sentences", async () => {
  const [full, noise] = [
    [good.lines, good.lines],
    [good.lines, good.lines.with(1, bad.lines[1]!)],
  ];
  const { run, scoring } = talksOf({ full, noise, worse: [bad.lines, bad.lines] });
  await run(`${scoring("full")} --out full`);
  const statusOf = async (name: string) => (await run(`${scoring(name)} --not-worse-than full`)).status;
  expect([await statusOf("noise"), await statusOf("worse")]).toEqual([0, 1]);
});

test("long form is resampled by recording, and a stored run keeps its unit", async () => {
  const { resultOf, run, scoring } = talksOf({ talks: [good, bad, good, bad, good].map(({ lines }) => lines) });
  const line = scoring("talks");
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
