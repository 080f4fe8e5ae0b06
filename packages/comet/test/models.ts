import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Layout,
  type RecordedText,
  standInAnswers,
  standInLayout,
  writeStandIn,
} from "../../../tooling/testing/stand-ins.ts";

export type Case<Ids> = Record<"source" | "hypothesis" | "reference", RecordedText> & {
  name: string;
  ids?: Ids;
  score: number;
};
export type Answers<Ids> = { source: string; tolerance: number; cases: Case<Ids>[] };

export const DA = standInAnswers<Answers<Record<"source" | "hypothesis" | "reference", number[]>>>("comet-da");
export const KIWI = standInAnswers<Answers<number[]>>("comet-kiwi");

/** The cases whose token ids were recorded. */
export const SHORT_CASES = DA.cases.filter(({ ids }) => ids !== undefined);

/** A text that the numeral tokenizer turns into these ids, which begin with `<s>` and end with `</s>`. */
export const spell = (ids: readonly number[]) =>
  ids
    .slice(1, -1)
    .map((id) => ["<s>", "<pad>", "</s>"][id] ?? id)
    .join(" ");

export const SPELT_SEGMENTS = SHORT_CASES.map(({ ids }) => ({
  source: spell(ids!.source),
  hypothesis: spell(ids!.hypothesis),
  references: [spell(ids!.reference)],
}));

export const SHORT_KIWI_CASES = KIWI.cases.filter(({ ids }) => ids !== undefined);

export const SPELT_KIWI_SEGMENTS = SHORT_KIWI_CASES.map(({ ids }) => {
  const joint = ids!.findIndex((id, index) => id === 2 && ids![index + 1] === 2) + 1;
  return { hypothesis: spell(ids!.slice(0, joint)), source: spell(ids!.slice(joint)), references: [] };
});

/** A tokenizer that reads each recorded id as its numeral. It stands in for XLM-R's, which is a download. */
function writeNumeralTokenizer(folder: string): void {
  const ids = [
    ...SHORT_CASES.flatMap((each) => Object.values(each.ids!)),
    ...KIWI.cases.map((each) => each.ids ?? []),
  ].flat();
  const numerals = Object.fromEntries(ids.filter((id) => id > 2).map((id) => [id, id]));
  const model = { type: "WordLevel", unk_token: "3", vocab: { ...numerals, "<s>": 0, "<pad>": 1, "</s>": 2, 3: 3 } };
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify({ pre_tokenizer: { type: "WhitespaceSplit" }, model }));
}

export function writeWithNumerals(name: string, folder: string, layout?: Layout): string {
  const file = writeStandIn(name, folder, layout);
  writeNumeralTokenizer(folder);
  return file;
}

const unified = { class_identifier: "unified_metric", sent_layer: "mix", input_segments: ["mt", "src", "ref"] };
const xl = { encoder_model: "XLM-RoBERTa-XL" };
const xcomet = { ...unified, ...xl, class_identifier: "xcomet_metric", word_layer: 3 };

/** The kinds of checkpoint that the two stand-ins leave out, by how their settings differ from `wmt22-comet-da`'s. */
export const VARIANTS = {
  "standardised layers": { references: true, settings: { layer_norm: true, layer_transformation: "softmax" } },
  "max pooling of one layer": { references: true, settings: { layer: 2, pool: "max", final_activation: "Sigmoid" } },
  "default pooling": { references: true, settings: { pool: "default", hidden_sizes: [24] } },
  "MiniLM encoder": { references: true, settings: { encoder_model: "MiniLM" } },
  "referenceless regression": { references: false, settings: { class_identifier: "referenceless_regression_metric" } },
  "unified with three inputs": { references: true, settings: { ...unified, layer_norm: true } },
  "unified with a reference alone": { references: true, settings: { ...unified, input_segments: ["mt", "ref"] } },
  "Kiwi on the XL encoder": { references: false, settings: { ...unified, ...xl, input_segments: ["mt", "src"] } },
  XCOMET: { references: true, settings: xcomet },
  "XCOMET with no reference": { references: false, settings: xcomet },
};

const [WIDTH, INNER_WIDTH, LAYERS] = [16, 40, 3];

type Settings = { class_identifier: string; encoder_model: string; hidden_sizes: number[] };

function variantTensors({
  class_identifier: kind,
  encoder_model: encoder,
  hidden_sizes: hidden,
}: Settings): Layout["tensors"] {
  const tensor = (key: string, shape: number[], spread = 1, centre = 0) => ({ key, shape, centre, spread });
  const linear = (name: string, outputs: number, inputs: number) => [
    tensor(`${name}.weight`, [outputs, inputs], 2 / Math.sqrt(inputs)),
    tensor(`${name}.bias`, [outputs], 0.2),
  ];
  const norm = (name: string) => [tensor(`${name}.weight`, [WIDTH], 0.3, 1), tensor(`${name}.bias`, [WIDTH], 0.2)];
  const isXl = encoder === "XLM-RoBERTa-XL";
  const block = (name: string) => [
    ...["self.query", "self.key", "self.value", "output.dense"].flatMap((part) =>
      linear(`${name}.attention.${part}`, WIDTH, WIDTH),
    ),
    ...linear(`${name}.intermediate.dense`, INNER_WIDTH, WIDTH),
    ...linear(`${name}.output.dense`, WIDTH, INNER_WIDTH),
    ...norm(`${name}.attention.${isXl ? "self_attn_layer_norm" : "output.LayerNorm"}`),
    ...norm(`${name}.${isXl ? "" : "output."}LayerNorm`),
  ];
  const vectors = { regression_metric: 6, referenceless_regression_metric: 4 }[kind] ?? 1;
  const widths = [vectors * WIDTH, ...hidden, 1];
  return [
    ...Object.entries({ word: 250_002, position: 514, token_type: 1 }).map(([name, rows]) =>
      tensor(`encoder.model.embeddings.${name}_embeddings.weight`, [rows, WIDTH]),
    ),
    ...norm(`encoder.model.${isXl ? "encoder" : "embeddings"}.LayerNorm`),
    ...Array.from({ length: LAYERS }, (_, layer) => block(`encoder.model.encoder.layer.${layer}`)).flat(),
    ...Array.from({ length: LAYERS + 1 }, (_, layer) =>
      tensor(`layerwise_attention.scalar_parameters.${layer}`, [1], 0.5),
    ),
    tensor("layerwise_attention.gamma", [1], 0.1, 0.9),
    ...widths.slice(1).flatMap((outputs, layer) => linear(`estimator.ff.${3 * layer}`, outputs, widths[layer]!)),
    // The spread of the tagger's bias sets how many tokens are errors: some, so that spans open and close.
    ...(kind === "xcomet_metric"
      ? [tensor("hidden2tag.weight", [4, WIDTH], 0.5), tensor("hidden2tag.bias", [4], 0.2)]
      : []),
  ];
}

/** Writes a small checkpoint of formula weights with a variant's settings. `spreads` replaces those of some tensors. */
export function writeVariant(name: keyof typeof VARIANTS, folder: string, spreads: Record<string, number> = {}): void {
  const layout = standInLayout("comet-da");
  const settings = {
    ...(layout.beside!.hyper_parameters as Settings),
    hidden_sizes: [24, 12],
    ...VARIANTS[name].settings,
  };
  const beside = { hyper_parameters: settings, "pytorch-lightning_version": "2.5.6" };
  const tensors = variantTensors(settings).map((each) => ({ ...each, spread: spreads[each.key] ?? each.spread }));
  writeWithNumerals("comet-da", folder, { ...layout, beside, tensors });
  const sizes = {
    hidden_size: WIDTH,
    intermediate_size: INNER_WIDTH,
    num_hidden_layers: LAYERS,
    num_attention_heads: 2,
  };
  const tables = { vocab_size: 250_002, max_position_embeddings: 514, type_vocab_size: 1, pad_token_id: 1 };
  mkdirSync(join(folder, "encoder"), { recursive: true });
  writeFileSync(join(folder, "encoder/config.json"), JSON.stringify({ ...sizes, ...tables, layer_norm_eps: 1e-5 }));
  writeFileSync(join(folder, "hparams.yaml"), `class_identifier: ${settings.class_identifier}\n`);
}
