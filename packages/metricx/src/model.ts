// MetricX-23 and MetricX-24 (Juraska et al., 2023 and 2024), as `google-research/metricx` runs them.
import type { ModelSettings } from "@openstbench/runtime";
import {
  loadFastTokenizer,
  ModelConfig,
  type ModelDefinition,
  mapInBatches,
  openCheckpoint,
  PROBE_TRIPLES,
  type Rater,
  tokensPerBatch,
} from "@openstbench/runtime/internal";
import { inputText, MOST_IDS } from "./input.ts";
import { loadMt5 } from "./mt5.ts";
import type { Variant } from "./variant.ts";

/** `<extra_id_10>`, whose logit was trained to be the score. */
const SCORE_TOKEN = 250_089;
const WORST_SCORE = 25;

type Files = { readonly config: string; readonly tokenizer: string; readonly weights: readonly string[] };

type Metricx = {
  rater(variant: Pick<Variant, "version" | "caveats">, withReferences: boolean): Rater;
  /** The scores before they are clamped, which would hide a fault. */
  logits(texts: readonly string[]): Promise<number[]>;
  close(): Promise<void>;
};

async function load(files: Files, settings: ModelSettings): Promise<Metricx> {
  const checkpoint = await openCheckpoint(files.weights);
  const tokenizer = await loadFastTokenizer(files.tokenizer, "t5");
  const network = await loadMt5(checkpoint, new ModelConfig(files.config), SCORE_TOKEN, settings);
  // Each batch reads all the decoder's weights for a few tokens, so larger batches pay here.
  const budget = 2 * tokensPerBatch(settings);
  return {
    close: network.close,
    logits: async (texts) => network.logits((await tokenizer.encode(texts)).map((ids) => ({ ids }))),
    rater: ({ version, caveats }, withReferences) => ({
      label: withReferences ? "MetricX" : "MetricX-QE",
      needs: [withReferences ? "references" : "source"],
      readsReferences: withReferences,
      caveats,
      async rate(triples, step) {
        const whole = await tokenizer.encode(triples.map((triple) => inputText(triple, version)));
        const sequences = whole.map((ids) => ({ ids: ids.slice(0, MOST_IDS[version]) }));
        const logits = await mapInBatches(sequences, budget, network.logits, step);
        return logits.map((logit, index) => ({
          score: Math.min(Math.max(logit, 0), WORST_SCORE),
          truncated: whole[index]!.length > MOST_IDS[version],
        }));
      },
    }),
  };
}

const NAMES = ["large", "xl", "xxl"].flatMap((size) => [
  `metricx-24-hybrid-${size}-v2p6`,
  `metricx-24-hybrid-${size}-v2p6-bfloat16`,
  `metricx-23-${size}-v2p0`,
  `metricx-23-qe-${size}-v2p0`,
]);

const WEIGHT_FILES = ["model.safetensors", "pytorch_model.bin"].flatMap((name) => [name, `${name}.index.json`]);

export const METRICX_MODEL: ModelDefinition<Files, Metricx> = {
  role: "metricx",
  label: "MetricX",
  defaultModel: "google/metricx-24-hybrid-large-v2p6",
  aliases: Object.fromEntries(NAMES.map((name) => [name, `google/${name}`])),
  pins: {
    "google/metricx-24-hybrid-large-v2p6": "51e875ba5c525c81627cfd135ee10f43c87dce00",
    "google/mt5-xl": "63fc6450d80515b48e026b69ef2fbbd426433e84",
  },
  downloadBytes: 4_920_000_000,
  ownOptions: ["version"],
  licence: "Apache-2.0",
  locate: async (source) => ({
    config: await source.file("config.json"),
    // Never a `tokenizer.json`: later converters treat a trailing space otherwise than the publisher's did.
    tokenizer: await source.borrowed("google/mt5-xl", "spiece.model"),
    weights: await source.weights(...WEIGHT_FILES),
  }),
  load,
  probe: async ({ logits }) => ({ scores: await logits(PROBE_TRIPLES.map((triple) => inputText(triple, 24))) }),
};
