import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { parseLog } from "@openstbench/latency";
import { expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { outcomesOf, sourcesOf, tone } from "../test/audio.ts";
import { type RunAgentOptions, runAgent, type StreamingAgent, type StreamingSystem } from "./index.ts";
import { systemOf } from "./system.ts";

const sources = sourcesOf({ a: tone(40), b: tone(60), c: tone(80) });

/** Says `word`, except that it throws on the sample `failing`. */
function system(word: string, { version = 1, failing = "" } = {}): StreamingSystem {
  const agent: StreamingAgent = async function* (audio, { id }) {
    for await (const _ of audio);
    if (id === failing) throw new Error("no luck");
    yield word;
  };
  return { ...systemOf(agent), identity: async () => ({ version }) };
}

const run = async (agent: StreamingSystem, outputDir: string, options: RunAgentOptions = {}) =>
  outcomesOf((await runAgent(agent, sources, { clock: "virtual", outputDir, ...options })).samples);

const entriesIn = (folder: string) => parseLog(readFileSync(join(folder, "instances.log"), "utf8")).entries;

async function interruptedFolder(): Promise<string> {
  const folder = folderWith();
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: ({ done = 0 }) => void (done === 2 && stop.abort()) };
  await expect(run(system("first"), folder, options)).rejects.toThrow(/abort/);
  return folder;
}

test("the log holds the traces, and the failures", async () => {
  const outputDir = folderWith();
  const { samples } = await runAgent(system("word", { failing: "b" }), sources, { clock: "virtual", outputDir });
  const entries = entriesIn(outputDir);
  expect(entries.map((entry) => entry.trace)).toEqual(samples.map((sample) => sample.trace));
  expect(entries[1]?.failure).toMatchObject({ skipped: "agent-error", reason: expect.stringContaining("no luck") });
  expect(readFileSync(join(outputDir, "config.yaml"), "utf8")).toBe("source_type: speech\ntarget_type: text\n");
});

test("an interrupted run carries on, past a line that was cut off", async () => {
  const folder = await interruptedFolder();
  appendFileSync(join(folder, "instances.log"), '{"index": 2, "predi');
  expect(await run(system("second"), folder)).toEqual(["first", "first", "second"]);
  expect(entriesIn(folder).map((entry) => entry.id)).toEqual(["a", "b", "c"]);
});

test.for([
  ["the system has changed", system("second", { version: 2 }), {}],
  ["a setting has changed", system("second"), { segmentMs: 10 }],
  ["resuming is declined", system("second"), { resume: false }],
] as const)("it starts afresh if %s", async ([, agent, options]) => {
  expect(await run(agent, await interruptedFolder(), options)).toEqual(["second", "second", "second"]);
});

test("a finished run is repeated whole, or on request only where it failed", async () => {
  const folder = folderWith();
  await run(system("first", { failing: "b" }), folder);
  expect(await run(system("second", { version: 2 }), folder, { resume: true })).toEqual(["first", "second", "first"]);
  expect(await run(system("third", { version: 2 }), folder)).toEqual(["third", "third", "third"]);
  await expect(run(system("x"), folder, { resume: true, segmentMs: 10 })).rejects.toThrow(/other settings/);
});

test("an earlier run's speech never stands as this run's", async () => {
  const outputDir = folderWith({ "wavs/1_pred.wav": encodeWav(tone(10)), "wavs/7_pred.wav": "", "wavs/notes.txt": "" });
  const agent: StreamingAgent = async function* (_, { id }) {
    if (id === "a") yield { audio: tone(100), transcript: "hello" };
  };
  const { samples } = await runAgent(agent, sources, { task: "s2s", outputDir });
  expect(samples.map((sample) => sample.targetAudio)).toEqual([
    join(outputDir, "wavs/0_pred.wav"),
    undefined,
    undefined,
  ]);
  expect(readdirSync(join(outputDir, "wavs")).sort()).toEqual(["0_pred.txt", "0_pred.wav", "notes.txt"]);
});

test("a run does not overwrite its own sources", async () => {
  const outputDir = folderWith({ "wavs/0_pred.wav": encodeWav(tone(10)) });
  const own = sourcesOf({ a: join(outputDir, "wavs/0_pred.wav") });
  await expect(runAgent(system("word"), own, { outputDir })).rejects.toThrow(/overwrite its own source/);
});

test("a system that cannot start leaves the earlier log alone", async () => {
  const folder = folderWith();
  await run(system("first"), folder);
  await expect(run({ connect: () => Promise.reject(new Error("down")) }, folder)).rejects.toThrow("down");
  expect(entriesIn(folder)).toHaveLength(3);
});

test("earlier runs are moved aside whole, each with its own speech and scores", async () => {
  const outputDir = folderWith();
  for (const transcript of ["one", "two", "three"]) {
    const agent: StreamingAgent = async function* () {
      yield { audio: tone(10), transcript };
    };
    await runAgent(agent, sources, { task: "s2s", outputDir });
    expect(readdirSync(outputDir)).not.toContain("result.json");
    writeFileSync(join(outputDir, "result.json"), transcript);
  }
  const read = (name: string) => readFileSync(join(outputDir, name), "utf8").trim();
  expect(["earlier/1/wavs/0_pred.txt", "earlier/1/result.json"].map(read)).toEqual(["one", "one"]);
  expect(entriesIn(join(outputDir, "earlier/2"))[0]?.hypothesis).toBe("two");
});

test("a run whose finish is deferred counts as interrupted until then", async () => {
  const outputDir = folderWith();
  await run(system("first"), outputDir, { deferFinish: true });
  const again = await runAgent(system("second"), sources, { clock: "virtual", outputDir, deferFinish: true });
  expect(again.resumed).toBe(3);
  await again.finish();
  expect(await run(system("third"), outputDir)).toEqual(["third", "third", "third"]);
});

test("resuming another system's log says that the two are mixed", async () => {
  const notes: unknown[] = [];
  const options: RunAgentOptions = { resume: true, onProgress: ({ note }) => void notes.push(note) };
  await run(system("second", { version: 2 }), await interruptedFolder(), options);
  expect(notes[0]).toMatch(/2 of 3 .* will mix the two/);
});

test("a folder in which a living run records is refused", async () => {
  const held = folderWith({ "recording.lock": JSON.stringify({ host: hostname(), pid: process.ppid }) });
  await expect(run(system("word"), held)).rejects.toThrow(/another run .* is recording here/);

  const folder = folderWith();
  const agent: StreamingAgent = async function* () {
    yield await run(system("inner"), folder).then(String, () => "refused");
  };
  expect(await run(systemOf(agent), folder)).toEqual(["refused", "refused", "refused"]);
});

test("a user's own config.yaml is not overwritten", async () => {
  await expect(run(system("word"), folderWith({ "config.yaml": "k: 3\n" }))).rejects.toThrow(/would overwrite/);
});
