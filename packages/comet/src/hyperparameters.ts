import { readFileSync } from "node:fs";
import { ModelError, type Warning } from "@openstbench/core";
import { isRecord, loadPart, messageOf } from "@openstbench/core/internal";
import { type Checkpoint, ModelConfig } from "@openstbench/runtime/internal";

const KINDS = ["regression_metric", "referenceless_regression_metric", "unified_metric", "xcomet_metric"] as const;
const ENCODERS = ["XLM-RoBERTa", "XLM-RoBERTa-XL", "MiniLM"] as const;
const LAYER_TRANSFORMATIONS = ["softmax", "sparsemax", "sparsemax_patch"] as const;

/** The activations that COMET can name, which ONNX calls the same. */
const ACTIVATIONS = ["Tanh", "Sigmoid", "Softplus", "Softsign", "Mish"] as const;

/** How a checkpoint turns an encoder's states into a score. */
export type Hyperparameters = {
  readonly kind: (typeof KINDS)[number];
  readonly encoder: (typeof ENCODERS)[number];
  /** The Hugging Face repository with the encoder's configuration. */
  readonly pretrained: string;
  readonly layer: "mix" | number;
  readonly layerWeights: "softmax" | "sparsemax";
  /** Whether each state is standardised over its sentence before the mix. */
  readonly standardise: boolean;
  readonly pool: "avg" | "max" | "first";
  readonly activation: string;
  readonly finalActivation: string | undefined;
  readonly readsSource: boolean;
  readonly readsReferences: boolean;
  /** The state that XCOMET tags errors on. */
  readonly wordLayer: number | undefined;
  readonly caveats: readonly Warning[];
};

async function readYaml(file: string | undefined): Promise<Record<string, unknown>> {
  if (file === undefined) return {};
  const { parse } = await loadPart("yaml", () => import("yaml"));
  try {
    const content: unknown = parse(readFileSync(file, "utf8"), { logLevel: "error" });
    if (isRecord(content)) return content;
    throw new Error("it holds no settings");
  } catch (error) {
    const problem = `not readable as YAML (${messageOf(error).split("\n")[0]})`;
    throw new ModelError({ file, problem, remedy: "Fetch the file again." }, { cause: error });
  }
}

/**
 * Until version 2.2.5, COMET ran unified models with softmax whatever their settings said. The publisher marks its own
 * with `sparsemax_patch`, but older copies lack the mark. A checkpoint from Lightning 0 or 1 predates that version.
 */
function ranWithSoftmax(checkpoint: Checkpoint, id: string | undefined): boolean {
  return /^Unbabel\//i.test(id ?? "") || /^[01]\./.test(String(checkpoint.value("pytorch-lightning_version")));
}

const ASSUMED_SPARSEMAX: Warning = {
  code: "assumed-sparsemax",
  message:
    "This unified COMET model was run with sparsemax, as its settings say. If it is one of Unbabel's, or was trained " +
    'before COMET 2.2.5, it needs "layer_transformation: sparsemax_patch" in its hparams.yaml.',
};

function activationOf(settings: ModelConfig, key: string): string | undefined {
  const name = settings.value(key);
  if (name === undefined) return undefined;
  const known = ACTIVATIONS.find((choice) => typeof name === "string" && choice.toLowerCase() === name.toLowerCase());
  if (known) return known;
  throw settings.unsupported(key, ACTIVATIONS.join(" or "));
}

/** As COMET's loader does, this takes the class and the patch from `hparams.yaml`, and the rest from the checkpoint. */
export async function readHyperparameters(
  checkpoint: Checkpoint,
  yamlFile: string | undefined,
  id: string | undefined,
): Promise<Hyperparameters> {
  const yaml = await readYaml(yamlFile);
  const saved = checkpoint.value("hyper_parameters");
  if (!isRecord(saved)) throw checkpoint.mismatch('there is no "hyper_parameters" in it, as a COMET checkpoint has');
  const settings = new ModelConfig(checkpoint.file, {
    ...saved,
    class_identifier: yaml.class_identifier ?? saved.class_identifier,
  });
  const kind = settings.oneOf("class_identifier", KINDS);
  const isXcomet = kind === "xcomet_metric";
  const isUnified = isXcomet || kind === "unified_metric";

  const stated = settings.oneOf("layer_transformation", LAYER_TRANSFORMATIONS, isUnified ? "sparsemax" : "softmax");
  const isPatched = yaml.layer_transformation === "sparsemax_patch" || (isUnified && ranWithSoftmax(checkpoint, id));
  const layerWeights = stated === "sparsemax" && !isPatched ? "sparsemax" : "softmax";
  const layerKey = isUnified ? "sent_layer" : "layer";
  const layer = (settings.value(layerKey) ?? "mix") === "mix" ? "mix" : settings.number(layerKey);
  const pool = isUnified ? "cls" : settings.oneOf("pool", ["avg", "max", "cls", "default"], "avg");
  const segments = kind === "unified_metric" ? settings.value("input_segments") : undefined;
  if (segments !== undefined && !Array.isArray(segments)) throw settings.unsupported("input_segments", "a plain list");
  const reads = (segment: string) => segments?.includes(segment) ?? true;
  const pretrained = settings.value("pretrained_model");
  if (typeof pretrained !== "string") throw settings.unsupported("pretrained_model", "the encoder's name");

  return {
    kind,
    encoder: settings.oneOf("encoder_model", ENCODERS),
    pretrained: pretrained.replace(/^xlm-roberta-/, "FacebookAI/$&"),
    // The "default" pooling is the first token of the last layer, whatever `layer` says.
    layer: pool === "default" ? -1 : layer,
    layerWeights,
    standardise: settings.oneOf("layer_norm", [true, false], !isXcomet),
    pool: pool === "avg" || pool === "max" ? pool : "first",
    activation: activationOf(settings, "activations") ?? "Tanh",
    finalActivation: activationOf(settings, "final_activation"),
    readsSource: reads("src"),
    readsReferences: kind !== "referenceless_regression_metric" && reads("ref"),
    wordLayer: isXcomet ? settings.number("word_layer", 36) : undefined,
    caveats: isUnified && layer === "mix" && layerWeights === "sparsemax" ? [ASSUMED_SPARSEMAX] : [],
  };
}
