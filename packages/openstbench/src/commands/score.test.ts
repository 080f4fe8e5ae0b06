import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { describe, expect, test, vi } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { startCli } from "../../../../tooling/testing/cli.ts";
import { BOTH, GOOD, linesOf, twoSystems, vectors } from "../../test/two-systems.ts";

const near = (value: number) => ({ value: expect.closeTo(value, 9) });
const tone = (seconds: number) => encodeWav({ samples: new Float32Array(seconds * 8000).fill(0.1), sampleRate: 8000 });

test("by default it scores all that needs no model, and says what else there is", async () => {
  const { status, stdout, stderr } = await twoSystems().run(`${BOTH} --format json`);
  const { systems, comparisons } = JSON.parse(stdout);
  for (const [index, { scores }] of [vectors.good, vectors.bad].entries()) {
    expect(systems[index].scores).toEqual(
      Object.fromEntries(Object.entries(scores).map(([id, value]) => [id, expect.objectContaining(near(value))])),
    );
  }
  expect(comparisons[0]).toMatchObject({ metric: "bleu", baseline: "good", system: "bad", p: 1 / 1001 });
  expect(stderr).toMatch(/^--metrics all would add character-ter, bleurt.* \([\d.]+ GB to download\)\.\n$/);
  expect(status).toBe(0);
});

test("the original's result keys are aliases, and a metric's own options reach it", async () => {
  const { resultOf } = twoSystems({ "ref.txt": linesOf(vectors.references).toUpperCase() });
  const { systems } = await resultOf(
    `${GOOD} --asr-text good=good.txt --metrics sacreBLEU,ASR_sacreBLEU,WER_Consistency --set bleu.lowercase=true`,
  );
  const bleu = near(vectors.good.lowercaseBleu);
  expect(systems[0]!.scores).toMatchObject({ bleu, "asr-bleu": bleu, wer: { value: 0 } });
});

test("the language picks the tokenizer, unless --tokenize does", async () => {
  const { resultOf } = twoSystems({ "ref.txt": vectors.ja.reference, "good.txt": vectors.ja.hypothesis });
  const bleuOf = async (flags: string) =>
    (await resultOf(`${GOOD} --metrics bleu --target-lang Japanese${flags}`)).systems[0]!.scores.bleu;
  expect(await bleuOf("")).toMatchObject(near(vectors.ja["ja-mecab"]));
  expect(await bleuOf(" --tokenize char")).toMatchObject(near(vectors.ja.char));
});

test("a hypothesis can come from standard input", async () => {
  const { stdout } = await twoSystems().run(
    "score --reference ref.txt --hypothesis - --metrics bleu",
    linesOf(vectors.good.lines),
  );
  expect(stdout).toContain(vectors.good.scores.bleu.toFixed(2));
});

test("a bad clip is skipped with its reason, and counted", async () => {
  const clips = {
    "in/1.wav": tone(1),
    "in/2.wav": tone(1),
    "in/3.wav": tone(1),
    "out/1.wav": tone(1),
    "out/2.wav": "junk",
    "out/3.wav": tone(2),
  };
  const { status, stdout, stderr } = await twoSystems(clips).run(
    "score --source-audio in --target-audio out --metrics slc-0.25 --format json",
  );
  expect(JSON.parse(stdout).systems[0].scores["slc-0.25"]).toMatchObject({
    value: 0.5,
    scored: 2,
    skipped: { "undecodable-audio": 1 },
  });
  expect(stderr).toMatch(/skipped: .*, in slc-0\.2.*2\.wav/);
  expect(status).toBe(0);
});

test("a model that cannot be had leaves its score null, the rest reported, and status 3", async () => {
  const { status, stdout, stderr } = await twoSystems().run(`${GOOD} --metrics bleurt,bleu --format json`);
  expect(JSON.parse(stdout).systems[0].scores).toMatchObject({
    bleurt: { value: null, reason: expect.stringContaining("BLEURT") },
    bleu: near(vectors.good.scores.bleu),
  });
  expect(stderr).toContain("bleurt could not run");
  expect(status).toBe(3);
});

test.for([
  ["score", "no system output"],
  [`${GOOD} --metrcs bleu`, "Did you mean --metrics?"],
  [`${GOOD} --metrics blue`, 'no metric "blue"\n  Did you mean bleu?'],
  [`${GOOD} --metrics comet`, "comet needs source, which no sample has\n  Give --source"],
  [`${GOOD} --metrics speech`, "no speech metric"],
  [`${GOOD} --model bluert=x`, "Did you mean bleurt?"],
  [`${GOOD} --metrics bleurt --model bleurt=./nowhere`, "nowhere"],
  [`${GOOD} --metrics bleurt --precision int8`, "int8"],
  [`${GOOD} --set bleu.lowercas=true`, "Did you mean lowercase?"],
  [`${GOOD} --metrics chrf --set bleu.lowercase=true`, '"bleu", which is not among the metrics'],
  [`${GOOD} --threads 0`, "1 or more"],
  [`${GOOD} --require bleu`, "in quotes"],
  [`${GOOD} --require other:bleu>1`, 'the system "other"'],
  [`${GOOD} --out ref.txt/run`, "a file, not a folder"],
  [`${GOOD} --shard 1/2`, "--out"],
  [`${GOOD} --plugin nowhere.js`, "nowhere.js: the plugin cannot be loaded"],
  [`${GOOD} --hypothesis absent.txt`, "absent.txt"],
  [`${GOOD} --hypothesis short.txt`, "short.txt"],
  [`${GOOD} --metrics \u001b[2J`, "\\u001b[2J"],
] as const)("%j is refused with status 2, a remedy and no stack trace", async ([line, message]) => {
  const { status, stdout, stderr } = await twoSystems({ "short.txt": "one\n" }).run(line);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at |not foreseen/m);
  expect([status, stdout]).toEqual([2, ""]);
});

test("a model that no metric uses is pointed out", async () => {
  const { stderr } = await twoSystems().run(`${GOOD} --metrics bleu --model comet=./nowhere`);
  expect(stderr).toBe("warning: The model given for comet is not used: no chosen metric needs it on these inputs.\n");
});

test("--dry-run says what would run and be downloaded, and does neither", async () => {
  const { run, cwd } = twoSystems();
  const { status, stdout } = await run(`${BOTH} --metrics bleu,bleurt --dry-run --out run`);
  expect(stdout).toMatch(/good: 20 samples[\s\S]*bleu, bleurt[\s\S]*BLEURT-20, to download, [\d.]+ GB/);
  expect([status, readdirSync(cwd).sort()]).toEqual([0, ["bad.txt", "good.txt", "ref.txt"]]);
});

test("a streamed WAV is scored whole, and one that may be cut off is scored with a warning", async () => {
  const streamed = Buffer.from(tone(1));
  streamed.writeUInt32LE(2e9 + 36, 4);
  streamed.writeUInt32LE(2e9, 40);
  const outputs = { "out/1.wav": streamed, "out/2.wav": tone(2).subarray(0, 44 + 8000) };
  const { resultOf } = twoSystems({ "in/1.wav": tone(1), "in/2.wav": tone(2), ...outputs });
  const line = "score --source-audio in --target-audio out --metrics slc-0.2";
  const warnings = [{ code: "maybe-cut-off", samples: ["2"] }];
  expect(await resultOf(line)).toMatchObject({
    systems: [{ scores: { "slc-0.2": { value: 0.5, scored: 2 } } }],
    warnings,
  });
  expect(await resultOf(`${line} --dry-run`)).toMatchObject({ warnings });
});

test("a bad clip is named by --dry-run, and by a real run before it needs its model", async () => {
  const { run } = twoSystems({ "out/1.wav": tone(1), "out/2.wav": "junk", "out/3.wav": tone(0) });
  const dry = await run("score --target-audio out --metrics utmos --dry-run --format json");
  expect(JSON.parse(dry.stdout).warnings).toMatchObject([
    { code: "bad-clip", samples: ["2"] },
    { code: "bad-clip", samples: ["3"] },
  ]);
  const { stderr } = await run("score --target-audio out --metrics utmos");
  expect(stderr).toMatch(/warning: .*2\.wav[\s\S]*utmos could not run/);
});

test.for([
  ['export default { ...METRIC, needs: ["hyp"] };', "", '"needs" must be a list of any of source, references'],
  ['export default { ...METRIC, better: "high" };', "", '"better" must be higher or lower'],
  ["export default ({ targetLang }) => targetLang.trim();", "", '"default" threw'],
  ["export default METRIC;", " --set mine.scale=2", "takes no options"],
] as const)("the plugin %j is refused before any work", async ([code, flags, message]) => {
  const metric = `const METRIC = { id: "mine", label: "Mine", dimension: "speech", better: "lower", needs: [], reads: [],
    signature() {}, measure() {}, aggregate() {} };`;
  const { run } = twoSystems({ "mine.mjs": `${metric}\n${code}` });
  expect(await run(`${GOOD} --plugin mine.mjs${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a plugin's metric gets the cache, intervals and the page", async () => {
  const clips = Object.fromEntries(vectors.good.lines.map((_, index) => [`out/${index}.wav`, tone(index + 1)]));
  const { options, cwd } = twoSystems({
    ...clips,
    "good.txt": linesOf(vectors.good.lines.map((_, index) => "word ".repeat(index + 1))),
  });
  const plugin = repositoryPath("examples/compose/speech-rate.js");
  const args = [
    ...`${GOOD} --target-audio good=out --metrics speech-rate --format json --out run --plugin`.split(" "),
    plugin,
  ];
  const { stdout } = await startCli(args, { cwd, env: { ...options.env, OPENSTBENCH_CACHE: join(cwd, "cache") } })
    .outcome;
  // A word a second is 100 words a minute short of 160.
  expect(JSON.parse(stdout).systems[0].scores["speech-rate"]).toMatchObject({ value: 100, interval: [100, 100] });
  expect([existsSync(join(cwd, "cache")), existsSync(join(cwd, "run/report.html"))]).toEqual([true, true]);
});

describe("while a model blocks for ever", () => {
  const BLOCKING = `import { writeFileSync } from "node:fs";
    export default { id: "stuck", label: "Stuck", dimension: "speech", better: "lower", needs: [], reads: [], costly: { batchSize: 1 },
      signature: async () => "stuck", aggregate: () => 0,
      measure() { writeFileSync("started", ""); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); } };`;

  // The outcome waits for standard error to close, which the model's process holds open too.
  test.for([
    ["SIGINT", 130],
    ["SIGKILL", null],
  ] as const)("%s ends the command and the model's process", async ([signal, status]) => {
    const { options, cwd } = twoSystems({ "stuck.mjs": BLOCKING });
    const { child, outcome } = startCli(`${GOOD} --plugin stuck.mjs --metrics stuck`.split(" "), options);
    await vi.waitUntil(() => existsSync(join(cwd, "started")), 60_000);
    child.kill(signal);
    expect(await outcome).toMatchObject({ status, stdout: "" });
  });
});

test.for([
  ["bleu,chrf --tokenize zh", []],
  ["chrf", []],
  ["bleu", ["script-mismatch"]],
  ["bleu,ter --tokenize zh", ["script-mismatch"]],
] as const)("Chinese with no language and --metrics %s warns of %j", async ([metrics, codes]) => {
  const { resultOf } = twoSystems({ "zh.ref": "今天天气很好\n", "zh.hyp": "今天天气很好啊\n" });
  const { warnings } = await resultOf(`score --reference zh.ref --hypothesis zh.hyp --metrics ${metrics}`);
  expect(warnings.map(({ code }) => code).slice(0, 1)).toEqual(codes);
});
