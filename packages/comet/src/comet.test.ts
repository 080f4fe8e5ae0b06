import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProgressEvent } from "@openstbench/core";
import type { TranslationScorer } from "@openstbench/runtime";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { mockHub } from "../../../tooling/testing/mock-hub.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { standIn, standInLayout } from "../../../tooling/testing/stand-ins.ts";
import {
  DA,
  KIWI,
  SHORT_CASES,
  SHORT_KIWI_CASES,
  SPELT_KIWI_SEGMENTS,
  SPELT_SEGMENTS,
  VARIANTS,
  writeVariant,
  writeWithNumerals,
} from "../test/models.ts";
import { COMET_CARD, COMET_KIWI_CARD, cometKiwiMetric, cometMetric, loadComet, loadCometKiwi } from "./index.ts";
import { COMET_MODEL } from "./model.ts";
import recorded from "./vectors/variants.json" with { type: "json" };

const folder = mkdtempSync(join(tmpdir(), "openstbench-"));
const [da, kiwi] = [join(folder, "da"), join(folder, "kiwi")];
let comet: TranslationScorer;

beforeAll(async () => {
  writeWithNumerals("comet-da", da);
  writeWithNumerals("comet-kiwi", kiwi);
  comet = await loadComet({ model: da });
});
afterAll(async () => {
  await comet.close();
  rmSync(folder, { recursive: true });
});

async function scoresOf(loading: Promise<TranslationScorer>, segments = SPELT_SEGMENTS) {
  const scorer = await loading;
  onTestFinished(scorer.close);
  return (await scorer.score(segments)).scores;
}

const kiwiScores = SHORT_KIWI_CASES.map(({ score }) => score);
const daScores = SHORT_CASES.map(({ score }) => score);
const plain = SPELT_SEGMENTS[0]!;

describe("agrees with unbabel-comet 2.2.7", () => {
  test("on the layout of wmt22-comet-da", async () => {
    const { scores, score } = await comet.score(SPELT_SEGMENTS);
    expectScores(scores, daScores, DA.tolerance);
    expect(score).toBeCloseTo(daScores.reduce((sum, each) => sum + each) / daScores.length, 5);
  });

  test("on the layout of wmt22-cometkiwi-da, named by its checkpoint", async () => {
    const model = join(kiwi, "checkpoints/model.ckpt");
    expectScores(await scoresOf(loadCometKiwi({ model }), SPELT_KIWI_SEGMENTS), kiwiScores, KIWI.tolerance);
  });

  test.for(Object.keys(VARIANTS) as (keyof typeof VARIANTS)[])("on %s", async (name) => {
    const model = folderWith();
    writeVariant(name, model);
    const load = VARIANTS[name].references ? loadComet : loadCometKiwi;
    expectScores(await scoresOf(load({ model })), recorded.scores[name], DA.tolerance);
  });
});

test("a copy of Kiwi from before its settings were patched still runs with softmax", async () => {
  const model = folderWith();
  writeWithNumerals("comet-kiwi", model);
  const yaml = join(model, "hparams.yaml");
  writeFileSync(yaml, readFileSync(yaml, "utf8").replace("sparsemax_patch", "sparsemax"));
  expectScores(await scoresOf(loadCometKiwi({ model }), SPELT_KIWI_SEGMENTS), kiwiScores, KIWI.tolerance);
});

test("scores come in input order and do not depend on the batch", async () => {
  const fresh = await loadComet({ model: da, threads: 1 });
  onTestFinished(fresh.close);
  const alone: number[] = [];
  for (const segment of SPELT_SEGMENTS) alone.push(...(await fresh.score([segment])).scores);
  expectScores(alone, daScores, DA.tolerance);
  expectScores(await scoresOf(loadComet({ model: da }), SPELT_SEGMENTS.toReversed()), alone.toReversed(), 2e-6);
});

test("long outputs that differ only at the end score alike, and are flagged", async () => {
  const long = (end: string) => ({ ...plain, hypothesis: `${"581 ".repeat(600)}${end}` });
  const fits = { ...plain, hypothesis: "581 ".repeat(508) };
  const { scores, warnings } = await comet.score([long("47"), fits, long("99")]);
  expectScores(scores, [scores[1]!, scores[1]!, scores[1]!], 1e-6);
  expect(warnings).toMatchObject([{ code: "truncated", samples: ["0", "2"] }]);
});

test("a copy of the source keeps its score and is flagged, unless the reference copies it too", async () => {
  const copy = { source: "Guten Morgen", hypothesis: "Guten Morgen", references: ["Good morning"] };
  const { scores, warnings } = await comet.score([plain, copy, { ...copy, references: ["Guten Morgen"] }]);
  expect(scores.filter(Number.isFinite)).toHaveLength(3);
  expect(warnings).toMatchObject([{ code: "copies-source", samples: ["1"] }]);
});

test("several references give the mean of their scores", async () => {
  const references = [plain.references[0]!, plain.hypothesis];
  const { score } = await comet.score(references.map((reference) => ({ ...plain, references: [reference] })));
  expect((await comet.score([{ ...plain, references }])).score).toBeCloseTo(score!, 6);
});

test("texts that were embedded before are not embedded again", async () => {
  const batches = async (segments: typeof SPELT_SEGMENTS) => {
    const events: ProgressEvent[] = [];
    await comet.score(segments, { onProgress: (event) => events.push(event) });
    return events.length;
  };
  const [source, reference] = ["47 ".repeat(500), "99 ".repeat(500)];
  expect(await batches([{ source, hypothesis: "5", references: [reference] }])).toBeGreaterThan(2);
  expect(await batches([{ source, hypothesis: "7", references: [reference] }])).toBeLessThanOrEqual(2);
});

test("no segments have no score, and malformed ones are refused", async () => {
  expect(await comet.score([])).toEqual({ score: null, scores: [], warnings: [] });
  await expect(comet.score([plain, { hypothesis: "5", references: ["5"] }])).rejects.toThrow("segment 1 has no source");
  await expect(comet.score([{ ...plain, references: [] }])).rejects.toThrow("segment 0 has no references");
  await expect(comet.score([{ ...plain, references: "581" as never }])).rejects.toThrow("not a list of strings");
});

test("an abort stops the scoring", async () => {
  await expect(comet.score([plain], { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
});

describe("the metric", () => {
  test("skips a sample that lacks a field, and averages the rest", async () => {
    const metric = cometMetric({ model: da });
    const outcomes = await metric.measure([
      { id: "a", ...plain, source: undefined },
      { id: "b", ...plain },
    ]);
    await metric.close?.();
    expect(outcomes).toMatchObject([{ skipped: "no-source" }, { stats: expect.closeTo(daScores[0]!, 4) }]);
    expect(metric.aggregate([0.25, 0.75])).toBe(0.5);
  });

  test("signs the weights and how its layers are mixed", async () => {
    expect(await cometMetric({ model: da }).signature()).toMatch(
      /^comet\|model:local\|sha256:\w{16}\|.*layers:sparsemax/,
    );
    expect(await cometKiwiMetric({ model: kiwi }).signature()).toContain("layers:softmax");
  });

  test("refuses int8, whose drift is too large", async () => {
    await expect(cometMetric({ model: da, precision: "int8" }).check?.()).rejects.toMatchObject({
      name: "OptionError",
    });
  });
});

describe("a wrong checkpoint is refused", () => {
  test("of the other purpose", async () => {
    await expect(loadComet({ model: kiwi })).rejects.toThrow("reads no reference");
    await expect(loadCometKiwi({ model: da })).rejects.toThrow("needs a reference");
  });

  test("of another architecture", async () => {
    const { file } = standIn("bleurt");
    await expect(loadComet({ model: file })).rejects.toThrow(`${file}: there is no "hyper_parameters"`);
  });

  test("whose inputs are listed in a form that cannot be read", async () => {
    const [model, layout] = [folderWith(), standInLayout("comet-kiwi")];
    const settings = { ...(layout.beside!.hyper_parameters as object), input_segments: { _content: ["mt", "src"] } };
    writeWithNumerals("comet-kiwi", model, { ...layout, beside: { hyper_parameters: settings }, tensors: [] });
    await expect(loadComet({ model })).rejects.toThrow('"input_segments" is a list or table, where a plain list');
  });

  test("cut short", async () => {
    const model = join(folderWith(), "model.ckpt");
    copyFileSync(join(da, "checkpoints/model.ckpt"), model);
    truncateSync(model, 1_000_000);
    await expect(loadComet({ model })).rejects.toThrow(`${model}: not a whole PyTorch archive`);
  });

  test.for(["encoder.model.encoder.layer.7.output.dense.bias", "estimator.ff.6.weight"])("without %s", async (key) => {
    const [model, layout] = [folderWith(), standInLayout("comet-da")];
    writeWithNumerals("comet-da", model, { ...layout, tensors: layout.tensors.filter((tensor) => tensor.key !== key) });
    await expect(loadComet({ model })).rejects.toThrow(`the tensor "${key}" is missing`);
  });
});

test.for([
  { name: "wmt22-unite-da", isFree: false },
  { name: "unite-xl", isFree: false },
  { name: "XCOMET-XL", isFree: false },
  { name: "wmt23-cometkiwi-da-xl", isFree: false },
  { name: "unite-mup", isFree: true },
])("whether $name is non-commercial is said before its download", async ({ name, isFree }) => {
  await mockHub({});
  let said = "";
  const pulling = COMET_CARD.pull({ model: `Unbabel/${name}`, onProgress: ({ note }) => (said += note) });
  await expect(pulling).rejects.toThrow("could not be downloaded");
  expect(said.includes("non-commercial")).toBe(!isFree);
});

test("the default is found offline where unbabel-comet leaves it, with its encoder under the old name", async () => {
  const { home } = await mockHub({});
  const { "Unbabel/wmt22-comet-da": commit, "FacebookAI/xlm-roberta-large": encoderCommit } = COMET_MODEL.pins!;
  cpSync(da, join(home, "hub/models--Unbabel--wmt22-comet-da/snapshots", commit!), { recursive: true });
  const encoder = join(home, "hub/models--xlm-roberta-large/snapshots", encoderCommit!);
  cpSync(join(da, "encoder"), encoder, { recursive: true });
  copyFileSync(join(da, "tokenizer.json"), join(encoder, "tokenizer.json"));
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  expectScores(await scoresOf(loadComet()), daScores, DA.tolerance);
});

test("formula weights fail the published answers", async () => {
  const checks = [...(await COMET_CARD.verify({ model: da })), ...(await COMET_KIWI_CARD.verify({ model: kiwi }))];
  expect(checks).toHaveLength(17);
  expect(checks.filter(({ passed }) => passed)).toEqual([]);
});
