import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { seededRandom } from "@openstbench/core/internal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { SHORT_CASES, SPELT_SEGMENTS, writeWithNumerals } from "../../../comet/test/models.ts";
import { numberMetric } from "../../../engine/test/metrics.ts";
import { weightedLength } from "../../test/weighted-length.ts";
import { clearCache, openScorer, type Run, ScorerBusyError, type ScorerOptions, score } from "../index.ts";

async function opened(options: ScorerOptions) {
  const scorer = await openScorer(options);
  onTestFinished(() => scorer.close());
  const call = (texts: readonly string[], signal?: AbortSignal) =>
    scorer.score({ samples: texts.map((hypothesis) => ({ hypothesis })), signal });
  const lengthsOf = async (...texts: string[]) => scoresIn(await call(texts));
  return { scorer, call, lengthsOf };
}

const scoresIn = ({ samples }: Run, id = "length") => samples.map(({ scores }) => scores[id]);
const expectEnded = (pid: number) => expect(() => process.kill(pid, 0)).toThrow("ESRCH");

test("overlapping calls get the publisher's COMET scores, and the very run that score() gives", async () => {
  const folder = folderWith();
  const checkpoint = writeWithNumerals("comet-da", folder);
  const settings = { models: { comet: folder }, metrics: ["comet", "chrf"], cache: false };
  await using scorer = await openScorer(settings);
  const runs = await Promise.all(SPELT_SEGMENTS.map((sample) => scorer.score({ samples: [sample], targetLang: "de" })));
  expect(runs.flatMap((run) => scoresIn(run, "comet"))).toEqual(SHORT_CASES.map((it) => expect.closeTo(it.score, 4)));

  const systems = [{ name: "a", samples: [{ id: "0", ...SPELT_SEGMENTS[0]! }] }];
  const once = await score({ ...settings, systems });
  await using fresh = await openScorer(settings);
  expect(await fresh.score({ systems })).toEqual(once);

  rmSync(checkpoint);
  const withNoFile = (it: Promise<Run>) => it.then(JSON.stringify, String);
  expect(await withNoFile(fresh.score({ systems }))).toBe(await withNoFile(score({ ...settings, systems })));
});

test("one process serves all calls and languages, and close() ends it", async () => {
  const model = weightedLength();
  const { scorer, lengthsOf } = await opened(model.options);
  expect(await lengthsOf("a", "bb")).toEqual([1, 2]);
  expect(scoresIn(await scorer.score({ samples: [{ hypothesis: "ccc" }], targetLang: "ja" }))).toEqual([3]);
  const last = lengthsOf("dddd");
  await scorer.close();
  expect(await last, "a call under way is finished").toEqual([4]);
  expect(model.pids()).toHaveLength(1);
  expectEnded(model.pids()[0]!);
  await expect(lengthsOf("a")).rejects.toThrow("the scorer is closed");
});

test("calls that wait share a batch, and a cancelled one leaves them and the model alone", async () => {
  const model = weightedLength();
  const { call, lengthsOf } = await opened(model.options);
  const [running, waiting] = [new AbortController(), new AbortController()];
  const held = call(["hold"], running.signal);
  await model.untilHeld();
  const dropped = call(["dropped"], waiting.signal);
  const texts = Array.from({ length: 10 }, (_, index) => "x".repeat(index + 1));
  const others = texts.map((text) => lengthsOf(text));
  // The model is blocked, so timers run only if it is in another process.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  running.abort(new Error("too late"));
  waiting.abort();
  await expect(held).rejects.toThrow("too late");
  await expect(dropped).rejects.toThrow("aborted");

  model.letGo();
  expect(await Promise.all(others)).toEqual(texts.map(({ length }) => [length]));
  // Calls made at once read the cache side by side, so they may join the line in any order.
  const batches = model.batches().map((batch) => batch.texts);
  expect(batches.map(({ length }) => length)).toEqual([1, 8, 2]);
  expect(batches.flat().sort()).toEqual(["hold", ...texts]);
  expect(model.pids()).toHaveLength(1);
});

test("a model that hangs is left by cancelling its calls and closing", async () => {
  const model = weightedLength();
  const { scorer, call } = await opened(model.options);
  const controller = new AbortController();
  const held = call(["hold"], controller.signal);
  await model.untilHeld();
  controller.abort();
  await expect(held).rejects.toThrow("aborted");
  await scorer.close();
  expectEnded(model.pids()[0]!);
});

test("a process that is killed, idle or at work, is started again for the same call", async () => {
  const model = weightedLength();
  const { lengthsOf } = await opened(model.options);
  await lengthsOf("a");
  process.kill(model.pids()[0]!, "SIGKILL");
  expect(await lengthsOf("bb")).toEqual([2]);
  const held = lengthsOf("hold");
  await model.untilHeld();
  process.kill(model.pids()[1]!, "SIGKILL");
  model.letGo();
  expect(await held).toEqual([4]);
});

test("work beyond the bound is refused at once, and taken when there is room", async () => {
  const model = weightedLength();
  const { lengthsOf } = await opened({ ...model.options, maxPendingSamples: 3 });
  const taken = [lengthsOf("hold", "a"), lengthsOf("bb")];
  await expect(lengthsOf("ccc")).rejects.toThrow(ScorerBusyError);
  model.letGo();
  expect(await Promise.all(taken)).toEqual([[4, 1], [2]]);
  expect(await lengthsOf("a", "bb", "ccc", "dddd"), "alone, a call may be larger").toEqual([1, 2, 3, 4]);
});

test("overlapping, cancelled and failing calls, with a killed process, each get their own answer", async () => {
  const model = weightedLength();
  const { scorer } = await opened({ ...model.options, cache: folderWith() });
  const random = seededRandom(20);
  const below = (count: number) => Math.floor(random() * count);
  const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const kindOf = (call: number) => (call === 40 ? "crash" : below(10) === 0 ? "throw" : "slow");
  const plans = Array.from({ length: 150 }, (_, call) => ({
    texts: Array.from({ length: call === 40 ? 1 : 1 + below(3) }, () => `${kindOf(call)} ${"x".repeat(below(500))}`),
    targetLang: ["de", "fr"][below(2)],
    startMs: call === 40 ? 500 : below(600),
    cancelMs: below(5) === 0 && call !== 40 ? below(100) : undefined,
  }));
  await scorer.score({ samples: [{ hypothesis: "warm" }] });

  const killed = pause(100).then(() => process.kill(model.pids()[0]!, "SIGKILL"));
  const endings = plans.map(async ({ texts, targetLang, startMs, cancelMs }, call) => {
    await pause(startMs);
    const controller = new AbortController();
    if (cancelMs !== undefined) setTimeout(() => controller.abort(call), cancelMs);
    const samples = texts.map((hypothesis) => ({ hypothesis }));
    const run = await scorer.score({ samples, targetLang, signal: controller.signal }).catch((reason) => {
      expect(reason).toBe(call);
    });
    if (run === undefined) return "cancelled";
    expect(scoresIn(run)).toEqual(texts.map((text) => (text.startsWith("slow") ? text.length : null)));
    if (texts.every((text) => text.startsWith("slow"))) return "scored";
    expect(JSON.stringify(run)).toContain(call === 40 ? "SIGKILL" : "a bad text");
    return "failed";
  });
  await killed;
  expect(new Set(await Promise.all(endings))).toEqual(new Set(["scored", "cancelled", "failed"]));
  expect(model.pids().length).toBeGreaterThan(2);
});

test("a model whose files change is loaded again, and never scores under its old signature", async () => {
  const model = weightedLength();
  const { call } = await opened({ ...model.options, cache: folderWith() });
  const signed = async () => (await call(["abc"])).result.systems[0]!.scores.length;
  expect(await signed()).toMatchObject({ value: 3, signature: "length|weight:1" });
  const twoBatches = call(["hold", ..."abcdefgh"]);
  await model.untilHeld();
  writeFileSync(join(model.folder, "weight"), "10");
  const later = signed();
  await new Promise((resolve) => setTimeout(resolve, 100));
  model.letGo();
  expect(await later).toMatchObject({ value: 30, signature: "length|weight:10" });
  expect((await twoBatches).result.systems[0]!.scores.length).toMatchObject({
    value: null,
    reason: expect.stringContaining("changed while it scored"),
  });
  expectEnded(model.pids()[0]!);
});

test("so it is for a language that is new, and while another scorer has the old copy", async () => {
  const model = weightedLength();
  const [first, second] = [await opened(model.options), await opened(model.options)];
  expect([await first.lengthsOf("abc"), await second.lengthsOf("abc")]).toEqual([[3], [3]]);
  writeFileSync(join(model.folder, "weight"), "10");
  expect(scoresIn(await first.scorer.score({ samples: [{ hypothesis: "abc" }], targetLang: "fr" }))).toEqual([30]);
});

test("a caller may fill the same list and sample again for its next call", async () => {
  const { scorer } = await opened({});
  const request = { metrics: ["chrf"], samples: [{ hypothesis: "a", references: ["a"] }] };
  const first = scorer.score(request);
  request.samples[0]!.references[0] = "b";
  const second = scorer.score(request);
  request.metrics[0] = "ter";
  request.samples.length = 0;
  expect([scoresIn(await first, "chrf"), scoresIn(await second, "chrf")]).toEqual([[100], [0]]);
});

test("null and an empty reference are no value, and an empty output is one", async () => {
  const { scorer } = await opened({ metrics: ["chrf"] });
  const samples = [
    { id: null, hypothesis: "a", reference: " " },
    { id: null, hypothesis: null, reference: "a" },
    { hypothesis: "", reference: "a" },
  ];
  const run = await scorer.score({ samples: samples as never });
  expect(scoresIn(run, "chrf")).toEqual([null, null, 0]);
  expect(run.result.systems[0]!.scores.chrf!.skipped).toEqual({ "no-reference": 1, "no-output": 1 });
});

test("a model's process follows the program into another working folder", async () => {
  const model = weightedLength();
  const { lengthsOf } = await opened(model.options);
  await lengthsOf("a");
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(model.folder);
  await lengthsOf("a");
  expect(model.batches().map(({ folder }) => folder)).toEqual([before, process.cwd()]);
});

test("the cache is shared with score() both ways, in one file, and may be cleared under the scorer", async () => {
  const model = weightedLength();
  const cache = folderWith();
  const scoreOnce = (...texts: string[]) =>
    score({ ...model.options, cache, systems: [{ name: "a", samples: texts.map((id) => ({ id, hypothesis: id })) }] });
  await scoreOnce("é", "bb");
  const { lengthsOf } = await opened({ ...model.options, cache });
  expect([await lengthsOf("bb", "ccc"), await lengthsOf("dddd"), await lengthsOf("ccc", "é", "dddd")]).toEqual([
    [2, 3],
    [4],
    [3, 1, 4],
  ]);
  expect(scoresIn(await scoreOnce("ccc", "dddd"))).toEqual([3, 4]);
  expect(readdirSync(cache, { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(".log"))).toHaveLength(2);
  await clearCache(cache);
  expect([await lengthsOf("eeeee"), await lengthsOf("ccc", "eeeee")]).toEqual([[5], [3, 5]]);
  expect(model.batches().flatMap(({ texts }) => texts)).toEqual(["é", "bb", "ccc", "dddd", "eeeee", "ccc"]);
});

test("a metric object stays open if it was given to openScorer, and not if to a call", async () => {
  const closes = { model: vi.fn(async () => {}), plain: vi.fn(async () => {}), call: vi.fn(async () => {}) };
  const costly = { batchSize: 4 };
  const metrics = [numberMetric({ costly, close: closes.model }), numberMetric({ id: "plain", close: closes.plain })];
  const { scorer, call } = await opened({ metrics, cache: false });
  expect([scoresIn(await call(["1"]), "number"), scoresIn(await call(["2"]), "plain")]).toEqual([[1], [2]]);
  await scorer.score({ metrics: [numberMetric({ costly, close: closes.call })], samples: [{ hypothesis: "3" }] });
  const counts = () => Object.values(closes).map(({ mock }) => mock.calls.length);
  expect(counts()).toEqual([0, 0, 1]);
  await scorer.close();
  expect(counts()).toEqual([1, 1, 1]);
});

test("a call's settings go before the scorer's, whose idle ones draw no warning", async () => {
  const model = weightedLength();
  const metricOptions = { bleu: { lowercase: true }, ter: { noPunct: true } };
  const { scorer } = await opened({ ...model.options, metricOptions, metrics: ["bleu"], targetLang: "zh" });
  const samples = [{ hypothesis: "你好，世界。", reference: "你好，朋友。" }];
  const signatureOf = ({ result }: Run) => result.systems[0]!.scores.bleu!.signature;
  const usual = await scorer.score({ samples });
  expect(signatureOf(usual)).toMatch(/case:lc.*tok:zh/);
  expect(usual.result.warnings.map(({ code }) => code)).not.toContain("unused-model");
  const own = await scorer.score({ samples, tokenize: "char", metricOptions: { bleu: { lowercase: false } } });
  expect(signatureOf(own)).toMatch(/case:mixed.*tok:char/);
});

test("bare samples are looked over as files are, and may hold a Blob", async () => {
  const { scorer } = await opened({});
  const samples = [{ hypothesis: "今天的天气真的很好", reference: "今天的天气非常不错" }];
  expect((await scorer.score({ samples })).result.warnings.map(({ code }) => code)).toContain("script-mismatch");
  const folder = repositoryPath("examples/audio/source");
  const clip = join(folder, readdirSync(folder)[0]!);
  const spoken = [{ sourceAudio: pathToFileURL(clip), targetAudio: new Blob([readFileSync(clip)]) }];
  expect(scoresIn(await scorer.score({ samples: spoken, metrics: ["slc-0.2"] }), "slc-0.2")).toEqual([1]);
});

describe("a mistake is refused by name", () => {
  test.for<[object, string]>([
    [{ model: {} }, 'openScorer() has no option "model"'],
    [{ metrics: ["blue"] }, "Did you mean bleu?"],
    [{ metricOptions: { bleu: { lowercse: true } } }, "Did you mean lowercase?"],
    [{ models: { commet: "x" } }, "Did you mean comet?"],
    [{ models: { comet: "./no/such/folder" } }, "no/such/folder"],
    [{ models: { "asr:ja": "./no/such/folder" } }, "no/such/folder"],
    [{ tokenize: "nope" }, "nope"],
    [{ metrics: ["comet"], precision: "fp99" }, "fp99"],
    [{ draws: -1 }, "-1 draws"],
    [{ maxPendingSamples: 0 }, "1 or more"],
  ])("on opening: %j", async ([options, message]) => {
    await expect(openScorer(options)).rejects.toThrow(message);
  });

  const sample = { hypothesis: "a", reference: "a" };
  test.for<[object, string]>([
    [{}, "nothing to score"],
    [{ samples: [] }, "nothing to score"],
    [{ samples: [sample], systems: [] }, "both samples and systems"],
    [{ samples: [sample], models: {} }, 'no option "models"'],
    [{ samples: [sample, { ...sample, target_lang: "zh" }] }, 'samples[1] has no field "target_lang"'],
    [{ samples: [{ ...sample, references: ["b"] }] }, "both reference and references"],
    [{ samples: [{ ...sample, hypothesis: 1 }] }, "malformed in its hypothesis"],
    [{ samples: ["a"] }, "samples[0] is not an object"],
    [{ samples: [sample], metrics: ["chrf"], metricOptions: { bleu: {} } }, "not among the metrics"],
  ])("in a call: %j", async ([request, message]) => {
    const { scorer } = await opened({});
    await expect(scorer.score(request as never)).rejects.toThrow(message);
  });
});

test("a program that never closes its scorer still ends, and one signal may serve many calls", () => {
  const model = weightedLength();
  const umbrella = pathToFileURL(repositoryPath("packages/openstbench/dist/index.js"));
  const program = `const scorer = await (await import("${umbrella}")).openScorer(${JSON.stringify(model.options)});
    process.on("warning", () => process.exit(1));
    const { signal } = new AbortController();
    const call = (_, index) => scorer.score({ samples: [{ hypothesis: "x".repeat(index + 1) }], signal });
    const runs = await Promise.all(Array.from({ length: 30 }, call));
    console.log(runs.at(-1).samples[0].scores.length);`;
  const args = ["--input-type=module", "--eval", program];
  expect(execFileSync(process.execPath, args, { encoding: "utf8", timeout: 60_000 })).toBe("30\n");
});
