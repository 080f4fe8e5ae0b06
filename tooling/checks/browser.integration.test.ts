import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { launchChromium } from "../testing/browser.ts";
import { BROWSER_SAFE } from "../workspace.ts";
import { scoreEverything } from "./browser-sample.ts";

test("the built browser-safe packages bundle with no stand-in for Node, and score in Chromium as they do here", async () => {
  const { outputFiles, metafile } = await build({
    absWorkingDir: repositoryPath(),
    entryPoints: ["tooling/checks/browser-sample.ts"],
    platform: "browser",
    globalName: "sample",
    bundle: true,
    metafile: true,
    write: false,
  });
  const bundled = Object.keys(metafile.inputs).flatMap((file) => /^packages\/([^/]+)\/dist\//.exec(file)?.[1] ?? []);
  expect(new Set(bundled)).toEqual(new Set(BROWSER_SAFE));

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  async function scoreUnder(sources: string) {
    const page = await browser.newPage();
    await page.setContent(
      `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline' ${sources}">`,
    );
    // The page's own script starts the work, since the policy does not bind what a debugger evaluates.
    await page.addScriptTag({
      content: `${outputFiles[0]!.text}\nvar scored = sample.scoreEverything().catch(String);`,
    });
    return page.evaluate("scored");
  }
  const scores = await scoreUnder("'wasm-unsafe-eval'");
  expect(await scoreUnder("")).toEqual(scores);
  expect(scores).toMatchObject({ wer: 1 / 6, cer: 0, al: 1000, parts: ["good day", "see you"] });
  expect(scores).toMatchObject({ characterTer: 5 / 15, suber: 14.286, cpl: 6.5, offTarget: 1, terms: 0.5, spoken: 0 });
  // Two JavaScript engines may round a logarithm differently.
  const { bleu, bleuByContract, ...exact } = await scoreEverything();
  expect(scores).toEqual({
    ...exact,
    bleu: expect.closeTo(bleu!, 10),
    bleuByContract: expect.closeTo(bleuByContract!, 10),
  });
});
