import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BOTH, GOOD, linesOf, twoSystems, vectors } from "../../test/two-systems.ts";

const BAD = "score --reference ref.txt --hypothesis bad=bad.txt";

test("report shows a stored run as it was, and compare gives what one run of both gives", async () => {
  const { resultOf, run, cwd } = twoSystems();
  const [good, , both] = await Promise.all([resultOf(`${GOOD} --out a`), resultOf(`${BAD} --out b`), resultOf(BOTH)]);
  expect(readdirSync(join(cwd, "a")).sort()).toEqual(["report.html", "result.json", "samples.jsonl"]);
  expect(await resultOf("report a")).toEqual(good);
  expect(await resultOf("compare a b/result.json")).toEqual(both);
  expect((await run("report a b --format html")).stdout).toMatch(/^<!doctype html>/i);
});

test("report of some metrics, and merge, keep the statistics that the run was scored with", async () => {
  const { resultOf } = twoSystems();
  const line = `${BOTH} --target-lang en --baseline bad --test randomization --holm --seed 7 --draws 200 --group-by target_lang`;
  const [whole, bleu] = await Promise.all([
    resultOf(`${line} --out run`),
    resultOf(`${line} --metrics bleu`),
    ...[1, 2].map((index) => resultOf(`${line} --shard ${index}/2 --out s${index}`)),
  ]);
  expect(await resultOf("report run --metrics bleu")).toEqual(bleu);
  expect(await resultOf("merge s1 s2")).toEqual(whole);
});

test("compare refuses a metric that was set up otherwise, and takes the rest", async () => {
  const { resultOf, run } = twoSystems();
  await Promise.all([resultOf(`${GOOD} --out a`), resultOf(`${BAD} --tokenize char --out b`)]);
  expect(await run("compare a b")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("good has tok:13a, but bad has tok:char"),
  });
  expect(Object.keys((await resultOf("compare a b --metrics chrF++")).metrics)).toEqual(["chrf++"]);
});

test("compare refuses the quality of runs that were cut differently, and takes their latency", async () => {
  const { resultOf, run } = twoSystems({
    "talk.log": JSON.stringify({ prediction: "a b c d", delays: [1000, 2000, 3000, 4000], source_length: 4000 }),
    "set.yaml": "- {duration: 2, offset: 0, wav: 0}\n- {duration: 2, offset: 2, wav: 0}\n",
    "ref.txt": "a b\nc d\n",
  });
  const talk = "score --log talk.log --segments set.yaml --reference ref.txt --metrics chrf,long-yaal";
  await Promise.all([resultOf(`${talk} --out a`), resultOf(`${talk} --resegmenter min-wer --out b`)]);
  expect(await run("compare a b")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("a/talk has cut:soft, but b/talk has cut:min-wer"),
  });
  expect((await resultOf("compare a b --metrics long-yaal")).comparisons).toMatchObject([{ difference: 0 }]);
});

test("merged shards equal the single run, and a missing one is named", async () => {
  const { resultOf, run } = twoSystems();
  await Promise.all([1, 2, 3].map((index) => resultOf(`${BOTH} --shard ${index}/3 --out s${index}`)));
  expect(await resultOf("merge s3 s1 s2")).toEqual(await resultOf(BOTH));
  expect(await run("merge s1 s3")).toMatchObject({ status: 2, stderr: expect.stringContaining("missing: 2") });
  expect(await run("report s1")).toMatchObject({ status: 2, stderr: expect.stringContaining("openstbench merge") });
});

describe("the gate", () => {
  const between = Math.round((vectors.good.scores.bleu + vectors.bad.scores.bleu) / 2);

  test("--require holds for every system, or for the one named", async () => {
    const { run } = twoSystems();
    const missed = await run(`${BOTH} --metrics chrf --require bleu>=${between}`);
    expect(missed).toMatchObject({ status: 1, stdout: expect.stringContaining("BLEU") });
    expect(missed.stderr).toMatch(/^failed: bad misses bleu>=\d+: it has [\d.]+\n$/);
    expect((await run(`${BOTH} --require good:sacreBLEU>=${between} --require ter<100`)).status).toBe(0);
  });

  const logOf = (delays: readonly number[]) =>
    linesOf(
      delays.map((delay, index) => JSON.stringify({ index, source_length: 1000, prediction: "a", delays: [delay] })),
    );

  test.for([
    // sacreBLEU gives a perfect output 100.00000000000004.
    ["--reference ref.txt --hypothesis ref.txt", "bleu", 100, 99.999999],
    // In floating point, the mean of 0.1 and 0.7 is 0.39999999999999997.
    ["--log a.log", "start-offset", 0.4, 0.399999],
  ] as const)("rounding does not decide --require: %s", async ([inputs, metric, bound, justBelow]) => {
    const { run } = twoSystems({ "a.log": logOf([0.1, 0.7]) });
    const conditions = [...["<=", ">=", "<", ">"].map((it) => it + bound), `>${justBelow}`, `<=${justBelow}`];
    const flags = conditions.map((condition) => `--require ${metric}${condition}`).join(" ");
    const { stderr } = await run(`score ${inputs} --metrics ${metric} ${flags}`);
    expect(stderr.match(/(?<=misses [a-z-]+)[<>][^:]+/g)).toEqual([`<${bound}`, `>${bound}`, `<=${justBelow}`]);
  });

  test("nor --not-worse-than", async () => {
    // Both of the first two have a mean of 0.4.
    const logs = { "a.log": logOf([0.1, 0.7]), "b.log": logOf([0.4, 0.4]), "c.log": logOf([0.4, 0.400001]) };
    const { run } = twoSystems(logs);
    await run("score --log a.log --metrics start-offset --out base");
    expect((await run("score --log b.log --metrics start-offset --not-worse-than base")).status).toBe(0);
    expect((await run("score --log c.log --metrics start-offset --not-worse-than base")).status).toBe(1);
  });

  test("a system cannot pass by leaving out outputs", async () => {
    const { run } = twoSystems({
      "heard.txt": linesOf(vectors.references.map((line, index) => (index < 10 ? line : ""))),
    });
    const { status, stderr } = await run("score --reference ref.txt --asr-text heard.txt --require asr-bleu>99");
    expect([status, stderr]).toEqual([1, expect.stringContaining("once the samples with no output are counted")]);
  });

  test("nor, where no output has no score, by leaving out more than one in twenty", async () => {
    const logWith = (empty: number) =>
      linesOf(
        Array.from({ length: 20 }, (_, index) => {
          const output = index < empty ? { prediction: "", delays: [] } : { prediction: "a", delays: [500] };
          return JSON.stringify({ index, source_length: 1000, ...output });
        }),
      );
    const { run } = twoSystems({ "one.log": logWith(1), "two.log": logWith(2) });
    const { status, stderr } = await run(
      "score --log one.log --log two.log --metrics start-offset --require start-offset<600",
    );
    expect([status, stderr.match(/^failed.*/gm)]).toEqual([
      1,
      ["failed: two misses start-offset<600: its 500 covers only 18 of 20 samples"],
    ]);
  });

  test("--not-worse-than refuses a baseline that could not fail a run, or that the run would replace", async () => {
    const { run } = twoSystems();
    await Promise.all([run(`${GOOD} --metrics chrf,bleurt --out base`), run(`${GOOD} --shard 1/2 --out part`)]);
    for (const [flags, message] of [
      ["--metrics bleurt --not-worse-than base", "a score in none of this run's metrics\n  Ask for some of chrf."],
      ["--not-worse-than part", "one shard"],
      ["--not-worse-than base/result.json --out base", "would replace"],
      ["--not-worse-than part --not-worse-than base", "It takes one"],
    ] as const) {
      expect(await run(`${GOOD} ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
  });

  test("--not-worse-than refuses other settings or references before it scores, and in a dry run", async () => {
    const { run } = twoSystems({ "other.txt": linesOf(vectors.references.with(2, "Another reference.")) });
    await run(`${GOOD} --out base`);
    for (const [line, message] of [
      [`${GOOD} --tokenize char`, "the stored run has tok:13a, but this run has tok:char"],
      [`${GOOD} --tokenize char --dry-run`, "this run has tok:char"],
      ["score --reference other.txt --hypothesis good.txt --dry-run", '["Another reference."] for this run'],
    ] as const) {
      const refusal = { status: 2, stdout: "", stderr: expect.stringContaining(message) };
      expect(await run(`${line} --not-worse-than base`)).toMatchObject(refusal);
    }
    expect((await run(`${BOTH} --baseline bad --not-worse-than base --dry-run`)).status).toBe(0);
  });

  test("--not-worse-than fails on a real loss, but not on a gain or on noise", async () => {
    const { run } = twoSystems({ "noise.txt": linesOf(vectors.good.lines.with(0, vectors.bad.lines[0]!)) });
    await Promise.all([run(`${GOOD} --out good`), run(`${BAD} --out bad`)]);
    expect(await run(`${BAD} --not-worse-than good`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/bleu moved by -.*\n.*\n.*\n.*ter moved by \d/),
    });
    expect(await run(`${GOOD} --metrics bleu,ter --not-worse-than bad`)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("leaves out chrf, chrf++"),
    });
    expect((await run("score --reference ref.txt --hypothesis noise.txt --not-worse-than good")).status).toBe(0);
  });

  test("--not-worse-than fails when samples are lost", async () => {
    const { run } = twoSystems({ "gap.txt": linesOf(vectors.good.lines.with(3, "")) });
    await run("score --reference ref.txt --asr-text good.txt --metrics asr-bleu --out good");
    const { status, stderr } = await run(
      "score --reference ref.txt --asr-text gap.txt --metrics asr-bleu --not-worse-than good",
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining("no asr-bleu for 1 sample")]);
  });
});
