import { ModelError } from "@openstbench/core";
import { isFlag } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import {
  type Checkpoint,
  loadFastTokenizer,
  ModelConfig,
  type ModelDefinition,
  type ModelSource,
  openCheckpoint,
  PROBE_TRIPLES,
  probeRater,
  type Rater,
} from "@openstbench/runtime/internal";
import { type Hyperparameters, readHyperparameters } from "./hyperparameters.ts";
import { END, loadNetwork, PAD, START } from "./network.ts";
import { regressionRating } from "./regression.ts";
import { type SpanRating, withSpans } from "./spans.ts";
import { unifiedRating } from "./unified.ts";

const TOKENIZER_FILES = ["tokenizer.json", "sentencepiece.bpe.model"];
const NON_COMMERCIAL = "CC-BY-NC-SA-4.0 (non-commercial use only)";
/** From COMET's `LICENSE.models.md`, where `unite-mup` alone of the UniTE models is free. */
const NON_COMMERCIAL_IDS = /^Unbabel\/.*(kiwi|xcomet|unite(?!-mup))/i;

export type CometFiles = {
  readonly weights: Checkpoint;
  readonly hyperparameters: Hyperparameters;
  readonly config: string;
  readonly tokenizer: string;
};

export type Comet = Rater & { readonly hyperparameters: Hyperparameters; close(): Promise<void> };
export type XcometModel = Rater<SpanRating> & { close(): Promise<void> };

/** Refuses a checkpoint of the other kind, whose scores would be reported under the wrong metric's name. */
function checkPurpose(model: Hyperparameters, file: string, withReferences: boolean): void {
  const inCode = (loader: string) => (isFlag("models") ? "" : ` (${loader})`);
  if (withReferences && !model.readsReferences) {
    const remedy = `Use it for comet-kiwi${inCode("loadCometKiwi")}.`;
    throw new ModelError({ file, problem: "this COMET model reads no reference", remedy });
  }
  if (!withReferences && (model.kind === "regression_metric" || !model.readsSource)) {
    const remedy = `Use it for comet${inCode("loadComet")}.`;
    throw new ModelError({ file, problem: "this COMET model needs a reference", remedy });
  }
}

function checkTagger({ kind }: Hyperparameters, file: string): void {
  if (kind === "xcomet_metric") return;
  const problem = `this COMET model is a ${kind}, which has no XCOMET tagger of error spans`;
  throw new ModelError({ file, problem, remedy: "Use it for comet or comet-kiwi, or name an XCOMET checkpoint." });
}

async function locate(source: ModelSource, check: (model: Hyperparameters, file: string) => void): Promise<CometFiles> {
  const yaml = await source.optional("hparams.yaml");
  const checkpoint = await openCheckpoint(await source.weights("checkpoints/model.ckpt", "model.ckpt"));
  const hyperparameters = await readHyperparameters(checkpoint, yaml, source.id);
  check(hyperparameters, checkpoint.file);
  const vocabulary = hyperparameters.encoder === "MiniLM" ? "FacebookAI/xlm-roberta-base" : hyperparameters.pretrained;
  return {
    weights: checkpoint.under("state_dict"),
    hyperparameters,
    config: await source.borrowed(hyperparameters.pretrained, "config.json"),
    tokenizer: await source.borrowed(vocabulary, ...TOKENIZER_FILES),
  };
}

const labelOf = (withReferences: boolean) => (withReferences ? "COMET" : "COMETKiwi");

async function openParts(files: CometFiles, settings: ModelSettings) {
  const tokenizer = await loadFastTokenizer(files.tokenizer, "xlm-roberta");
  if (tokenizer.idOf("<s>") !== START || tokenizer.idOf("<pad>") !== PAD || tokenizer.idOf("</s>") !== END)
    throw new ModelError({
      file: files.tokenizer,
      problem: "this is not XLM-R's tokenizer",
      remedy: "Remove it, or put the right one there.",
    });
  const network = await loadNetwork(files.weights, new ModelConfig(files.config), files.hyperparameters, settings);
  return { tokenizer, network };
}

async function load(files: CometFiles, settings: ModelSettings, withReferences: boolean): Promise<Comet> {
  const { hyperparameters } = files;
  const { tokenizer, network } = await openParts(files, settings);
  return {
    label: labelOf(withReferences),
    hyperparameters,
    needs: withReferences ? ["source", "references"] : ["source"],
    readsReferences: withReferences,
    caveats: hyperparameters.caveats,
    rate: hyperparameters.kind.endsWith("regression_metric")
      ? await regressionRating(network, tokenizer)
      : unifiedRating(network, tokenizer, hyperparameters),
    close: network.close,
  };
}

async function loadWithSpans(files: CometFiles, settings: ModelSettings): Promise<XcometModel> {
  const { hyperparameters } = files;
  const { tokenizer, network } = await openParts(files, settings);
  return {
    label: "XCOMET",
    needs: ["source"],
    readsReferences: true,
    caveats: hyperparameters.caveats,
    rate: withSpans(unifiedRating(network, tokenizer, hyperparameters), tokenizer),
    close: network.close,
  };
}

const NAMES = [
  "wmt22-comet-da",
  "wmt22-cometkiwi-da",
  "wmt23-cometkiwi-da-xl",
  "wmt23-cometkiwi-da-xxl",
  "XCOMET-XL",
  "XCOMET-XXL",
];

const FAMILY = {
  aliases: Object.fromEntries(NAMES.map((name) => [name, `Unbabel/${name}`])),
  // Each default, and then its encoder.
  pins: {
    "Unbabel/wmt22-comet-da": "2760a223ac957f30acfb18c8aa649b01cf1d75f2",
    "FacebookAI/xlm-roberta-large": "c23d21b0620b635a76227c604d44e43a9f0ee389",
    "Unbabel/wmt22-cometkiwi-da": "1ad785194e391eebc6c53e2d0776cada8f83179a",
    "microsoft/infoxlm-large": "d616d637f0720deda963cebbfc630657d2b7d3ae",
    "Unbabel/XCOMET-XL": "6a123c5e8e6dccab25e5fcffa3c8b417abadb462",
    "facebook/xlm-roberta-xl": "aa5d120255845efeebc9b7f42822a1dd0f9ece9d",
  },
  ownOptions: [],
  licenceOf: (id: string) => (NON_COMMERCIAL_IDS.test(id) ? NON_COMMERCIAL : undefined),
};

function definition(withReferences: boolean) {
  return {
    ...FAMILY,
    label: labelOf(withReferences),
    locate: (source: ModelSource) => locate(source, (model, file) => checkPurpose(model, file, withReferences)),
    load: (files: CometFiles, settings: ModelSettings) => load(files, settings, withReferences),
    probe: probeRater,
  };
}

export const COMET_MODEL: ModelDefinition<CometFiles, Comet> = {
  ...definition(true),
  role: "comet",
  defaultModel: "Unbabel/wmt22-comet-da",
  downloadBytes: 2_330_000_000,
  licence: "Apache-2.0",
};

export const COMET_KIWI_MODEL: ModelDefinition<CometFiles, Comet> = {
  ...definition(false),
  role: "comet-kiwi",
  defaultModel: "Unbabel/wmt22-cometkiwi-da",
  downloadBytes: 2_270_000_000,
  licence: NON_COMMERCIAL,
};

export const XCOMET_MODEL: ModelDefinition<CometFiles, XcometModel> = {
  ...FAMILY,
  role: "xcomet",
  label: "XCOMET",
  defaultModel: "Unbabel/XCOMET-XL",
  downloadBytes: 13_900_000_000,
  licence: NON_COMMERCIAL,
  locate: (source) => locate(source, checkTagger),
  load: loadWithSpans,
  async probe(xcomet) {
    const ratings = await xcomet.rate(PROBE_TRIPLES, () => {});
    const confidences = ratings.flatMap(({ spans }) => spans.map(({ confidence }) => confidence));
    return { scores: ratings.map(({ score }) => score), confidences };
  },
};
