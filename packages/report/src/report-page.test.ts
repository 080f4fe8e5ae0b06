import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { HOSTILE } from "../test/results.ts";
import { runOf } from "../test/runs.ts";
import { reportPage } from "./index.ts";
import type { PageData } from "./page-types.ts";

const dataOf = (html: string) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(html)![1]!) as PageData;

const wav = (bytes: number) => "RIFF....WAVE".padEnd(bytes, "x");

async function clipOf(path: string, options = {}) {
  return dataOf(
    await reportPage(
      runOf(["a"], 1, () => ({ target_audio: path })),
      options,
    ),
  ).clips[0]!;
}

test("no text can end the page's data or add an element", async () => {
  const html = await reportPage(runOf(HOSTILE, 1, (_, system) => ({ hypothesis: HOSTILE[system] })));
  expect(html.match(/<\/script|<img|<!--/g)).toEqual(Array(4).fill("</script"));
  expect(dataOf(html).samples[0]!.outputs.map((output) => output?.hypothesis)).toEqual(HOSTILE);
});

test("the worst samples' audio is embedded, and the rest is linked from the page's folder", async () => {
  const folder = folderWith({ "0.wav": wav(300), "1.wav": wav(300), "a b#/2.wav": wav(300) });
  const files = ["a b#/2.wav", "1.wav", "0.wav"];
  const run = runOf(["a"], 3, (sample) => ({ target_audio: join(folder, files[sample]!), scores: { wer: sample } }));
  const { samples, clips } = dataOf(await reportPage(run, { audioBudgetBytes: 800, folder: join(folder, "out") }));
  const embedded = `data:audio/wav;base64,${btoa(wav(300))}`;
  expect(samples.map(({ outputs }) => clips[outputs[0]!.clip!]!.url)).toEqual([
    "../a%20b%23/2.wav",
    embedded,
    embedded,
  ]);
});

test("a sample with no output counts as the worst", async () => {
  const skipped = { bleu: { skipped: "no-output", reason: "none" } };
  const run = runOf(["a"], 3, (sample) =>
    sample === 2 ? { scores: { bleu: null }, skipped } : { scores: { bleu: sample } },
  );
  const { samples } = dataOf(await reportPage(run));
  expect(samples.map(({ outputs }) => outputs[0]!.standing)).toEqual([0.25, 0.75, 0]);
});

test("a very large run keeps its worst samples and an even spread, and the distribution of them all", async () => {
  const run = runOf(["a", "b", "c"], 20_001, (sample) => ({ scores: { bleu: sample } }));
  const { samples, scopes } = dataOf(await reportPage(run));
  const { sampleCount, distributions } = scopes[0]!;
  expect([samples.length, sampleCount]).toEqual([10_000, 20_001]);
  expect(samples[5000]!.id).toBe("s5000");
  expect(samples.filter(({ isExtreme }) => !isExtreme)[1250]!.id).toBe("s10000");
  const quantiles = distributions.bleu![2]!;
  expect([quantiles[0], quantiles[5], quantiles[50], quantiles[100]]).toEqual([0, 1000, 10_000, 20_000]);
});

test.for([
  [["de", "German", "de-DE"], 2],
  [[undefined, "", undefined], 2],
  [["de", "fr", "German"], 4],
] as const)("systems with the target languages %j make %i samples of two ids", async ([languages, count]) => {
  const run = runOf(["a", "b", "c"], 2, (_, system) => ({ target_lang: languages[system] }));
  const { samples, scopes } = dataOf(await reportPage(run));
  expect([samples.length, scopes[0]!.sampleCount]).toEqual([count, count]);
  expect(samples.flatMap(({ outputs }) => outputs.filter(Boolean))).toHaveLength(6);
});

test("a clip that several systems share is embedded once", async () => {
  const source_audio = join(folderWith({ "a.wav": wav(30) }), "a.wav");
  expect(dataOf(await reportPage(runOf(["a", "b"], 2, () => ({ source_audio })))).clips).toHaveLength(1);
});

test("without the page's folder, a link is the file's address", async () => {
  const path = join(folderWith({ "a.wav": wav(30) }), "a.wav");
  expect((await clipOf(path, { audioBudgetBytes: 0 })).url).toBe(pathToFileURL(path).href);
});

test.for([
  ["librispeech-clips/367-130732-0001.flac", "audio/flac"],
  ["multilingual-clips/en-1995-1837-0001.wav", "audio/wav"],
  ["multilingual-clips/ja-common_voice_ja_24511055.mp3", "audio/mpeg"],
] as const)("%s is embedded as it is", async ([name, type]) => {
  expect((await clipOf(clipPath(name))).url).toBe(`data:${type};base64,${readFileSync(clipPath(name), "base64")}`);
});

test.for([
  ["text", "a private letter"],
  ["UTF-16 text", Buffer.from("\ufeffa private letter", "utf16le")],
  ["a picture", "RIFF....WEBPVP8 "],
  ["nothing", ""],
] as const)("a file that holds %s is neither embedded nor linked", async ([, content]) => {
  const path = join(folderWith({ "a.wav": content }), "a.wav");
  expect(await clipOf(path)).toEqual({ name: "a.wav", problem: "is not an audio file" });
});

test("a missing file or a folder costs only its own player", async () => {
  const folder = folderWith();
  expect(await clipOf(join(folder, "gone.wav"))).toEqual({ name: "gone.wav", problem: "was not found" });
  expect((await clipOf(folder)).problem).toBe("is not an audio file");
});

test("a budget that is not a size is refused", async () => {
  await expect(reportPage(runOf(["a"], 1), { audioBudgetBytes: Number.NaN })).rejects.toThrow(/audio budget/);
});

test.for([
  [{ curves: "names" }, /no rule "names"/],
  [{ latencyLimitsMs: "2000" }, /list of milliseconds/],
] as const)("the options %j are refused", async ([options, message]) => {
  await expect(reportPage(runOf(["a"], 1), options as object)).rejects.toThrow(message);
});
