import { readFileSync } from "node:fs";
import type { Run } from "@openstbench/core";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { clipPath } from "../../../tooling/paths.ts";
import { choose, pageOpener, shownIds } from "../../../tooling/testing/page.ts";
import { HOSTILE, METRICS, score } from "../test/results.ts";
import { runOf, traceOf } from "../test/runs.ts";
import { ranked } from "../test/suites.ts";
import { type ReportPageOptions, reportPage } from "./index.ts";

const PATIENCE = { timeout: 20_000 };

const openPage = pageOpener();

const open = (run: Run, options: ReportPageOptions = {}, screen: BrowserContextOptions = {}) =>
  openPage((folder) => reportPage(run, { folder, ...options }), screen);

const boxOf = async (chart: Locator, text: string) => (await chart.getByText(text, { exact: true }).boundingBox())!;

async function savedSvg(page: Page, title: string): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: `Save SVG: ${title}` }).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("shows the scores, the charts, the warnings and the signatures", async () => {
  const run = runOf(["a", "b"], 12);
  const warnings = [{ code: "truncated", message: "Too long.", system: "b", samples: ["s3"] }];
  const page = await open({ ...run, result: { ...run.result, warnings } });
  expect(await page.locator("#scores .best").allTextContents()).toContain("31.00† [29.45, 32.55]");
  // The run was stored without ranks, but with its test against the baseline.
  expect(await page.locator(".lead").first().textContent()).toBe(
    "COMET ↑: 0.8100b Ahead, not tested0.0100 ahead of a (p=0.200).",
  );
  expect(await page.locator("#method").textContent()).toMatch(/Too long\. b · samples s3.*tok:13a/);
  await page.getByText("Difference from a").click();
  await page.locator("details").getByText("p=0.001").waitFor();
  for (const title of ["Profile", "Quality against latency", "Intervals", "Distribution over samples"]) {
    await page
      .getByRole("img", { name: title })
      .getByText(/^(COMET|BLEU) ↑/)
      .first()
      .waitFor();
    expect(await savedSvg(page, title)).toMatch(/^<svg (?!.*light-dark).*(COMET|BLEU) ↑/s);
  }
  // Lower is better, so the larger value is at the centre.
  await page.getByRole("img", { name: "Profile" }).getByText("2200 → 1400").waitFor();
});

test("says who wins, and draws no score that leaves out much", async () => {
  const run = runOf(["a", "b", "c"], 12);
  const systems = run.result.systems.map((system, at) => {
    const rank = { best: 3 - at, worst: 3 - at, cluster: 3 - at };
    const bleu = { ...system.scores.bleu!, rank, ...(at === 2 && { leads: true as const }) };
    const laal = { ...system.scores.laal!, ...(at === 0 && { incomplete: "covers only 1 of 12 samples" }) };
    return { ...system, scores: { ...system.scores, bleu, laal } };
  });
  const resampling = { draws: 1000, seed: 1, by: "sample" };
  const page = await open({ ...run, result: { ...run.result, systems, resampling } });
  expect(await page.locator("#scores .best").allTextContents()).toEqual([expect.stringMatching(/^32\.00.* A 1/)]);
  await page.getByText("BLEU: c wins.").waitFor();
  await page.locator("#verdict").getByText("Not ranked: a.").waitFor();
  await page.getByText("Not drawn, for leaving out too many samples: a.").waitFor();
});

test("sorts by a metric in its own direction, and by the gap between two systems", async () => {
  const bleu = [
    [50, 10, 90, null],
    [20, 40, 89, 5],
  ];
  const page = await open(
    runOf(["a", "b"], 4, (sample, system) => ({ scores: { bleu: bleu[system]![sample]!, wer: sample } })),
  );
  await choose(page, "Sort by", "WER ↓");
  expect(await shownIds(page)).toEqual(["s3", "s2", "s1", "s0"]);
  await choose(page, "Sort by", "BLEU ↑");
  expect(await shownIds(page)).toEqual(["s3", "s1", "s0", "s2"]);
  await choose(page, "System", "a");
  await choose(page, "Gap to", "b");
  expect(await shownIds(page)).toEqual(["s1", "s2", "s0", "s3"]);
  expect(await page.locator(".remark").first().textContent()).toBe("BLEU gap -30.00");
  await choose(page, "Order", "Best first");
  expect(await shownIds(page)).toEqual(["s0", "s2", "s1", "s3"]);
});

test("marks the differences between reference, output and transcript", async () => {
  const texts = [
    {
      reference: ["The train leaves at seven."],
      hypothesis: "the train goes off at seven",
      asr_text: "The rain goes off at seven.",
    },
    { reference: ["今天下雨"], hypothesis: "明天下雨" },
  ];
  const page = await open(runOf(["a"], 2, (sample) => texts[sample]!));
  const marked = (kind: string) => page.locator(`article mark.${kind}`).allTextContents();
  expect(await marked("missed")).toEqual(["leaves", "今天"]);
  expect(await marked("extra")).toEqual(["goes off", "明天"]);
  expect(await marked("misheard")).toEqual(["rain"]);
});

test.for([
  ["embedded", 1e7, "data:"],
  ["linked", 0, "../"],
] as const)("%s audio plays", async ([, audioBudgetBytes, start]) => {
  const source_audio = clipPath("librispeech-clips/367-130732-0001.flac");
  const target_audio = clipPath("multilingual-clips/fr-common_voice_fr_17301936.mp3");
  const page = await open(
    runOf(["a"], 1, () => ({ source_audio, target_audio })),
    { audioBudgetBytes },
  );
  for (const label of ["Source", "Output of a"]) {
    const audio = page.getByLabel(label, { exact: true });
    expect((await audio.getAttribute("src"))!.slice(0, start.length)).toBe(start);
    await audio.press("Space");
    await expect.poll(() => audio.evaluate((element) => element.currentTime), PATIENCE).toBeGreaterThan(0.1);
  }
  expect(await page.getByLabel("Source", { exact: true }).evaluate((element) => element.paused)).toBe(true);
});

test("a timeline puts each word at the time of its last piece", async () => {
  const output = {
    kind: "text",
    texts: ["Guten", " Mor", "gen", " Welt"],
    delays: [1000, 1000, 2000, 4000],
    elapsedMs: [1000, 1000, 4000, 5000],
  } as const;
  const page = await open(
    runOf(["a"], 1, () => ({ trace: { sourceType: "speech", sourceLength: 4000, clock: "wall", output } })),
  );
  const timeline = page.getByRole("img", { name: "Timeline of s0" });
  async function shareOfTheWay() {
    const [first, second, third] = await Promise.all(["Guten", "Morgen", "Welt"].map((word) => boxOf(timeline, word)));
    return (second!.x - first!.x) / (third!.x - first!.x);
  }
  expect(await shareOfTheWay()).toBeCloseTo(1 / 3, 2);
  await choose(page, "Timeline", "With computation");
  await expect.poll(shareOfTheWay).toBeCloseTo(3 / 4, 2);
});

test("a user's text stays text, in the page and in a saved chart", async () => {
  const page = await open(
    runOf(HOSTILE, 1, (_, system) => {
      const text = HOSTILE[system]!;
      return { id: HOSTILE[0], hypothesis: text, tags: { [text]: text }, trace: traceOf(text, 100) };
    }),
  );
  await page.getByRole("img", { name: "Intervals" }).getByText("50% & _x_").waitFor();
  expect(await page.locator("article .passage").allTextContents()).toEqual(expect.arrayContaining(HOSTILE));
  expect(
    await page.evaluate(
      "[window.broken, document.images.length, document.querySelectorAll('script:not([type])').length]",
    ),
  ).toEqual([undefined, 0, 1]);
  const parsed = `new DOMParser().parseFromString(${JSON.stringify(await savedSvg(page, "Profile"))}, "image/svg+xml")`;
  expect(await page.evaluate(`${parsed}.querySelectorAll("parsererror, script, img").length`)).toBe(0);
  expect(await page.evaluate(`${parsed}.documentElement.textContent`)).toContain(HOSTILE[0]);
});

test("fits a phone, follows the dark theme, and sets Arabic from the right", async () => {
  const hypothesis = "يغادر القطار المحطة في الساعة 7 صباحا.";
  const run = runOf(["a", "b".repeat(80), "c"], 2, () => ({
    hypothesis,
    source: "x".repeat(200),
    trace: traceOf(hypothesis, 300),
  }));
  const page = await open(run, {}, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  await page.getByRole("img", { name: "Timeline of s0" }).getByText("Source").waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(await page.locator(".passage:dir(rtl)").count()).toBe(6);
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  expect(await background()).toBe("rgb(17, 22, 29)");
  await page.getByRole("button", { name: "Light or dark" }).press("Enter");
  expect(await background()).toBe("rgb(245, 246, 248)");
});

test("10,000 samples by three systems can be searched, sorted and paged by keyboard, in a page that stays small", async () => {
  const page = await open(
    runOf(["a", "b", "c"], 10_000, (sample) => (sample === 7777 ? { hypothesis: "a Zebra" } : {})),
  );
  const status = () => page.getByRole("status").textContent();
  expect(await status()).toBe("1–10 of 10000");
  await page.getByRole("button", { name: "Next" }).first().press("Enter");
  expect((await shownIds(page))[0]).toBe("s10");
  await page.getByLabel("Order", { exact: true }).press("ArrowDown");
  expect((await shownIds(page))[0]).toBe("s9999");
  expect(await page.locator("*").count()).toBeLessThan(3000);
  await page.getByLabel("Search").pressSequentially("zebra");
  expect(await shownIds(page)).toEqual(["s7777"]);
});

test("a talk's words are left out where they cannot fit, until its timeline is stretched", async () => {
  const page = await open(runOf(["a"], 1, () => ({ trace: traceOf("word ".repeat(1500).trim(), 300) })));
  const timeline = page.getByRole("img", { name: "Timeline of s0" });
  await timeline.getByText("Too many words to fit").waitFor();
  await choose(page, "Width", "Stretched");
  await expect.poll(() => timeline.getByText("word", { exact: true }).count()).toBe(1500);
});

test("a run that was stored with only its groups' tests against the baseline says what it cannot answer", async () => {
  const run = runOf(["a", "b", "c"], 2, () => ({ tags: { domain: "news" } }));
  const systems = run.result.systems.map((system, at) => {
    const bleu = ranked(30 + at, 3 - at);
    return { ...system, groups: [{ by: { domain: "news" }, samples: 2, scores: { bleu } }] };
  });
  const resampling = { draws: 1000, seed: 1, by: "sample" };
  const result = { ...run.result, metrics: { bleu: METRICS.bleu }, systems, resampling };
  const page = await open({ ...run, result });
  await choose(page, "Group", "domain=news");
  expect(await page.locator(".leader").textContent()).toBe("c Wins");
  await page.getByText("the run holds no comparison of the two").waitFor();
  await page.goto(`${page.url()}&system=a&system=b`);
  await page.getByText("a, b: the run was stored without the tests of these pairs.").waitFor();
});

test("an output that is missing is sorted as the worst, and the distribution says that it lacks it", async () => {
  const skipped = { bleu: { skipped: "no-output", reason: "it crashed" } };
  const run = runOf(["a", "b"], 3, (sample, system) =>
    sample === 2 && system === 0
      ? { scores: { bleu: null }, skipped }
      : { scores: { bleu: 50 + 10 * system * sample } },
  );
  const [a, b] = run.result.systems;
  const lacking = { ...a!, scores: { ...a!.scores, bleu: score(50, { scored: 2, skipped: { "no-output": 1 } }) } };
  const page = await open({ ...run, result: { ...run.result, systems: [lacking, b!] } });
  await page.goto(`${page.url()}#by=bleu&of=a&gap=b`);
  await expect
    .poll(() => page.locator(".remark").allTextContents())
    .toEqual(["No score for a", "BLEU gap -10.00", "BLEU gap 0.00"]);
  await page.getByRole("img", { name: "Distribution over samples" }).getByText("2 of 3").waitFor();
});

test("an id that a manifest has in two languages finds both samples", async () => {
  const ids = ["17:de", "17:zh", "17:2", "170:de"];
  const page = await open(runOf(["a"], 4, (sample) => ({ id: ids[sample], target_lang: sample === 1 ? "zh" : "de" })));
  await page.getByLabel("Search").fill("17");
  expect(await shownIds(page)).toEqual(["17:de", "17:zh"]);
  await page.goto(page.url().replace(/#.*/, "#sample=17&in=zh"));
  await expect.poll(() => shownIds(page)).toEqual(["17:zh"]);
});

test("a link leads to its place, Back to the sample that was opened, and typing leaves the reader where they are", async () => {
  const page = await open(runOf(["a"], 10));
  const focusedId = () => page.evaluate("document.activeElement.id");
  await page.goto(`${page.url()}#by=bleu`);
  await expect.poll(focusedId).toBe("samples");
  await page.getByRole("link", { name: "Link to s7" }).click();
  await expect.poll(() => shownIds(page)).toEqual(["s7"]);
  await page.goBack();
  await expect.poll(focusedId).toBe("card-s7");

  await page.goForward();
  await page.getByRole("link", { name: "Charts" }).click();
  await expect.poll(focusedId).toBe("charts");
  await page.getByLabel("Search").pressSequentially("train", { delay: 40 });
  expect(new URL(page.url()).hash).toBe("#by=bleu&q=train");
});
