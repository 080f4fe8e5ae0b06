import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadBleurt } from "@openstbench/bleurt";
import { loadComet, loadCometKiwi } from "@openstbench/comet";
import { loadMetricx } from "@openstbench/metricx";
import {
  bertFeeds,
  bertSizes,
  bertStates,
  Checkpoint,
  Graph,
  loadFastTokenizer,
  loadSentencePiece,
  ModelConfig,
  openCheckpoint,
  openSession,
  packingInputs,
} from "@openstbench/runtime/internal";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadMt5 } from "../../packages/metricx/src/mt5.ts";
import { referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { hubFile } from "../testing/hub.ts";
import { savedByTorch } from "../testing/saved-by-torch.ts";
import { expectScores } from "../testing/scores.ts";
import { expandText, type RecordedText, standInAnswers, standInPath } from "../testing/stand-ins.ts";

const XLM_R = "FacebookAI/xlm-roberta-base";

const ask = <Answer>(task: string, folder: string, texts: readonly string[]) =>
  askPython<Answer>("neural", repositoryPath("tooling/parity/neural-backbones.py"), { task, folder, texts });

/** The folder in the cache that holds these files of a repository. */
async function snapshot(repository: string, ...names: string[]): Promise<string> {
  for (const name of names) await hubFile(repository, name);
  return dirname(await hubFile(repository, "config.json"));
}

function linesOf(...sets: string[]): string[] {
  const files = sets.flatMap((set) =>
    readdirSync(referenceDataPath("data", set), { recursive: true, withFileTypes: true }),
  );
  const texts = files.filter(({ name }) => /^(hyp|ref|source)\./.test(name));
  return [
    ...new Set(texts.flatMap(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8").split("\n"))),
  ];
}

describe("token ids equal Python's on every line of WMT22 and FLORES", () => {
  const lines = linesOf("wmt22", "flores-ko-th");
  const expectIds = (ours: number[][], theirs: number[][]) => {
    expect(theirs.length).toBeGreaterThan(35_000);
    expect(lines.filter((_, index) => String(ours[index]) !== String(theirs[index]))).toEqual([]);
  };

  test("XLM-R, from either of its files", async () => {
    const folder = await snapshot(XLM_R, "tokenizer.json", "sentencepiece.bpe.model");
    const theirs = ask<number[][]>("fast_ids", folder, lines);
    for (const name of ["tokenizer.json", "sentencepiece.bpe.model"])
      expectIds(await (await loadFastTokenizer(join(folder, name), "xlm-roberta")).encode(lines), theirs);
  });

  test("T5's fast tokenizer, converted from a real SentencePiece model as MetricX's is", async () => {
    const folder = folderWith({ "config.json": '{"model_type": "mt5", "tokenizer_class": "T5Tokenizer"}' });
    copyFileSync(await hubFile("google/flan-t5-small", "spiece.model"), join(folder, "spiece.model"));
    expectIds(
      await (await loadFastTokenizer(join(folder, "spiece.model"), "t5")).encode(lines),
      ask("fast_ids", folder, lines),
    );
  });

  test("plain SentencePiece, as BLEURT's is", async () => {
    const folder = standInPath("bleurt", "files");
    expectIds(
      await (await loadSentencePiece(join(folder, "spm.model"), [])).encode(lines),
      ask("plain_ids", folder, lines),
    );
  });
});

describe("real backbones match PyTorch to 1e-4, in one padded batch", () => {
  type Answer = { ids: number[]; values: number[] }[];
  const lines = linesOf("wmt22/en-de");
  const texts = ["Hi", ...[100, 3000, 6000, 9000].map((index) => lines[index]!), lines.slice(0, 8).join(" ")];
  const files = ["model.safetensors", "tokenizer.json", "tokenizer_config.json"];

  test.for([
    { repository: XLM_R, prefix: "roberta.", firstPosition: 2 },
    { repository: "google-bert/bert-base-uncased", prefix: "bert.", firstPosition: 0 },
  ])("$repository", async ({ repository, prefix, firstPosition }) => {
    const folder = await snapshot(repository, ...files);
    const theirs = ask<Answer>("encoder_states", folder, texts);
    const stored = await openCheckpoint(join(folder, "model.safetensors"));
    // BERT's file has TensorFlow's names for the norms, which transformers changes as it loads.
    const renamed = stored
      .keys()
      .map((key) => [key.replace(/\.gamma$/, ".weight").replace(/\.beta$/, ".bias"), stored.value(key)]);
    const g = new Graph(new Checkpoint(stored.file, Object.fromEntries(renamed)));
    const sizes = bertSizes(new ModelConfig(join(folder, "config.json")), stored.within(prefix));
    g.output("states", bertStates(g, packingInputs(g), sizes, { prefix }).at(-1)!);
    const session = await openSession(g);
    onTestFinished(session.close);

    const batch = theirs.map(({ ids }) => ({ ids, positions: ids.map((_, index) => firstPosition + index) }));
    const { states } = await session.run<"states">(bertFeeds(stored.within(prefix), sizes)(batch));
    expectScores(
      states.data,
      theirs.flatMap(({ values }) => values),
      1e-4,
    );
  });

  test.for([3, 37])("google/flan-t5-small, at token %i", async (token) => {
    const folder = await snapshot("google/flan-t5-small", ...files);
    const theirs = ask<Answer>("first_logits", folder, texts);
    const checkpoint = await openCheckpoint(join(folder, "model.safetensors"));
    const network = await loadMt5(checkpoint, new ModelConfig(join(folder, "config.json")), token, {});
    onTestFinished(network.close);
    expectScores(
      await network.logits(theirs),
      theirs.map(({ values }) => values[token]!),
      1e-4,
    );
  });
});

test.for([
  { name: "comet-da", load: loadComet },
  { name: "comet-kiwi", load: loadCometKiwi },
  { name: "metricx-24", load: loadMetricx },
  { name: "metricx-23", load: loadMetricx },
  { name: "bleurt", load: loadBleurt },
])("$name, as torch.save writes it, gives its publisher's answers", async ({ name, load }) => {
  type Case = Record<"source" | "hypothesis" | "reference", RecordedText> & { score: number };
  const { cases, tolerance } = standInAnswers<{ cases: Case[]; tolerance: number }>(name);
  const scorer = await load({ model: await savedByTorch(name) });
  onTestFinished(scorer.close);
  const segments = cases.map((each) => ({
    source: expandText(each.source),
    hypothesis: expandText(each.hypothesis),
    references: [expandText(each.reference)],
  }));
  expectScores(
    (await scorer.score(segments)).scores,
    cases.map(({ score }) => score),
    tolerance,
  );
});
