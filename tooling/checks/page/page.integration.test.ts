// The page as its readers use it, on a wide screen and on a phone.
import { seededRandom } from "@openstbench/core/internal";
import axe from "axe-core";
import { type ReportPageOptions, type Run, reportPage, type ScoreOptions, score, suitePage } from "openstbench";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { runOf } from "../../../packages/report/test/runs.ts";
import { mixedSuite, setOf } from "../../../packages/report/test/suites.ts";
import { clipPath } from "../../paths.ts";
import { choose, pageOpener, shownIds } from "../../testing/page.ts";
import { campaignOf, NAMES, systemOf } from "./campaign.ts";

const openPage = pageOpener();

let campaign: Run;
let campaignHtml: string;
beforeAll(async () => {
  campaign = await campaignOf(NAMES);
  campaignHtml = await reportPage(campaign);
});

const textsOf = (locator: Locator) => locator.allTextContents();
const rowNames = (page: Page) => textsOf(page.locator("#scores table").first().locator("tbody th"));
const verdictOf = (page: Page) => page.locator("#verdict .lead").first().textContent();
const chartOf = (page: Page, name: string) => page.getByRole("img", { name, exact: true });

/** Whether all of the element is in the window, and not under something else. */
const isInView = (locator: Locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const page = element.ownerDocument;
    const isOnTop = (x: number, y: number) => element.contains(page.elementFromPoint(x, y));
    return isOnTop(left + 2, (top + bottom) / 2) && isOnTop(right - 2, (top + bottom) / 2);
  });

async function seriousFaults(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`);
}

const TWO_CLIPS = runOf(["a"], 2, (sample) => ({
  target_audio: clipPath(`librispeech-clips/367-130732-000${[1, 4][sample]}.flac`),
}));

describe.for([1280, 390])("%i px wide", (width) => {
  const screen = { viewport: { width, height: 800 } };
  const open = (run: Run, options: ReportPageOptions = {}, hash = "") =>
    openPage((folder) => reportPage(run, { folder, ...options }), screen, hash);
  const openCampaign = (hash = "", more: BrowserContextOptions = {}) =>
    openPage(async () => campaignHtml, { ...screen, ...more }, hash);

  test("a sample is found by its id alone, and has a link that opens it", async () => {
    const page = await openCampaign();
    await page.getByLabel("Search").fill("17");
    expect(await shownIds(page)).toEqual(["17"]);
    await page.getByRole("link", { name: "Link to 17" }).click();
    expect(new URL(page.url()).hash).toBe("#q=17&sample=17");

    const colleague = await openCampaign("#lang=ar&sample=17");
    expect(await shownIds(colleague)).toEqual(["17"]);
    await expect.poll(() => isInView(colleague.locator("article h3"))).toBe(true);
    await colleague.goto(colleague.url().replace("17", "999"));
    await colleague.getByText("This page has no sample “999”.").waitFor();
  });

  test("every choice is in the address, and Back takes it back", async () => {
    const page = await openCampaign();
    await choose(page, "Language", "de");
    await page.getByRole("button", { name: "LAAL (ms) ↓" }).click();
    await choose(page.locator("figure", { hasText: "Intervals" }).last(), "Metric", "BLEU ↑");
    await page.getByLabel("Limits (ms)").fill("7000");
    await page.getByLabel("Search").fill("BRÜCKE");
    await page.getByLabel("Page", { exact: true }).fill("3");
    await page.keyboard.press("Enter");
    expect(await page.getByRole("status").textContent()).toMatch(/^11–15 of/);
    expect(new Set(await textsOf(page.locator("mark.hit")))).toEqual(new Set(["Brücke"]));
    await chartOf(page, "Quality against latency").getByText("7000 ms").waitFor();

    const wholeText = async (each: Page) => {
      await expect.poll(() => each.locator("article .chart svg").count()).toBe(5);
      return each.locator("main").textContent();
    };
    expect(await wholeText(await openCampaign(new URL(page.url()).hash))).toBe(await wholeText(page));
    await page.goBack();
    await page
      .getByRole("status")
      .getByText(/^1–5 of/)
      .waitFor();
  });

  test("a run of over 30,000 outputs shows the true largest gaps, and says how far that holds", async () => {
    const random = seededRandom(19);
    const bleu = NAMES.map(() => Array.from({ length: 3000 }, () => 100 * random()));
    const run = runOf(NAMES, 3000, (sample, system) => ({ scores: { bleu: bleu[system]![sample]! } }));
    const page = await open(run, {}, `#by=bleu&of=${NAMES[4]}&gap=${NAMES[7]}`);
    const gapOf = (sample: number) => bleu[4]![sample]! - bleu[7]![sample]!;
    const trueOrder = [...bleu[0]!.keys()].sort((a, b) => gapOf(a) - gapOf(b)).map((sample) => `s${sample}`);
    expect(await shownIds(page)).toEqual(trueOrder.slice(0, 10));

    const notice = (await page.locator("#samples .notice").textContent())!;
    const certain = Number(/holds 2500 of the 3000 samples.*the first (\d+) are the run's own/.exec(notice)![1]);
    await page.goto(`${page.url()}&page=${Math.ceil(certain / 10)}`);
    await expect.poll(async () => (await shownIds(page))[(certain - 1) % 10]).toBe(trueOrder[certain - 1]);
  });

  test("names of 40 characters leave the scores in view", async () => {
    const page = await openCampaign();
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
    for (const table of await page.locator("#scores table").all()) {
      const row = table.locator("tbody tr").nth(1);
      await row.locator("th").evaluate((element) => element.scrollIntoView({ block: "center" }));
      expect([await isInView(row.locator("th")), await isInView(row.locator("td").first())]).toEqual([true, true]);
    }
  });

  test("charts give twelve systems their whole names, and each its own colour and mark", async () => {
    const page = await openCampaign();
    for (const title of ["Profile", "Quality against latency", "Intervals", "Distribution over samples"]) {
      const chart = chartOf(page, title);
      expect((await textsOf(chart.getByText("acme"))).sort()).toEqual(NAMES);
      const frame = (await chart.boundingBox())!;
      for (const { x, width } of await chart
        .locator("text")
        .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON())))
        expect([x >= frame.x - 1, x + width <= frame.x + frame.width + 1]).toEqual([true, true]);
    }
    const marks = await chartOf(page, "Profile")
      .locator(".legend path")
      .evaluateAll((all) => all.map((it) => ["stroke", "d", "stroke-width"].map((name) => it.getAttribute(name))));
    expect(new Set(marks.map(([color]) => color)).size).toBe(12);
    expect(new Set(marks.map(([, ...shape]) => shape.join())).size).toBe(12);
    expect(new Set(await textsOf(page.getByLabel("Highlight").locator("option")))).toContain("…21");
  });

  test("a language and a group filter the verdict, the table, the charts and the samples", async () => {
    const page = await openCampaign();
    await choose(page, "Language", "de");
    expect(await verdictOf(page)).toContain(`${NAMES[11]} Wins`);
    expect((await rowNames(page))[0]).toBe(NAMES[11]);
    expect((await textsOf(page.locator("#scores .rank"))).filter((_, at) => at % 3 === 0).slice(0, 3)).toEqual([
      "A 1",
      "B 2–3",
      "B 2–3",
    ]);
    await page.getByRole("button", { name: "chrF ↑" }).click();
    expect((await rowNames(page)).at(-1)).toBe(NAMES[11]);

    await choose(page, "Language", "ar");
    await choose(page, "Group", "domain=news");
    const news = campaign.result.systems[0]!.groups.find(({ by }) => by.domain === "news")!;
    const chrf = news.languages!.find(({ by }) => by.target_lang === "ar")!.scores.chrf!.value!.toFixed(2);
    expect(await verdictOf(page)).toContain(`${chrf}${NAMES[0]} Wins`);
    await chartOf(page, "Intervals").getByText(chrf).waitFor();
    expect(await page.getByRole("status").textContent()).toBe("1–5 of 60");
    expect(new Set(await textsOf(page.locator("article .facts")))).toEqual(new Set(["ardomain: news"]));
  });

  test("the best is tested against the runner-up, among the systems that are chosen", async () => {
    const page = await openCampaign("#lang=de");
    expect(await verdictOf(page)).toMatch(/ahead of \S+-(19|20), which is significant \(p=0\.005\)/);
    expect(await page.locator(".pairs tbody tr").first().locator(".wins").count()).toBe(11);

    const chosen = [NAMES[3]!, NAMES[9]!, NAMES[10]!];
    await page.getByText("Systems: all 12").click();
    await page.getByRole("button", { name: `Only ${chosen[0]}` }).click();
    for (const name of chosen.slice(1)) await page.getByRole("checkbox", { name }).check();
    expect(await verdictOf(page)).toMatch(/Ahead, not significant.*could be chance/);
    expect(new Set(await textsOf(page.locator("article .name")))).toEqual(new Set(chosen));
    // A run of these three alone is the reference for the page's own ranking.
    const alone = await openPage(async () => reportPage(await campaignOf(chosen)), screen, "#lang=de");
    const tablesOf = async (each: Page) =>
      (await textsOf(each.locator("#scores table"))).map((text) => text.replaceAll("†", ""));
    expect((await tablesOf(page))[0]).toBe((await tablesOf(alone))[0]);
  });

  test("a system that only writes takes no axis off the radar, and BLEU's ends at 100", async () => {
    const speaking = (bleu: number) => ({ bleu, utmos: 3, wer: 0.1, "slc-0.2": 0.5 });
    const perfect = { value: 100.00000000000004, scored: 200, skipped: {} };
    const page = await open(
      setOf(Object.entries({ a: speaking(40), b: speaking(50), c: speaking(60), text: { bleu: perfect } })),
    );
    const texts = await textsOf(chartOf(page, "Profile").locator("text"));
    expect(texts.slice(0, 7)).toEqual([
      "BLEU ↑",
      "20 → 100",
      "UTMOS ↑",
      expect.any(String),
      "WER ↓",
      expect.any(String),
      "SLC-0.2 ↑",
    ]);
    await page.getByText("is a gap in the outline of text.").waitFor();
  });

  test("words that only moved are not marked", async () => {
    const texts = { reference: ["The train leaves at seven today."], hypothesis: "Today at seven the bus leaves." };
    const page = await open(runOf(["a"], 1, () => texts));
    expect([await textsOf(page.locator("article .extra")), await textsOf(page.locator("article .missed"))]).toEqual([
      ["bus"],
      ["train"],
    ]);
  });

  test("a streaming sample's timeline shows every word without scrolling sideways", async () => {
    const page = await openCampaign(`#sample=1&of=${NAMES[11]}`);
    const timeline = chartOf(page, "Timeline of 1");
    await timeline.scrollIntoViewIfNeeded();
    const labels = await timeline.locator("g[transform] text:not([font-weight])").all();
    const words = (await Promise.all(labels.map((label) => label.textContent()))).join(" ");
    expect(words).toBe(await page.locator("article .passage").last().textContent());
    for (const label of labels) expect(await isInView(label)).toBe(true);
  });

  test.for(["", "#theme=dark"])("the dark theme prints dark on white, with the address %j", async (hash) => {
    const page = await openCampaign(hash, { colorScheme: hash ? "light" : "dark" });
    const colors = () =>
      page.evaluate(`[["body", "backgroundColor"], [".card", "backgroundColor"], ["td", "color"], ["text[fill]", "fill"]]
        .map(([selector, property]) => getComputedStyle(document.querySelector(selector))[property].match(/\\d+/)[0] > 128)`);
    expect(await colors()).toEqual([false, false, true, true]);
    await page.emulateMedia({ media: "print" });
    expect(await colors()).toEqual([true, true, false, false]);
  });

  test("the reader is told at the top that some clips are only linked, and which", async () => {
    const page = await open(TWO_CLIPS, { audioBudgetBytes: 150_000 });
    expect(await isInView(page.getByText("1 of 2 clips did not fit in this page and is only linked."))).toBe(true);
    expect(await page.getByText("Linked, not in this page").count()).toBe(1);
    expect(await (await open(TWO_CLIPS)).getByText("linked").count()).toBe(0);
  });

  test("the focus stays in view through the samples", async () => {
    const page = await openCampaign();
    await page.getByLabel("Search").focus();
    const stops: (string | null)[] = [];
    for (const key of [...Array(20).fill("Tab"), ...Array(20).fill("Shift+Tab")]) {
      await page.keyboard.press(key);
      const focused = page.locator(":focus");
      stops.push(await focused.textContent());
      expect(await isInView(focused)).toBe(true);
    }
    expect(stops.filter((text) => text === "Link")).toHaveLength(10);
  });

  test("an Arabic sentence that starts with a Latin name is set from the right", async () => {
    const page = await open(runOf(["a"], 1, () => ({ hypothesis: "Google شركة كبيرة", reference: ["شركة كبيرة"] })));
    const [name, passage] = await Promise.all(
      [".extra", ".passage"].map((it) => page.locator(`article ${it}`).last().boundingBox()),
    );
    expect(name!.x + name!.width).toBeCloseTo(passage!.x + passage!.width, 0);
  });

  test("a warning that holds for all twelve stands once", async () => {
    const warnings = NAMES.flatMap((system, at) => [
      { code: "truncated", message: "Too long.", system, metric: "bleu", samples: [`${at + 1}`] },
      { code: "tokenised-text", message: `${system}.de looks tokenised.`, system },
    ]);
    const page = await open({ ...campaign, result: { ...campaign.result, warnings } });
    await page.getByRole("link", { name: "2 warnings" }).click();
    expect(await textsOf(page.locator("#method .card").first().locator("li"))).toEqual([
      expect.stringMatching(/^truncated Too long\. all 12 systems · bleu · samples 1, 2,.* and 2 more$/),
      expect.stringMatching(/^tokenised-text \S+-10\.de looks tokenised\..*11 more of this kind, on 11 systems$/),
    ]);
    await expect.poll(() => isInView(page.getByRole("heading", { name: "Warnings", exact: true }))).toBe(true);
  });

  test.for(["light", "dark"] as const)("axe-core finds nothing serious in the %s theme", async (colorScheme) => {
    const themed = { ...screen, colorScheme };
    const pages = [
      await openCampaign(`#open=systems&open=axes&open=differences&q=القطار&of=${NAMES[0]}&gap=${NAMES[1]}`, themed),
      await openPage((folder) => reportPage(TWO_CLIPS, { folder, audioBudgetBytes: 150_000 }), themed),
      await openPage((folder) => suitePage(mixedSuite(), { folder }), themed),
    ];
    await pages[0]!.locator("article .chart svg").last().waitFor();
    for (const page of pages) expect(await seriousFaults(page)).toEqual([]);
  });
});

describe("beside a system that leaves samples empty and one that lacks a language", () => {
  const samples = systemOf(NAMES[0]!).samples.map((sample, at) => ({ ...sample, tags: { talk: `${at % 6}` } }));
  const systems = [
    { name: "full", samples },
    // One talk in six is too little for a test by talk to show.
    {
      name: "hollow",
      samples: samples.map((sample) => (sample.tags.talk === "0" ? { ...sample, hypothesis: "" } : sample)),
    },
    { name: "partial", samples: samples.slice(0, 120) },
  ];
  const gridWith = async (options: Partial<ScoreOptions>) => {
    const page = await openPage(async () => reportPage(await score({ systems, metrics: ["chrf"], ...options })));
    return page.locator(".card:has(.pairs)").textContent();
  };

  test("the grid names a forfeit, and leaves out what is not ranked", async () => {
    expect(await gridWith({ resampleBy: "talk" })).toMatch(
      /▲ forfeit.*Forfeit: whatever the test.*left out: partial\.$/,
    );
  });

  test("with no draws the grid gives nobody a win", async () => {
    expect(await gridWith({ draws: 0 })).toMatch(/^[^▲]*no test[^▲]*left out: partial\.$/);
  });
});

test("the verdict says when Holm's correction leaves nobody able to win", async () => {
  const page = await openPage(async () =>
    reportPage(await score({ systems: NAMES.map(systemOf), metrics: ["chrf"], holm: true })),
  );
  expect(await page.locator("#verdict .notice").textContent()).toContain("over 66 pairs, 1000 draws cannot tell");
});

test("errors are marked where they lie and listed in words, and a finding stays text", async () => {
  const findings = {
    comet: [
      { kind: "minor error", text: "Zug", span: [6, 9], severity: "minor" },
      { kind: "critical error", text: "nie", span: [16, 19], severity: "critical" },
    ],
    bleu: [{ kind: "missed term", text: "<b>train</b> → Bahn" }],
  } as const;
  const run = runOf(["a"], 1, () => ({ hypothesis: "🚂 Der Zug fährt nie.", findings }));
  const page = await openPage(() => reportPage(run));
  expect(await textsOf(page.locator(".passage .fault.minor"))).toEqual(["Zug"]);
  expect(await textsOf(page.locator(".passage .fault.critical"))).toEqual(["nie"]);
  expect(await textsOf(page.locator(".findings li:has(bdi)"))).toEqual([
    "missed term: <b>train</b> → Bahn",
    "minor error: Zug",
    "critical error: nie",
  ]);
  expect(await seriousFaults(page)).toEqual([]);
});
