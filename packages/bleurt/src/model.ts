// BLEURT (Sellam et al., 2020; Pu et al., 2021), as `bleurt-pytorch` runs it.
import type { ModelSettings } from "@openstbench/runtime";
import {
  bertFeeds,
  bertSizes,
  bertStates,
  Graph,
  loadSentencePiece,
  ModelConfig,
  type ModelDefinition,
  mapInBatches,
  openCheckpoint,
  openSession,
  packingInputs,
  probeRater,
  type Rater,
  tokensPerBatch,
} from "@openstbench/runtime/internal";
import { pairSequence } from "./input.ts";

export const SPECIAL_TOKENS = ["[CLS]", "[SEP]", "[PAD]", "[UNK]", "[MASK]"];

type Files = { readonly config: string; readonly tokenizer: string; readonly weights: readonly string[] };

type Bleurt = Rater & { readonly layers: number; close(): Promise<void> };

async function load(files: Files, settings: ModelSettings): Promise<Bleurt> {
  const checkpoint = await openCheckpoint(files.weights);
  const encoder = checkpoint.within("bleurt.");
  const sizes = bertSizes(new ModelConfig(files.config), encoder);
  const tokenizer = await loadSentencePiece(files.tokenizer, SPECIAL_TOKENS);
  const marks = { start: tokenizer.idOf("[CLS]"), separator: tokenizer.idOf("[SEP]") };
  const feedsOf = bertFeeds(encoder, sizes);

  const g = new Graph(checkpoint, settings);
  const first = bertStates(g, packingInputs(g), sizes, { prefix: "bleurt.", firstTokenOnly: true }).at(-1)!;
  const pooled = g.op("Tanh", [g.linear(first, "bleurt.pooler.dense", { shape: [sizes.width, sizes.width] })]);
  g.output("scores", g.linear(pooled, "classifier", { shape: [1, sizes.width] }));
  const session = await openSession(g);

  return {
    label: "BLEURT",
    needs: ["references"],
    readsReferences: true,
    layers: sizes.layers,
    close: session.close,
    async rate(triples, step) {
      const references = await tokenizer.encode(triples.map(({ reference }) => reference!));
      const hypotheses = await tokenizer.encode(triples.map(({ hypothesis }) => hypothesis));
      const sequences = references.map((reference, index) => pairSequence(reference, hypotheses[index]!, marks));
      const rateBatch = async (batch: typeof sequences) => {
        const { scores } = await session.run<"scores">(feedsOf(batch));
        return batch.map(({ truncated }, row) => ({ score: scores.data[row]!, truncated }));
      };
      return mapInBatches(sequences, tokensPerBatch(settings), rateBatch, step);
    },
  };
}

const NAMES = ["BLEURT-20", "BLEURT-20-D12", "BLEURT-20-D6", "BLEURT-20-D3"];

export const BLEURT_MODEL: ModelDefinition<Files, Bleurt> = {
  role: "bleurt",
  label: "BLEURT",
  defaultModel: "lucadiliello/BLEURT-20",
  aliases: Object.fromEntries(
    NAMES.flatMap((name) => [name, name.toLowerCase()].map((key) => [key, `lucadiliello/${name}`])),
  ),
  pins: { "lucadiliello/BLEURT-20": "e22b9eb071dcb939da9fff08b20a7e746c72a830" },
  downloadBytes: 2_310_000_000,
  ownOptions: [],
  licence: "Apache-2.0 (the code's; the weights state none)",
  locate: async (source) => ({
    config: await source.file("config.json"),
    tokenizer: await source.file("spm.model"),
    weights: await source.weights("model.safetensors", "pytorch_model.bin"),
  }),
  load,
  probe: probeRater,
};
