import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import type { JsonObject, Sample } from "@openstbench/core";
import { type EvaluateOptions, evaluate } from "@openstbench/engine";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { kill, PASSWORD, startProcess, startRedis, until } from "../test/redis.ts";
import { offersOn, workersOn } from "./board.ts";
import { type AcceptWork, queueRunner, startQueueWorker } from "./index.ts";

const testFile = (name: string) => fileURLToPath(new URL(`../test/${name}`, import.meta.url));

const samplesOf = (count: number): Sample[] =>
  Array.from({ length: count }, (_, index) => ({ id: `${index}`, hypothesis: "a".repeat(index + 1) }));

function evaluation(samples: readonly Sample[], options: JsonObject = {}): EvaluateOptions {
  const metrics = [{ module: testFile("length-metric.js"), export: "lengthMetric", options }];
  return { systems: [{ name: "system", samples }], metrics, cache: false };
}

async function throughQueue(url: string, options: EvaluateOptions, waitMs?: number) {
  const runner = await queueRunner({ url, waitMs });
  return evaluate({ ...options, runner }).finally(runner.close);
}

const scoreThroughQueue = async (...args: Parameters<typeof throughQueue>) =>
  (await throughQueue(...args)).result.systems[0]!.scores.length!;

async function startWorker(url: string, name: string, accept: AcceptWork = (asked) => asked) {
  const worker = await startQueueWorker({ url, name, accept });
  onTestFinished(worker.close);
  return worker;
}

function workspace() {
  const folder = folderWith({ journal: "", gate: "closed", "clip.wav": "1234" });
  const [journal, gate, clip] = [join(folder, "journal"), join(folder, "gate"), join(folder, "clip.wav")];
  const begun = (): { worker: number; model: number; ids: string[] }[] =>
    JSON.parse(`[${readFileSync(journal, "utf8").split("\n").slice(0, -1)}]`);
  return { journal, gate, clip, begun, openGate: () => writeFileSync(gate, "open") };
}

function client(url: string): Redis {
  const redis = new Redis(url).on("error", () => {});
  onTestFinished(() => redis.disconnect());
  return redis;
}

test("with one of two workers killed mid-batch and the server restarted, the scores are the same", async () => {
  const redis = await startRedis();
  const { journal, gate, clip, begun, openGate } = workspace();
  const samples = samplesOf(60).map((sample) => ({ ...sample, targetAudio: clip }));
  const [victim] = [1, 2].map(() => startProcess(process.execPath, [testFile("worker.js"), redis.url]).child);
  const running = throughQueue(redis.url, evaluation(samples, { journal, gate, blockMs: 250 }));

  await until(() => begun().length === 2);
  await kill(victim!);
  openGate();
  const lost = begun().find(({ worker }) => worker === victim!.pid)!;
  await until(() => begun().length > 5);
  await redis.stop();
  expect(begun().length).toBeLessThan(30);
  await redis.start();

  const [queued, alone] = [await running, await evaluate(evaluation(samples))];
  expect(queued.result.systems).toEqual(alone.result.systems);
  expect(queued.samples).toEqual(alone.samples);
  expect(begun().filter(({ ids }) => ids[0] === lost.ids[0]).length).toBeGreaterThan(1);
});

test("a dead worker's batch goes to another, and a batch that outlasts its lock runs once", async () => {
  const { url } = await startRedis();
  const { journal, begun } = workspace();
  const workers = [1, 2].map(() => startProcess(process.execPath, [testFile("worker.js"), url]).child);
  const running = scoreThroughQueue(url, evaluation(samplesOf(2), { journal, blockMs: 5000 }));
  await until(() => begun().length === 1);
  await kill(workers.find(({ pid }) => pid === begun()[0]!.worker)!);
  expect(await running).toMatchObject({ value: (1 + Math.SQRT2) / 2, scored: 2 });
  expect(begun()).toHaveLength(2);
});

test("a worker that leaves hands its batch back, and the model of one that stays is kept warm", async () => {
  const { url } = await startRedis();
  const { journal, gate, begun, openGate } = workspace();
  const options = evaluation(samplesOf(2), { journal, gate });
  const first = await startWorker(url, "first");
  const running = scoreThroughQueue(url, options);
  await until(() => begun().length === 1);
  await first.close();
  openGate();
  await startWorker(url, "second");
  expect(await running).toEqual(await scoreThroughQueue(url, options));
  const [, model, again] = begun().map((batch) => batch.model);
  expect(again).toBe(model);
});

test("a sample that always fails is tried a bounded number of times, and costs only itself", async () => {
  const { url } = await startRedis();
  const { journal, begun } = workspace();
  await startWorker(url, "only");
  const samples = [...samplesOf(3), { id: "bad", hypothesis: "poison" }];
  const run = await throughQueue(url, evaluation(samples, { journal }));
  expect(run.result.systems[0]?.scores.length).toMatchObject({ scored: 3, skipped: { "metric-error": 1 } });
  expect(run.samples[3]?.skipped?.length?.reason).toMatch(/gave up after 3 attempts.*status 1/);
  expect(begun().filter(({ ids }) => ids.includes("bad"))).toHaveLength(6);
});

test("a worker with another model is refused, and holds nobody up", async () => {
  const { url } = await startRedis();
  await startWorker(url, "odd", (asked) => ({ ...asked, options: { digest: "two" } }));
  const refused = await scoreThroughQueue(url, evaluation(samplesOf(4)), 2000);
  expect(refused.reason).toMatch(/odd refuses length: it has length\|model:two, and the run has length\|model:one/);
  await startWorker(url, "right");
  expect(await scoreThroughQueue(url, evaluation(samplesOf(4)))).toMatchObject({ scored: 4 });
});

test.for([
  ["disk", /broken refuses length: it cannot run it: the disk is full/],
  ["memory", /broken refuses length: it cannot run it: out of memory/],
] as const)("a worker that lacks the %s steps back, and costs no sample", async ([broken, note]) => {
  const { url } = await startRedis();
  await startWorker(url, "broken", (asked) => ({ ...asked, options: { broken } }));
  const notes: unknown[] = [];
  const onProgress: EvaluateOptions["onProgress"] = (event) => void notes.push(event.note);
  const running = scoreThroughQueue(url, { ...evaluation(samplesOf(30)), onProgress });
  await until(() => note.test(notes.join()));
  await startWorker(url, "sound");
  expect(await running).toMatchObject({ scored: 30 });
});

test.for([
  "redis://:se%cret@127.0.0.1:1",
  "redis://127.0.0.1:1#secret@127.0.0.1",
  "redis://127.0.0.1:1?secret@127.0.0.1",
])("a password that is not percent-encoded is refused, unshown: %s", async (url) => {
  await expect(queueRunner({ url })).rejects.toThrow(/address cannot be read/);
});

test("a worker of another version refuses", async () => {
  const { url } = await startRedis();
  await startWorker(url, "old");
  const redis = client(url);
  const offer = { description: { module: "m", export: "e" }, fields: [], signature: "s", postedAt: 0 };
  await offersOn(redis).post("q", { ...offer, queue: "q", version: "99.0.0" });
  await expect
    .poll(async () => (await workersOn(redis).read()).live[0]?.refusals.q, { timeout: 60_000 })
    .toMatch(/the run has 99\.0\.0/);
});

test("a worker that finds other audio under a path refuses", async () => {
  const { url } = await startRedis();
  const { clip } = workspace();
  const running = scoreThroughQueue(url, evaluation([{ id: "a", hypothesis: "a", targetAudio: clip }]));
  const redis = client(url);
  await expect.poll(() => redis.keys("*:wait"), { timeout: 60_000 }).toHaveLength(1);
  writeFileSync(clip, "4321");
  await startWorker(url, "elsewhere");
  expect(await running).toMatchObject({ value: null, reason: expect.stringContaining(`it lacks ${clip}`) });
});

test("audio in memory is refused", async () => {
  const { url } = await startRedis();
  const samples = [{ id: "a", hypothesis: "a", targetAudio: new Uint8Array(4) }];
  await expect(throughQueue(url, evaluation(samples))).rejects.toThrow(/in memory/);
});

test("a cancelled run ends, and leaves nothing on the server", async () => {
  const { url } = await startRedis();
  const stop = new AbortController();
  const running = throughQueue(url, { ...evaluation(samplesOf(40)), signal: stop.signal });
  const redis = client(url);
  await expect.poll(() => redis.dbsize(), { timeout: 60_000 }).toBeGreaterThan(20);
  stop.abort();
  await expect(running).rejects.toThrow(/abort/);
  expect(await redis.keys("*")).toEqual([]);
});

test("no worker, a lost server, no server and a wrong password are said plainly, without the password", async () => {
  const { url, stop } = await startRedis();
  const options = evaluation(samplesOf(2));
  const failureOf = (address: string) => queueRunner({ url: address }).catch((error) => inspect(error, { depth: 9 }));
  const said = [(await scoreThroughQueue(url, options, 2000)).reason, await failureOf(url.replace("@", "x@"))];
  const runner = await queueRunner({ url, waitMs: 500 });
  await stop();
  said.push((await evaluate({ ...options, runner }).finally(runner.close)).result.systems[0]?.scores.length?.reason);
  said.push(await failureOf(url), await failureOf(url.replace("redis:", "http:")));

  const patterns = [/no worker has connected/, /WRONGPASS/, /has not answered/, /ECONNREFUSED/, /cannot be read/];
  expect(said).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  expect(said.join()).not.toContain(PASSWORD);
  expect(said.join()).not.toContain("certificate");
  expect(await failureOf(url.replace("redis:", "rediss:"))).toContain("NODE_EXTRA_CA_CERTS");
});

test("a worker keeps a model for another language, but loads it again once its file has changed", async () => {
  const { url } = await startRedis();
  await startWorker(url, "only");
  const file = join(folderWith({ weight: "1" }), "weight");
  const metrics = [{ module: testFile("weight-metric.js"), export: "weightMetric", options: { file } }];
  const statsIn = async (targetLang: string) =>
    (await throughQueue(url, { ...evaluation(samplesOf(1)), metrics, targetLang })).samples[0]!.stats.weight;
  const first = await statsIn("de");
  expect(first).toMatchObject({ weight: 1 });
  expect(await statsIn("fr")).toEqual(first);
  writeFileSync(file, "2");
  expect(await statsIn("ja")).toMatchObject({ weight: 2 });
});
