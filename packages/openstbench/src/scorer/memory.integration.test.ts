import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { weightedLength } from "../../test/weighted-length.ts";

test("10,000 calls, some cancelled and some failing, leave the heap as it was", () => {
  const options = { ...weightedLength().options, metrics: ["length", "chrf"], cache: folderWith() };
  const umbrella = pathToFileURL(repositoryPath("packages/openstbench/dist/index.js"));
  const program = `const scorer = await (await import("${umbrella}")).openScorer(${JSON.stringify(options)});
    const lasting = new AbortController();
    let [made, right] = [0, 0];
    async function call() {
      const number = made++;
      const hypothesis = (number % 50 === 1 ? "throw " : "text ") + number;
      const controller = number % 10 === 0 ? new AbortController() : lasting;
      const run = scorer.score({ samples: [{ hypothesis, reference: "text" }], signal: controller.signal });
      if (controller !== lasting) setImmediate(() => controller.abort());
      await run.then(({ samples }) => samples[0].scores.length === hypothesis.length && right++, () => {});
    }
    async function heapAfter(calls) {
      for (let done = 0; done < calls; done += 10) await Promise.all(Array.from({ length: 10 }, call));
      gc();
      return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
    }
    const [warm, later] = [await heapAfter(5000), await heapAfter(10_000)];
    console.log(JSON.stringify({ right, grownBytes: later - warm }));`;
  const args = ["--expose-gc", "--input-type=module", "--eval", program];
  const { right, grownBytes } = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  expect(right).toBeGreaterThanOrEqual(15_000 * 0.88);
  // The compiler still adds some 300 kB. A promise or a closure kept for each call would add over a megabyte.
  expect(grownBytes).toBeLessThan(800_000);
});
