// A talk of LibriSpeech clips against itself, with Whisper base.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { encodeWav } from "@openstbench/audio";
import type { SampleRecord } from "@openstbench/core";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../../tooling/testing/browser.ts";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { librispeechTalk, testSetOf, trackOf } from "../../../../tooling/testing/talks.ts";

const SENTENCES = 14;
const DROPPED = [3, 9];
const talk = await librispeechTalk(SENTENCES);
const wavOf = (delayMs: (index: number) => number | undefined) => encodeWav(trackOf(talk, delayMs));

test("delays of 2 s and 5 s, and dropped sentences, are told as they are, and shown on the page", async () => {
  const cwd = folderWith({
    ...testSetOf(talk),
    "talk.wav": wavOf(() => 0),
    "two.wav": wavOf(() => 2000),
    "five.wav": wavOf(() => 5000),
    "gaps.wav": wavOf((index) => (DROPPED.includes(index) ? undefined : 2000)),
  });
  const tracks = "--track two.wav --track five.wav --track gaps.wav --source-audio talk.wav";
  const testSet = "--segments segments.yaml --reference references.txt --target-lang en";
  const { systems } = await resultOfCli(
    `score ${tracks} ${testSet} --model asr=base --normalize-asr --out run`.split(" "),
    { cwd },
  );
  const [two, five, gaps] = systems.map(({ scores }) => scores);
  for (const scores of [two!, five!]) {
    expect(scores["asr-chrf"]).toMatchObject({ scored: SENTENCES, value: expect.toSatisfy((chrf) => chrf > 80) });
  }
  expect(Math.abs(five!["ear-voice-span"]!.value! - two!["ear-voice-span"]!.value! - 3000)).toBeLessThan(300);
  expect(gaps!["asr-chrf"]!.skipped).toEqual({ "no-output": DROPPED.length });

  const lines = readFileSync(join(cwd, "run/samples.jsonl"), "utf8").trim().split("\n");
  const samples = lines.map((line): Pick<SampleRecord, "system" | "scores"> => JSON.parse(line));
  const spansOf = (name: string) =>
    samples.filter(({ system }) => system === name).map(({ scores }) => scores["ear-voice-span"]!);
  const near = (spanMs: number) => expect.toSatisfy((ms) => Math.abs(ms - spanMs) < 100);
  expect(spansOf("gaps")).toEqual(spansOf("two").map((spanMs, i) => (DROPPED.includes(i) ? null : near(spanMs))));

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(cwd, "run/report.html")).href);
  await page.getByRole("img", { name: "Ear-voice span along the talk" }).getByText("Seconds into the talk").waitFor();
  await page.locator("article audio").first().waitFor();
  // The worst sample comes first: it has the source, and the speech of the two systems that did not drop it.
  expect(await page.locator("article").first().locator("audio").count()).toBe(3);
});

test("transcribe gives a clip's words, with times that lie within it", async () => {
  const cwd = folderWith({
    "clip.wav": encodeWav(
      trackOf(
        talk.slice(1, 2).map((it) => ({ ...it, offsetMs: 0 })),
        () => 0,
      ),
    ),
  });
  const { stdout } = await runCli("transcribe clip.wav --model asr=base --language en --format json".split(" "), {
    cwd,
  });
  const [{ text, words }] = JSON.parse(stdout);
  expect(text).toMatch(/^I really liked? that account of himself,? better than anything else he said/);
  expect(words).toHaveLength(talk[1]!.text.split(" ").length);
  expect(words.at(-1).endMs).toSatisfy((ms) => ms > 4000 && ms <= talk[1]!.clip.length / 16);
});
