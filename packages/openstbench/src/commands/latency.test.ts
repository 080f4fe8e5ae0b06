import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { expect, test } from "vitest";
import { resultOfCli, runCli, startCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";

/** Two words after a second, one after two, and two at the end. The file `trouble` can spoil the sample `b`. */
const AGENT = `
  import { appendFileSync, existsSync, readFileSync } from "node:fs";
  export default async function* (audio, { id }) {
    console.log("chatter");
    appendFileSync("begun", id);
    const trouble = id === "b" && existsSync("trouble") && readFileSync("trouble", "utf8");
    if (trouble === "throw") throw new Error("no luck");
    while (trouble === "spin");
    const words = ["the cat", "sleeps", "all day"];
    for await (const _ of audio) yield words.shift();
  }`;

function workspace(more: Record<string, string> = {}) {
  const clip = encodeWav({ samples: new Float32Array(48000), sampleRate: 16000 });
  const cwd = folderWith({
    "a.wav": clip,
    "b.wav": clip,
    "agent.mjs": AGENT,
    "source.txt": "a.wav\nb.wav\n",
    "target.txt": "the cat sleeps all\nthe cat sleeps all\n",
    ...more,
  });
  return { cwd, begun: () => (existsSync(join(cwd, "begun")) ? readFileSync(join(cwd, "begun"), "utf8") : "") };
}

const RUN =
  "latency --source source.txt --target target.txt --agent-script agent.mjs --segment-size 1000 --clock virtual";
const words = (line: string) => line.split(" ");

test("the original's command line runs an agent, and its log scores the same later", async () => {
  const { cwd } = workspace();
  const original = "--task s2t --output run --poll-interval-ms 10 --latency-unit word --target-language en";
  const scoring = "--computation-aware --quality --disable-asr-fallback --asr-model medium";
  const { systems } = await resultOfCli(words(`${RUN} ${original} ${scoring}`), { cwd });
  // SimulEval's figures for the delays 1000, 1000, 2000, 3000, 3000 and a reference of four words.
  expect(systems[0]?.scores).toMatchObject({ al: { value: 625 }, laal: { value: 850 }, atd: { value: 1180 } });
  expect(systems[0]?.scores).toMatchObject({ bleu: { scored: 2 }, "al-ca": { scored: 2 } });
  expect(existsSync(join(cwd, "run", "report.html"))).toBe(true);
  expect((await resultOfCli(words("latency --log run --quality"), { cwd })).systems).toEqual(systems);
});

test("a source that may be cut off is named", async () => {
  const { cwd } = workspace();
  writeFileSync(join(cwd, "b.wav"), readFileSync(join(cwd, "b.wav")).subarray(0, -1000));
  const { status, stderr } = await runCli(words(RUN), { cwd });
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/warning: the source of sample b: A WAV file ends before/),
  ]);
});

test("a failed sample is named and counted, and --resume runs only it", async () => {
  const { cwd, begun } = workspace({ trouble: "throw" });
  const { status, stdout, stderr } = await runCli(words(`${RUN} --format json`), { cwd });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/sample b failed: the agent threw: no luck/)]);
  expect(JSON.parse(stdout).systems[0].scores.al).toMatchObject({ value: 625, skipped: { "agent-error": 1 } });
  writeFileSync(join(cwd, "trouble"), "");
  expect((await resultOfCli(words(`${RUN} --resume`), { cwd })).systems[0]?.scores.al?.scored).toBe(2);
  expect(begun()).toBe("abb");
});

test.skipIf(process.platform === "win32")("Ctrl-C ends a spinning agent, and the same command carries on", async () => {
  const { cwd, begun } = workspace({ trouble: "spin" });
  const { child, outcome } = startCli(words(RUN), { cwd });
  await expect.poll(begun, { timeout: 60_000 }).toBe("ab");
  child.kill("SIGINT");
  expect((await outcome).status).toBe(130);
  writeFileSync(join(cwd, "trouble"), "");
  expect((await resultOfCli(words(RUN), { cwd })).systems[0]?.scores.al?.scored).toBe(2);
  expect(begun()).toBe("abb");
});

test("a run whose scoring fails is not recorded again", async () => {
  const { cwd, begun } = workspace({ "agent.mjs": `${AGENT}\nappendFileSync("blocked", "");` });
  // The folder for the scores turns into a file once the agent has started.
  expect((await runCli(words(`${RUN} --out blocked`), { cwd })).status).toBeGreaterThan(1);
  expect((await resultOfCli(words(RUN), { cwd })).systems[0]?.scores.al?.scored).toBe(2);
  expect(begun()).toBe("ab");
});

test("whole recordings are fed, and their output is cut into the reference sentences", async () => {
  const spans = ["a", "b"].flatMap((name) => [0, 2].map((offset) => ({ wav: `${name}.wav`, offset, duration: 1 })));
  const { cwd } = workspace({
    "segments.json": JSON.stringify(spans),
    "target.txt": "the cat sleeps\nall day\n".repeat(2),
  });
  const { systems } = await resultOfCli(words(`${RUN} --segments segments.json`), { cwd });
  // The first sentence's first word comes at its end, and the second's a second after its start.
  expect(systems[0]?.scores["stream-laal"]).toMatchObject({ value: 1000, scored: 4 });
});

test("a system that waits for the end has no YAAL, which is no error", async () => {
  const { cwd } = workspace({
    "agent.mjs": "export default async function* (a) { for await (const _ of a); yield 'x' }",
  });
  const { systems } = await resultOfCli(words(RUN), { cwd });
  expect(systems[0]?.scores).toMatchObject({ al: { value: 3000 }, yaal: { value: null } });
});

test.for([
  [RUN.replace("target.txt", "short.txt"), /short\.txt/],
  [RUN.replace("source.txt", "lost.txt"), /nowhere\.wav/],
  [RUN.replace("agent.mjs", "agent.py"), /needs --agent-class/],
  [`${RUN} --metrics laall`, /Did you mean laal/],
  [`${RUN} --baseline nobody`, /nobody/],
  [`${RUN} --group-by accent`, /accent/],
  [`${RUN} --metrics long-yaal`, /long-yaal cannot score this run.*--segments/],
  [`${RUN} --require discontinuity-sum<100`, /discontinuity-sum cannot score this run/],
  [`${RUN} --metrics comet`, /COMET|comet/],
  [`${RUN} --metrics utmos`, /UTMOS|utmos/],
  [`${RUN} --task s2s --quality --target-lang zu`, /zu/],
  [`${RUN} --task s2s --quality --asr-model ./nowhere.pt`, /nowhere\.pt/],
  [`${RUN} --task s2s --textgrids nowhere`, /nowhere/],
  [`${RUN} --segments one.yaml`, /one\.yaml/],
  [`${RUN} --not-worse-than nowhere`, /nowhere/],
  [`${RUN} --not-worse-than output --out elsewhere`, /would replace the run/],
  [`${RUN} --segments broken.yaml`, /broken\.yaml/],
  ["latency --source source.txt", /needs a system/],
  ["latency --log run --clock virtual", /cannot be used with/],
] as const)("%s is refused before anything runs", async ([line, message]) => {
  const { cwd, begun } = workspace({
    "short.txt": "one\n",
    "lost.txt": "a.wav\nnowhere.wav\n",
    "broken.yaml": "- {wav: a.wav}\n",
    "one.yaml": "- {wav: a.wav, offset: 0, duration: 1}\n",
  });
  expect(await runCli(words(line), { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(begun()).toBe("");
});

test("a model's folder that lacks its files is refused before anything runs", async () => {
  const { cwd, begun } = workspace();
  const { status, stderr } = await runCli(words(`${RUN} --task s2s --quality --asr-model .`), { cwd });
  expect([status, stderr, begun()]).toEqual([3, expect.stringContaining("has no model.safetensors"), ""]);
});

test.skipIf(process.platform === "win32")("--slurm submits a script that runs the same command", async () => {
  const { cwd, begun } = workspace({ "bin/sbatch": '#!/bin/sh\necho "Submitted $1"\n' });
  chmodSync(join(cwd, "bin/sbatch"), 0o755);
  const output = 'it\'s $(touch expanded) `x` "y"\nz';
  const env = { PATH: `${join(cwd, "bin")}${delimiter}${process.env.PATH}` };
  const { status, stdout } = await runCli([...words(RUN), "--slurm", "--output", output], { cwd, env });
  expect([status, stdout, begun()]).toEqual([0, expect.stringMatching(/^Submitted .*run\.sh/s), ""]);

  execFileSync("bash", ["run.sh"], { cwd: join(cwd, output), stdio: "pipe" });
  expect(existsSync(join(cwd, output, "result.json"))).toBe(true);
  expect(existsSync(join(cwd, "expanded"))).toBe(false);
});

test.for([
  "",
  "--latency-unit char --no-use-ref-len --repair-elapsed --atd-segment-ms 500",
  "--segments talk.yaml --reference sentences.txt --resegmenter min-wer --mweralign 1.0.1",
])("latency --log and score --log give the same figures and signatures with the flags '%s'", async (flags) => {
  const talk = {
    index: 0,
    source: ["talk.wav"],
    source_length: 4000,
    prediction: "the cat sleeps all day",
    reference: "the cat sleeps all",
    delays: [1000, 1000, 2000, 3000, 4000],
    elapsed: [1100, 1200, 2300, 3400, 4500],
  };
  const cwd = folderWith({
    "talk.log": JSON.stringify(talk),
    "talk.yaml": "- {wav: talk.wav, offset: 0, duration: 2}\n- {wav: talk.wav, offset: 2, duration: 2}\n",
    "sentences.txt": "the cat sleeps\nall day\n",
  });
  const scoresOf = async (command: string) =>
    (await resultOfCli(words(`${command} --log talk.log --target-lang en ${flags}`.trim()), { cwd })).systems[0]!
      .scores;
  const [headline, all] = await Promise.all([scoresOf("latency --quality"), scoresOf("score")]);
  expect(Object.values(headline).filter(({ value }) => value !== null).length).toBeGreaterThan(2);
  for (const [id, score] of Object.entries(headline)) expect(score, id).toEqual(all[id]);
});

test("a table's languages reach the system, the log and the tokenizer", async () => {
  const { cwd } = workspace({
    "set.csv": "clip,target_lang,Gold\na.wav,zh,今天下雨了吧\nb.wav,de,es regnet heute wohl\n",
    "agent.mjs": `export default async function* (audio, { targetLang }) {
      for await (const _ of audio);
      yield { zh: "今天下雨了啊", de: "es regnet heute wohl" }[targetLang];
    }`,
  });
  const line =
    "latency --source set.csv --target set.csv --column source_audio=clip --agent-script agent.mjs --clock virtual";
  const { systems } = await resultOfCli(words(`${line} --quality`), { cwd });
  // sacreBLEU's, with its zh and 13a tokenizers.
  expect(systems[0]?.scores.bleu?.value).toBeCloseTo((75.98356856515926 + 100) / 2, 9);
  const log = readFileSync(join(cwd, "output", "instances.log"), "utf8")
    .trim()
    .split("\n");
  expect(log.map((entry) => JSON.parse(entry).delays.length)).toEqual([6, 4]);
  expect((await resultOfCli(words("latency --log output --quality"), { cwd })).systems).toEqual(systems);
});
