// `pnpm picture` takes the README's picture: the top of the page that its first command writes.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { CLI, repositoryPath } from "../paths.ts";
import { launchChromium } from "../testing/browser.ts";

const WIDTH_PX = 1200;

const bench = ["bench", "examples/suite/suite.yaml", "--out", "results"];
execFileSync(process.execPath, [CLI, ...bench], { cwd: repositoryPath(), stdio: "inherit" });

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: WIDTH_PX, height: 800 } });
await page.goto(pathToFileURL(repositoryPath("results/report.html")).href);
const { y, height } = (await page.locator("table").first().boundingBox())!;
const clip = { x: 0, y: 0, width: WIDTH_PX, height: y + height + 8 };
await page.screenshot({ path: repositoryPath("docs/images/report.png"), fullPage: true, clip });
await browser.close();
