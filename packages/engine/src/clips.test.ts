import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type AudioInput, type AudioLike, measureEach, type Sample } from "@openstbench/core";
import { expect, test, vi } from "vitest";
import { formsOf, NOT_CLIPS } from "../../../tooling/testing/clip-forms.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { numberMetric } from "../test/metrics.ts";
import { evaluate } from "./evaluate.ts";
import type { EvaluateOptions } from "./evaluation-plan.ts";

/** As a plugin that knows only `AudioInput` reads a clip, which here is a number in writing. */
function numberIn(clip: AudioInput): number {
  if (typeof clip === "string") return Number(readFileSync(clip, "utf8"));
  return clip instanceof Uint8Array ? Number(new TextDecoder().decode(clip)) : clip.samples[0]!;
}

function setUp() {
  const folder = folderWith({ "a clip #1.wav": "42" });
  const identity = { id: "number", needs: ["sourceAudio", "targetAudio"] } as const;
  const measure = vi.fn((samples: readonly Sample[]) =>
    measureEach(identity, samples, ({ targetAudio }) => ({ stats: numberIn(targetAudio) })),
  );
  const metric = numberMetric({ ...identity, reads: identity.needs, measure, costly: { batchSize: 8 } });
  const path = join(folder, "a clip #1.wav");
  const run = (given: Partial<Sample<AudioLike>>[], more?: Pick<EvaluateOptions, "cache" | "shard">) => {
    const samples = given.map((own, index) => ({ id: String(index), sourceAudio: path, targetAudio: path, ...own }));
    return evaluate({
      systems: [{ name: "a", samples }],
      metrics: [metric],
      cache: false,
      ...more,
    });
  };
  return { path, cache: join(folder, "cache"), measure, run };
}

test("a metric gets a clip in any form as a path or as bytes, and the run keeps a file URL's path", async () => {
  const { path, run } = setUp();
  const forms = formsOf(path);
  const { samples } = await run(forms.map(([, targetAudio]) => ({ targetAudio })));
  expect(samples.map(({ scores }) => scores.number)).toEqual(forms.map(() => 42));
  expect(samples.map((it) => it.target_audio)).toEqual(forms.map(([name]) => (/URL/.test(name) ? path : undefined)));
});

test("every form of a clip has the cache entry and the shard digest of its path", async () => {
  const { path, cache, measure, run } = setUp();
  const options = { cache, shard: { index: 1, count: 1 } };
  const { shard } = (await run([{}], options)).result;
  for (const [name, clip] of formsOf(path)) {
    expect((await run([{ sourceAudio: clip, targetAudio: clip }], options)).result.shard, name).toEqual(shard);
    expect(measure, name).toHaveBeenCalledOnce();
  }
});

test.for(NOT_CLIPS)("%s costs only its sample, and is held against its owner", async ([, value, skipped, remedy]) => {
  const { samples } = await setUp().run([{}, { targetAudio: value }, { sourceAudio: value }]);
  const reason = expect.stringContaining(remedy);
  expect(samples.map((it) => it.skipped?.number ?? it.scores.number)).toMatchObject([
    42,
    { skipped, reason },
    { skipped: `source-${skipped}`, reason },
  ]);
});

test("a Blob that samples share is read once", async () => {
  const blob = new Blob(["42"]);
  const read = vi.spyOn(blob, "arrayBuffer");
  await setUp().run([{ sourceAudio: blob }, { sourceAudio: blob }]);
  expect(read).toHaveBeenCalledOnce();
});
