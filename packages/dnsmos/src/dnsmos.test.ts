import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isSkip } from "@openstbench/core";
import { loadModel, modelCard, type PinnedFile } from "@openstbench/runtime/internal";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { mockHub, serve } from "../../../tooling/testing/mock-hub.ts";
import { opened } from "../../../tooling/testing/opened.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { silenceOf, speechOf } from "../../../tooling/testing/speech.ts";
import { MODEL_FOLDER, talkOf } from "../test/clips.ts";
import { DNSMOS_CARD, type Dnsmos, type DnsmosStats, dnsmosMetric, loadDnsmos } from "./index.ts";
import { DNSMOS_MODEL } from "./model.ts";
import { P808_FILE, P835_NAME } from "./published.ts";
import { rateClip } from "./rate.ts";
import recorded from "./vectors/speechmos.json" with { type: "json" };
import { isDropped, windowsIn } from "./windows.ts";

const KEYS = ["ovrl", "sig", "bak", "p808"] as const;
const valuesOf = (scores: unknown) => KEYS.map((key) => (scores as DnsmosStats)[key]);
/** Float32 sums in another order. */
const expectAnswer = (got: unknown, expected: DnsmosStats) => expectScores(valuesOf(got), valuesOf(expected), 1e-4);
const published = (name: string) => readFileSync(join(MODEL_FOLDER, name));

let dnsmos: Dnsmos;
beforeAll(async () => {
  dnsmos = await loadDnsmos({ model: MODEL_FOLDER });
});
afterAll(() => dnsmos.close());

describe("agrees with speechmos 0.0.1.1", () => {
  test("on a short clip, which is doubled, and through the metric", async () => {
    const { clip, scores } = recorded.clips[0]!;
    const metric = dnsmosMetric({ model: join(MODEL_FOLDER, P835_NAME) });
    const outcomes = await metric.measure([{ id: "a" }, { id: "b", targetAudio: clipPath(clip) }]);
    await metric.close?.();
    expect(outcomes).toMatchObject([{ skipped: "no-output" }, { warnings: [] }]);
    const stats = outcomes.flatMap((outcome) => (isSkip(outcome) ? [] : outcome.stats));
    expectAnswer(stats[0], scores);
    expect(await metric.signature()).toMatch(/^dnsmos\|model:local\|sha256:269fbebdb513aa23\|.*variant:standard/);
  });

  test("on a talk with a gap in its windows, of which it warns", async () => {
    const { seconds, scores } = recorded.talks[1]!;
    const [result] = await dnsmos.score([await talkOf(seconds)]);
    expectAnswer(result, scores);
    expect(result).toMatchObject({ score: expect.closeTo(scores.ovrl, 4), warnings: [{ code: "dropped-windows" }] });
  });

  test.for(recorded.talks)("on which windows of $seconds s count", ({ seconds, windows }) => {
    expect(windowsIn(16_000 * seconds).filter((second) => !isDropped(second))).toEqual(windows);
  });

  test("on the sound of `models verify`", async () => {
    const checks = await DNSMOS_CARD.verify({ model: MODEL_FOLDER });
    expect(checks.map(({ passed }) => passed)).toEqual([true, true, true, true]);
  });
});

test("the score is the mean OVRL, and the details have all four means", () => {
  const stats = [1, 2].map((step) => ({ ovrl: step, sig: 2 * step, bak: 3 * step, p808: 4 * step }));
  expect(dnsmosMetric().aggregate(stats)).toBe(1.5);
  expect(dnsmosMetric().details!(stats)).toEqual({ ovrl: 1.5, sig: 3, bak: 4.5, p808: 6 });
});

test("a bad clip costs only itself, and says why", async () => {
  const speech = await speechOf(0.1);
  const poisoned = { ...speech, samples: speech.samples.with(7, Number.NaN) };
  const overflowing = { ...speech, samples: speech.samples.map((sample) => sample * 1e30) };
  const clips = [silenceOf(0), silenceOf(1), poisoned, overflowing, "missing.wav", silenceOf(3 * 3600 + 1, 1000)];
  const codes = ["empty-audio", "silent-audio", "invalid-samples", "no-finite-output", "missing-audio", "too-long"];
  expect(await dnsmos.score(clips)).toMatchObject(codes.map((skipped) => ({ score: null, skipped })));
});

test("an abort stops the work within a clip", async () => {
  const networks = await opened(loadModel(DNSMOS_MODEL, { model: MODEL_FOLDER }));
  const rating = rateClip(networks, (await speechOf(1)).samples, AbortSignal.abort());
  await expect(rating).rejects.toMatchObject({ name: "AbortError" });
});

test("int8 is refused", async () => {
  await expect(loadDnsmos({ model: MODEL_FOLDER, precision: "int8" })).rejects.toThrow("does not run at int8");
});

test.for([P835_NAME, P808_FILE.name])("a %s that is changed or missing is refused", async (name) => {
  const files = Object.fromEntries([P835_NAME, P808_FILE.name].map((each) => [each, published(each)]));
  files[name]![100_000]! ^= 1;
  await expect(loadDnsmos({ model: folderWith(files) })).rejects.toThrow(`this is not the ${name} that Microsoft`);
  delete files[name];
  await expect(loadDnsmos({ model: folderWith(files) })).rejects.toThrow(`has no ${name}`);
});

test("the default's two files are downloaded once, after their licence, and have the pinned digests", async () => {
  await mockHub({}); // For its empty cache.
  const asked: string[] = [];
  const { url } = await serve((request, response) => {
    asked.push(basename(request.url!));
    response.end(published(basename(request.url!)));
  });
  const { defaultModel, aliases } = DNSMOS_MODEL;
  const files = (aliases![defaultModel!] as PinnedFile[]).map((file) => ({
    ...file,
    url: url + new URL(file.url).pathname,
  }));
  const mirrored = modelCard({ ...DNSMOS_MODEL, aliases: { [defaultModel!]: files } });
  const notes: string[] = [];
  expect(await DNSMOS_CARD.isLocal()).toBe(false);
  for (let time = 0; time < 2; time++) await mirrored.pull({ onProgress: ({ note }) => note && notes.push(note) });
  expect(asked).toEqual([P835_NAME, P808_FILE.name]);
  expect(notes).toEqual([expect.stringContaining("Licence: MIT")]);
  expect(await DNSMOS_CARD.isLocal()).toBe(true);
});
