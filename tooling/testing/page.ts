import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./browser.ts";
import { folderWith } from "./folders.ts";

/**
 * Starts a browser for this file's tests, and gives a way to open a page in it.
 * A test fails if its page asks the network for anything, or logs an error.
 */
export function pageOpener() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (
    htmlFor: (folder: string) => Promise<string>,
    screen: BrowserContextOptions = {},
    hash = "",
  ): Promise<Page> => {
    const folder = folderWith();
    writeFileSync(join(folder, "report.html"), await htmlFor(folder));
    const page = await browser.newPage(screen);
    const faults: string[] = [];
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(pathToFileURL(join(folder, "report.html")).href + hash);
    return page;
  };
}

export const choose = (within: Page | Locator, menu: string, label: string) =>
  within.getByLabel(menu, { exact: true }).selectOption({ label });

export const shownIds = (page: Page) => page.locator("article h3").allTextContents();
