import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { NODE, outcomesOf, PRELUDE, setOf, suiteWith } from "../../test/suites.ts";

test("a command that misbehaves loses that sample alone, and is given it again", async () => {
  const ids = ["crash", "hang", "flood", "shout", "mute", "fork", "good"];
  const program = `${PRELUDE} note(args[0]);
    const id = fs.existsSync("broken") ? args[0] : "good";
    if (id === "crash") throw new Error("no luck with " + process.env.MY_API_KEY);
    if (id === "hang") hang();
    const flood = (stream) => stream.write("x".repeat(1e6), () => flood(stream));
    if (id === "flood") flood(process.stdout);
    if (id === "shout") flood(process.stderr);
    if (id === "fork") require("node:child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 99)"], { stdio: "inherit" }).unref();
    if (id !== "mute") fs.copyFileSync(args[1], args[2]);
    console.log("text");`;
  vi.stubEnv("MY_API_KEY", "very-secret-key");
  onTestFinished(() => void vi.unstubAllEnvs());
  const mine = {
    command: [NODE, "system.cjs", "{id}", "{source_audio}", "{target_audio}"],
    time_limit: 5,
    concurrency: 2,
  };
  const { run, calls, path } = suiteWith({ mine }, { ...setOf(ids), "system.cjs": program, broken: "" });

  const { samples } = await run();
  const lost = ["agent-exited", "time-limit", "bad-output", "bad-output", "no-output"];
  expect(outcomesOf(samples)).toEqual([...lost, "text", "text"]);
  expect(samples[0]!.absent!.targetAudio!.reason).toContain("ended with status 1: Error: no luck with ***");
  expect(readFileSync(path("out/outputs/mine/1/a/outputs.jsonl"), "utf8")).not.toContain("very-secret");

  calls();
  rmSync(path("broken"));
  expect([outcomesOf((await run({ retry: false })).samples), calls()]).toEqual([[...lost, "text", "text"], []]);
  const again = await run();
  expect([outcomesOf(again.samples), calls().sort()]).toEqual([ids.map(() => "text"), ids.slice(0, 5).sort()]);
  expect(again.warnings).toContainEqual(expect.objectContaining({ code: "second-attempt", samples: ids.slice(0, 5) }));
});

test("a command that only speaks has no text, rather than an empty one", async () => {
  const files = { ...setOf(["a"]), "system.cjs": `${PRELUDE} fs.copyFileSync(args[0], args[1]);` };
  const { samples } = await suiteWith(
    { mine: { command: [NODE, "system.cjs", "{source_audio}", "{target_audio}"] } },
    files,
  ).run();
  expect(samples).toMatchObject([{ hypothesis: undefined, targetAudio: expect.any(String) }]);
});

function batchOf(body: string, ids: readonly string[], keys: object = {}) {
  const program = `${PRELUDE} const rows = rowsOf(args[0]); note(rows.map((row) => row.id).join(""));
    const speak = (row) => fs.copyFileSync(row.source_audio, row.target_audio); ${body}`;
  const mine = { batch: [NODE, "system.cjs", "{manifest}", "{out}"], ...keys };
  return suiteWith({ mine }, { ...setOf(ids), "system.cjs": program });
}

test("a batch program is started once, on the samples still to do", async () => {
  const { run, calls } = batchOf("for (const row of rows.reverse()) { speak(row); answer(args[1], row.id); }", [
    ..."abc",
  ]);
  await run({ limit: 1 });
  const { samples } = await run();
  await run();
  expect([calls(), outcomesOf(samples)]).toEqual([
    ["a", "bc"],
    ["text of a", "text of b", "text of c"],
  ]);
  for (const { sourceAudio, targetAudio } of samples)
    expect(readFileSync(`${targetAudio}`)).toEqual(readFileSync(`${sourceAudio}`));
});

test.for([
  ["crashes", "process.abort()", "agent-exited"],
  ["hangs", "hang()", "time-limit"],
  ["writes no speech", "{ answer(args[1], row.id); continue; }", "no-output"],
  ["writes no text", "{ speak(row); continue; }", "no-output"],
  ["writes a bad line", '{ fs.appendFileSync(args[1], "{oops\\n"); continue; }', "no-output"],
] as const)("a batch program that %s on a sample loses only that", async ([, fault, code]) => {
  const body = `for (const row of rows) { if (row.id === "b") ${fault}\n speak(row); answer(args[1], row.id); }`;
  const { samples } = await batchOf(body, [..."abc"], { time_limit: 2 }).run();
  expect(outcomesOf(samples)).toEqual(["text of a", code, "text of c"]);
});

test.for([
  ["as each ends", "for (const { id } of rows) { if (bad(id)) process.exit(1); answer(args[1], id); }"],
  [
    "at the end",
    "if (rows.some(({ id }) => bad(id))) process.exit(1); for (const { id } of rows) answer(args[1], id);",
  ],
])("a batch program that answers %s loses only the samples that crash it, on every call", async ([, loop]) => {
  const ids = [..."abcdefghij"];
  const { run } = batchOf(`const bad = (id) => "cdei".includes(id); ${loop}`, ids);
  const expected = ids.map((id) => ("cdei".includes(id) ? "agent-exited" : `text of ${id}`));
  for (const { samples, stopped } of [await run(), await run()])
    expect([outcomesOf(samples), stopped.size]).toEqual([expected, 0]);
});

test("a batch program that fails from the start is stopped and not scored, and the next call goes on", async () => {
  const body = 'for (const { id } of rows) { if (id < "d") process.exit(4); answer(args[1], id); }';
  const { run } = batchOf(body, [..."abcde"]);
  const { systems, warnings, stopped } = await run();
  expect([systems, stopped.get("mine")]).toEqual([[], expect.stringMatching(/3 samples in a row failed: .*status 4/)]);
  expect(warnings).toMatchObject([{ code: "system-unfinished", system: "mine" }]);
  expect(outcomesOf((await run()).samples)).toEqual([...Array(3).fill("agent-exited"), "text of d", "text of e"]);
});

test("a batch program is given no reference, and is run again when a column that it is given changes", async () => {
  const body = `for (const row of rows) fs.appendFileSync(args[1], JSON.stringify({ ...row, hypothesis: row.hint + (row.reference ?? "") }) + "\\n");`;
  const { run, path } = batchOf(body, ["a"]);
  for (const hint of ["one", "two"]) {
    writeFileSync(path("set.jsonl"), JSON.stringify({ id: "a", source: "s", reference: "r", hint }));
    expect(outcomesOf((await run()).samples)).toEqual([hint]);
  }
});

test("speech that was cut off by a crash is asked for again, and a file that is no audio is a failure", async () => {
  const body = `for (const row of rows) {
    if (row.id === "b" && !fs.existsSync("once")) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      fs.writeFileSync("once", ""); fs.writeFileSync(row.target_audio, fs.readFileSync(row.source_audio).subarray(0, 99)); process.exit(1);
    }
    if (row.id === "c") fs.writeFileSync(row.target_audio, "no audio"); else speak(row); }`;
  const [, cut, text] = (await batchOf(body, [..."abc"]).run()).samples;
  expect(readFileSync(`${cut!.targetAudio}`)).toEqual(readFileSync(`${cut!.sourceAudio}`));
  expect(text!.absent).toMatchObject({ targetAudio: { skipped: "bad-output" } });
});

test("a key among a program's arguments is not quoted from its messages", async () => {
  const command = [NODE, "system.cjs", "--api-key", "first-key", "--token=second-key", "--max-tokens", "256"];
  const files = { ...setOf(["a"]), "system.cjs": `${PRELUDE} console.error(...args); process.exit(1);` };
  const { samples } = await suiteWith({ mine: { command } }, files).run();
  expect(samples[0]!.absent!.hypothesis!.reason).toContain("--api-key *** --token=*** --max-tokens 256");
});

test("a batch program that was interrupted between its texts and its speech finishes both", async () => {
  const body = `for (const row of rows) { if (row.id === "c" && !fs.existsSync("once")) { fs.writeFileSync("once", ""); hang(); } answer(args[1], row.id); }
    rows.forEach(speak);`;
  const { run, folder } = batchOf(body, [..."abc"]);
  const stop = new AbortController();
  const interrupted = run({ signal: stop.signal }).catch((error) => error.name);
  await vi.waitUntil(() => readdirSync(folder).includes("once"), { timeout: 60_000 });
  stop.abort();
  expect(await interrupted).toBe("AbortError");
  const { samples } = await run();
  expect(samples.map(({ hypothesis, targetAudio }) => Boolean(hypothesis && targetAudio))).toEqual([true, true, true]);
});

test("an agent is loaded once for all sets, in the suite's folder, and one that cannot start stops only itself", async () => {
  const agent = `import { appendFileSync } from "node:fs";
    appendFileSync("calls.log", "loaded\\n");
    export default async function* (audio, { id }) { for await (const chunk of audio) yield { audio: chunk, transcript: id }; }`;
  const streamed = { task: "s2s", clock: "virtual", segment_size: 100 };
  const { run, calls, path } = suiteWith(
    {},
    { ...setOf(["a"], 0.2), "agent.mjs": agent, "broken.mjs": "throw new Error('no model')" },
  );
  const set = { path: "set.jsonl" };
  const systems = { broken: { agent: "broken.mjs" }, mine: { agent: "agent.mjs", ...streamed } };
  writeFileSync(path("suite.yaml"), JSON.stringify({ sets: { a: set, b: set }, systems }));
  const { systems: scored, samples, stopped } = await run();
  expect([scored.map(({ name }) => name), [...stopped]]).toEqual([
    ["mine"],
    [["broken", expect.stringContaining("no model")]],
  ]);
  expect(samples).toMatchObject([
    { hypothesis: "a a", trace: { output: { delays: [100, 200], durationsMs: [100, 100] } } },
  ]);
  expect(calls()).toEqual(["loaded"]);
});
