import type { BrowserContextOptions, Page } from "playwright-core";
import { expect, test } from "vitest";
import { pageOpener } from "../../../../tooling/testing/page.ts";
import { HOSTILE } from "../../test/results.ts";
import { mixedSuite, setOf } from "../../test/suites.ts";
import { type SuiteRuns, suiteFigures, suitePage } from "../index.ts";

const openPage = pageOpener();

const open = (suite: SuiteRuns, screen?: BrowserContextOptions) =>
  openPage((folder) => suitePage(suite, { folder }), screen);

const radarOf = (page: Page) => page.locator("#overview").getByRole("img", { name: "Profile" });

test("shows the aspects and the radar, and beneath them the page of the set that is chosen", async () => {
  const page = await open(mixedSuite());
  expect(await page.locator("#leaders .leader").allTextContents()).toEqual([
    "text Wins",
    "offline Wins",
    "live Wins",
    "live No rival",
    "text Wins",
  ]);
  expect(await page.locator("#aspects .best strong").allTextContents()).toEqual(["60.00", "1000.0", "0.8000", "4.000"]);
  await radarOf(page).getByText("on acted").waitFor();
  await page.locator("#overview").getByText("Axes", { exact: true }).click();
  await page.getByLabel("EMOTION-SIMILARITY on wild").check();
  await radarOf(page).getByText("on wild").waitFor();

  const colorOf = (section: string) =>
    page.locator(`${section} .name`, { hasText: "offline" }).locator("path").first().getAttribute("stroke");
  await page.getByRole("heading", { name: "Samples on talks" }).waitFor();
  await page.getByRole("button", { name: "acted", exact: true }).press("Enter");
  expect(await page.locator("article h3").allTextContents()).toEqual(["angry-1"]);
  // It is the third system of the suite, and the first of this set.
  expect(await colorOf("#scores")).toBe(await colorOf("#aspects"));
});

test("a link finds its sample's set, and a filter by system acts on the aspects and on the set", async () => {
  const page = await openPage((folder) => suitePage(mixedSuite(), { folder }), {}, "#sample=angry-1&system=offline");
  await page.getByRole("heading", { name: "Samples on acted" }).waitFor();
  expect(page.url()).toContain("set=acted");
  expect(new Set(await page.locator("section .name").allTextContents())).toEqual(new Set(["offline"]));
  await page.goto(page.url().replace(/#.*/, "#set=acted&system=text"));
  await page.getByText("None of the chosen systems has these samples.").waitFor();
});

test("twelve systems with long names fit a phone in the dark, with a score and every axis in view", async () => {
  const scores = { chrf: 50, utmos: 3, wer: 0.1, "speaker-wavlm": 0.5, "emotion-accuracy": 0.5, "event-map": 0.2 };
  const names = Array.from({ length: 12 }, (_, system) => `${system}`.padStart(40, "w"));
  const run = setOf(names.map((name) => [name, { ...scores, "slc-0.2": 0.5, laal: 1000 }]));
  const screen = { viewport: { width: 390, height: 800 }, colorScheme: "dark" } as const;
  const page = await open({ runs: new Map([["s".repeat(60), run]]) }, screen);
  await radarOf(page).getByText("Latency", { exact: true }).waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
  const score = (await page.locator("#aspects td .aside").first().boundingBox())!;
  expect(score.x + score.width).toBeLessThan(390);
  const frame = (await radarOf(page).boundingBox())!;
  for (const aspect of ["Intelligibility", "Duration"]) {
    const { x, width } = (await radarOf(page).getByText(aspect, { exact: true }).boundingBox())!;
    expect([x >= frame.x, x + width <= frame.x + frame.width]).toEqual([true, true]);
  }
  await page.locator("#overview").getByLabel("Highlight").selectOption({ index: 1 });
  await expect.poll(() => radarOf(page).locator('.profile[opacity="0.18"]').count()).toBe(11);
});

test("with one aspect, a chart of its scores stands in for the radar", async () => {
  const page = await open({ runs: new Map([["set", setOf([["a", { chrf: 50 }]])]]) });
  await page.locator("#overview").getByRole("img", { name: "Intervals" }).getByText("50.00").waitFor();
  expect(await radarOf(page).count()).toBe(0);
});

test("names stay text in the page, and the figures are well-formed", async () => {
  const suite = mixedSuite([HOSTILE[1]!, "__proto__", "\uffff"], [HOSTILE[0]!, "constructor", HOSTILE[6]!]);
  const page = await open(suite);
  await radarOf(page).getByText("__proto__").waitFor();
  expect(await page.locator(".tabs button").allTextContents()).toEqual([...suite.runs.keys()]);
  expect(await page.evaluate("[window.broken, document.images.length]")).toEqual([undefined, 0]);
  const parsed = `${JSON.stringify([...(await suiteFigures(suite)).values()])}.map((svg) =>
    new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("parsererror, script, img").length)`;
  expect(await page.evaluate(parsed)).toEqual(Array(7).fill(0));
});
