import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { runOf } from "../../test/runs.ts";
import { mixedSuite } from "../../test/suites.ts";
import { suitePage } from "../index.ts";
import type { PageData } from "../page-types.ts";

const setsIn = (html: string) =>
  [...html.matchAll(/id="set-\d+">(.*?)<\/script>/gs)].map(([, json]) => JSON.parse(json!) as PageData);

test("the sets that have audio share the page's budget for it", async () => {
  const folder = folderWith(Object.fromEntries([0, 1, 2].map((clip) => [`${clip}.wav`, "RIFF....WAVE".padEnd(300)])));
  const spoken = runOf(["a"], 3, (sample) => ({ target_audio: join(folder, `${sample}.wav`) }));
  const runs = new Map(Object.entries({ first: spoken, silent: runOf(["a"], 3), last: spoken }));
  // A clip takes 400 bytes of the page.
  const sets = setsIn(await suitePage({ runs }, { audioBudgetBytes: 1600, folder }));
  expect(sets.map(({ clips }) => clips.filter(({ url }) => url!.startsWith("data:")).length)).toEqual([2, 0, 2]);
});

test("a small set stays whole beside a large one, which gets the rest of the 30,000 outputs", async () => {
  const { result, samples } = runOf(["a", "b"], 1, () => ({ scores: {} }));
  const sized = (length: number) => ({
    result,
    samples: Array.from({ length }, (_, id) =>
      samples.map(({ system }) => ({ system, id: `${id}`, scores: {}, stats: {} })),
    ).flat(),
  });
  const sets = setsIn(await suitePage({ runs: new Map(Object.entries({ large: sized(15_000), small: sized(100) })) }));
  expect(sets.map(({ samples }) => samples.length)).toEqual([14_900, 100]);
});

test("the paths in a metric's description stay out of the page", async () => {
  const { runs } = mixedSuite();
  const { result, samples } = runs.get("talks")!;
  const chrf = { ...result.metrics.chrf!, spec: { module: "/home/someone/metric.js", export: "make" } };
  runs.set("talks", { samples, result: { ...result, metrics: { ...result.metrics, chrf } } });
  expect(await suitePage({ runs })).not.toContain("/home/someone");
});
