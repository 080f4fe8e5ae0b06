import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadFastTokenizer } from "@openstbench/runtime/internal";
import { describe, expect, test } from "vitest";
import { saveTorch, TestTensor } from "../../../tooling/testing/checkpoints.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { opened } from "../../../tooling/testing/opened.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import {
  expandText,
  type RecordedText,
  standIn,
  standInAnswers,
  standInLayout,
  standInPath,
  standInTensors,
} from "../../../tooling/testing/stand-ins.ts";
import { loadMetricx, loadMetricxQe, METRICX_CARD, metricxMetric, metricxQeMetric } from "./index.ts";
import { inputText } from "./input.ts";
import { variantOf } from "./variant.ts";

type Case = Record<"source" | "hypothesis" | "reference", RecordedText> & {
  ids?: number[];
  qeIds?: number[];
  score: number;
  qeScore: number;
};

function answersOf(version: 23 | 24) {
  const { cases, tolerance } = standInAnswers<{ cases: Case[]; tolerance: number }>(`metricx-${version}`);
  const segments = cases.map(({ source, hypothesis, reference }) => ({
    source: expandText(source),
    hypothesis: expandText(hypothesis),
    references: [expandText(reference)],
  }));
  return { cases, tolerance, segments };
}

describe.for([24, 23] as const)("MetricX-%i agrees with the publisher's script", (version) => {
  const { cases, tolerance, segments } = answersOf(version);
  const model = () => standIn(`metricx-${version}`).folder;

  test("on token ids", async () => {
    const tokenizer = await loadFastTokenizer(join(model(), "spiece.model"), "t5");
    for (const [index, { ids, qeIds }] of cases.entries()) {
      const { references, ...pair } = segments[index]!;
      const [withReference, without] = await tokenizer.encode([
        inputText({ ...pair, reference: references[0] }, version),
        inputText(pair, version),
      ]);
      if (ids) expect(withReference).toEqual(ids);
      if (qeIds) expect(without).toEqual(qeIds);
    }
  });

  test("with a reference, in padded batches", async () => {
    const { scores, warnings } = await (await opened(loadMetricx({ model: model() }))).score(segments);
    expectScores(
      scores,
      cases.map(({ score }) => score),
      tolerance,
    );
    expect(warnings.find(({ code }) => code === "truncated")?.samples).toEqual(version === 24 ? ["17", "18"] : ["18"]);
  });

  test("without a reference, even if one is given", async () => {
    const { scores } = await (await opened(loadMetricxQe({ model: model() }))).score(segments);
    expectScores(
      scores,
      cases.map(({ qeScore }) => qeScore),
      tolerance,
    );
  });
});

test("a short and a long text score together as they do alone", async () => {
  const metricx = await opened(loadMetricx({ model: standIn("metricx-24").folder }));
  const segments = ["Hi", "word ".repeat(20)].map((hypothesis) => ({ hypothesis, references: ["Hello"] }));
  const alone = await Promise.all(segments.map(async (segment) => (await metricx.score([segment])).score!));
  expectScores((await metricx.score(segments)).scores, alone, 1e-4);
});

test("bfloat16 shards score as the same values do in one float32 file", async () => {
  const tensors = Object.entries(standInTensors(standInLayout("metricx-24"))).filter(
    ([key]) => !key.includes("embed_tokens"),
  );
  const bits = (tensor: TestTensor) => new Uint32Array(tensor.values().buffer);
  const narrow = tensors.map(
    ([key, tensor]) =>
      [
        key,
        new TestTensor(tensor.shape, () => new Uint16Array(bits(tensor).map((word) => word >>> 16)), "bfloat16"),
      ] as const,
  );
  const wide = tensors.map(([key, tensor]) => [
    key,
    new TestTensor(tensor.shape, () => new Float32Array(bits(tensor).map((word) => word & 0xffff0000).buffer)),
  ]);
  const [whole, sharded] = [folderWith(), folderWith()];
  for (const folder of [whole, sharded]) cpSync(standInPath("metricx-24", "files"), folder, { recursive: true });
  saveTorch(join(whole, "pytorch_model.bin"), Object.fromEntries(wide));
  const shardOf = (key: string) => `pytorch_model-0000${key.startsWith("decoder") ? 2 : 1}-of-00002.bin`;
  for (const shard of ["encoder", "decoder"].map(shardOf))
    saveTorch(join(sharded, shard), Object.fromEntries(narrow.filter(([key]) => shardOf(key) === shard)));
  const index = { weight_map: Object.fromEntries(narrow.map(([key]) => [key, shardOf(key)])) };
  writeFileSync(join(sharded, "pytorch_model.bin.index.json"), JSON.stringify(index));

  const { segments, cases } = answersOf(24);
  const scoresOf = async (model: string) =>
    (await (await opened(loadMetricx({ model }))).score(segments.slice(0, 4))).scores;
  const scores = await scoresOf(sharded);
  expectScores(scores, await scoresOf(whole), 1e-5);
  expectScores(
    scores,
    cases.slice(0, 4).map(({ score }) => score),
    1,
  ); // bfloat16 keeps under three digits.
});

describe("the version", () => {
  test.for([
    { options: {}, references: true, model: undefined, version: 24, caveats: [] },
    { options: { version: 23 }, references: true, model: "google/metricx-23-large-v2p0", version: 23, caveats: [] },
    {
      options: { model: "google/metricx-23-xl-v2p0" },
      references: false,
      model: "google/metricx-23-qe-xl-v2p0",
      version: 23,
      caveats: [],
    },
    {
      options: { model: "/metricx-24/MetricX_23/a.bin" },
      references: false,
      model: "/metricx-24/MetricX_23/a.bin",
      version: 23,
      caveats: ["assumed-qe-weights"],
    },
    {
      options: { model: "/metricx-23-study/tuned" },
      references: true,
      model: "/metricx-23-study/tuned",
      version: 24,
      caveats: ["assumed-version"],
    },
    { options: { model: "/tuned" }, references: true, model: "/tuned", version: 24, caveats: ["assumed-version"] },
    { options: { model: "/tuned", version: 23 }, references: true, model: "/tuned", version: 23, caveats: [] },
  ] as const)("of $options is $version", ({ options, references, model, version, caveats }) => {
    const variant = variantOf(options, references);
    expect([variant.settings.model, variant.version, variant.caveats.map(({ code }) => code)]).toEqual([
      model,
      version,
      caveats,
    ]);
  });

  test("is in the signature, and a contradiction is refused", async () => {
    expect(await metricxQeMetric({ model: standIn("metricx-23").folder }).signature()).toContain("|version:23|");
    await expect(metricxMetric({ model: "google/metricx-23-qe-large-v2p0" }).check?.()).rejects.toThrow(
      "reads no reference",
    );
    await expect(loadMetricx({ model: "google/metricx-23-large-v2p0", version: 24 })).rejects.toThrow(
      "is not MetricX-24",
    );
  });
});

test("lower is better, and the QE metric reads no reference", () => {
  expect(metricxMetric()).toMatchObject({ better: "lower", needs: ["hypothesis", "references"] });
  expect(metricxQeMetric()).toMatchObject({ better: "lower", reads: ["hypothesis", "source"] });
});

test("another architecture is refused", async () => {
  const model = folderWith();
  cpSync(standInPath("metricx-24", "files"), model, { recursive: true });
  cpSync(standIn("bleurt").file, join(model, "pytorch_model.bin"));
  await expect(loadMetricx({ model })).rejects.toThrow('pytorch_model.bin: it has 0 layers under "encoder.block"');
});

test("a configuration that calls a separate output layer tied is refused", async () => {
  const model = folderWith();
  cpSync(standIn("metricx-24").folder, model, { recursive: true });
  const file = join(model, "config.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), tie_word_embeddings: true }));
  await expect(loadMetricx({ model })).rejects.toThrow(`${file}: "tie_word_embeddings" is true, but`);
});

test("formula weights fail the published answers", async () => {
  const checks = await METRICX_CARD.verify({ model: standIn("metricx-24").folder });
  expect(checks).toHaveLength(17);
  expect(checks[0]).toMatchObject({ expected: 1.8818, passed: false });
});
