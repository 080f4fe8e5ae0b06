// `pnpm picture` takes the README's picture of the page. It ends above the samples, whose texts may not be passed on.
import { reportPage, score } from "openstbench";
import { repositoryPath } from "../paths.ts";
import { launchChromium } from "../testing/browser.ts";
import { streamingSystems } from "./streaming-systems.ts";

const policies = [0, 2].flatMap((base) =>
  [2, 3, 7].map((wait) => ({ name: `${base === 0 ? "ours" : "vendor"}@k${wait}`, base, wait })),
);
const run = await score({
  systems: streamingSystems(policies, 1000),
  metrics: ["bleu", "chrf", "chrf++", "al", "laal", "laal-ca", "atd"],
});

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
await page.setContent(await reportPage(run, { latencyLimitsMs: [2000] }));
const { y, height } = (await page.locator("figure:has(svg[role=img])").first().boundingBox())!;
const clip = { x: 0, y: 0, width: 1200, height: y + height + 12 };
await page.screenshot({ path: repositoryPath("docs/images/report.png"), fullPage: true, clip });
await browser.close();
