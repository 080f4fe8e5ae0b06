// How soon the page of a big run can be used, and how fast it answers, in Chromium.
import assert from "node:assert/strict";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { reportPage, score } from "openstbench";
import type { Page } from "playwright-core";
import { workPath } from "../paths.ts";
import { launchChromium } from "../testing/browser.ts";
import { type Benchmark, median, type Row } from "./harness.ts";
import { streamingSystems, TWELVE } from "./streaming-systems.ts";

const SAMPLES = 2000;
const ROUNDS = 7;

/** Give the page's clock once a frame has been drawn, and once the samples' timelines have followed. */
const AFTER_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";
const AFTER_TIMELINES = `(async () => {
  const countIn = (card, selector) => card.querySelectorAll(selector).length;
  const isBehind = (card) => countIn(card, ".chart g[transform]") !== countIn(card, ".name");
  let nowMs = performance.now();
  while ([...document.querySelectorAll("article")].some(isBehind)) nowMs = await ${AFTER_PAINT};
  return nowMs;
})()`;

/** The milliseconds from the script's start to each of the two. */
const timed = (page: Page, script: string, startMs = "performance.now()") =>
  page.evaluate<[number, number]>(`(async () => {
    const startMs = ${startMs};
    ${script};
    return [(await ${AFTER_PAINT}) - startMs, (await ${AFTER_TIMELINES}) - startMs];
  })()`);

const control = (label: string) =>
  `[...document.querySelectorAll("label")].find((it) => it.textContent === ${JSON.stringify(label)}).control`;

const set = (label: string, member: string, value: unknown, event: string) =>
  `Object.assign(${control(label)}, { ${member}: ${JSON.stringify(value)} }).dispatchEvent(new Event("${event}"))`;

/** Each is done to a page that has just been opened, and must change the samples that it shows. */
const ACTIONS = {
  "a language": set("Language", "selectedIndex", 1, "change"),
  "a group": set("Group", "selectedIndex", 1, "change"),
  "a system less": `${control(TWELVE[0]!.name)}.click()`,
  "the first search": set("Search", "value", "nicht", "input"),
  "another order": set("Sort by", "selectedIndex", 1, "change"),
};

const shownSamples = (page: Page) => page.locator("#sample-list").textContent();

const benchmark: Benchmark = async () => {
  const metrics = ["bleu", "chrf", "chrf++", "ter", "al", "laal", "laal-ca", "atd"];
  const run = await score({ systems: streamingSystems(TWELVE, SAMPLES), metrics, groupBy: ["length"] });
  const file = workPath("page.html");
  mkdirSync(workPath(), { recursive: true });
  writeFileSync(file, await reportPage(run));

  const browser = await launchChromium();
  const timesMs = new Map(["open", ...Object.keys(ACTIONS)].map((name) => [name, [] as [number, number][]]));
  try {
    for (const [name, action] of Array.from({ length: ROUNDS }, () => Object.entries(ACTIONS)).flat()) {
      const page = await browser.newPage();
      await page.goto(`${pathToFileURL(file)}#open=systems`);
      timesMs.get("open")!.push(await timed(page, "", "0"));
      assert.equal(await page.locator("article .chart svg").count(), 5);
      const before = await shownSamples(page);
      timesMs.get(name)!.push(await timed(page, action));
      assert.notEqual(await shownSamples(page), before);
      await page.close();
    }
  } finally {
    await browser.close();
  }
  const size = `${TWELVE.length} systems by ${SAMPLES} streamed samples, ${(statSync(file).size / 1e6).toFixed(1)} MB`;
  return [...timesMs].map(([name, pairs]): Row => {
    const times = pairs.map(([firstMs]) => firstMs);
    const spread = `${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)}`;
    const targetMs = name === "open" ? 1500 : 200;
    return {
      work: name === "open" ? `The page of ${size}, until it is drawn` : `That page, to show ${name}`,
      measured: `${median(times).toFixed(0)} ms (${spread}); with timelines ${median(pairs.map(([, lastMs]) => lastMs)).toFixed(0)} ms`,
      target: `${targetMs} ms`,
      met: median(times) < targetMs,
    };
  });
};

export default benchmark;
