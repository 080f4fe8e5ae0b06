// COMET (Rei et al., 2020 and 2022), as `unbabel-comet` 2.2.7 runs it: an encoder, a mix of its layers, a pooling, and a
// feed-forward estimator.
import { concatenated } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import {
  type BertSizes,
  bertFeeds,
  bertSizes,
  bertStates,
  type Checkpoint,
  Graph,
  type ModelConfig,
  mapInBatches,
  openSessionPair,
  packingInputs,
  type Step,
  type TokenSequence,
  tokensPerBatch,
  type Value,
} from "@openstbench/runtime/internal";
import type { Hyperparameters } from "./hyperparameters.ts";
import { mixLayers, standardiserFeeds } from "./layer-mix.ts";

const ENCODER = "encoder.model.";
export const [START, PAD, END] = [0, 1, 2];
export const ERROR_LABELS = 4;

/** How many sentence vectors each kind of model joins for its estimator. */
const VECTORS_PER_FEATURES = {
  regression_metric: 6,
  referenceless_regression_metric: 4,
  unified_metric: 1,
  xcomet_metric: 1,
};

export type Encoded = {
  readonly vector: Float32Array;
  /** XCOMET's logits of each token's error labels. */
  readonly tags?: Float32Array;
};

export interface CometNetwork {
  /** The longest sequence that the encoder takes. */
  readonly mostIds: number;
  encode(sequences: readonly TokenSequence[], step?: Step): Promise<Encoded[]>;
  estimate(features: readonly Float32Array[]): Promise<number[]>;
  close(): Promise<void>;
}

const standardises = ({ layer, standardise }: Hyperparameters) => layer === "mix" && standardise;

const needsFirstTokenOnly = (hyperparameters: Hyperparameters) =>
  hyperparameters.pool === "first" && hyperparameters.wordLayer === undefined && !standardises(hyperparameters);

function encoderGraph(g: Graph, sizes: BertSizes, hyperparameters: Hyperparameters): Graph {
  const { layer, wordLayer } = hyperparameters;
  const firstTokenOnly = needsFirstTokenOnly(hyperparameters);
  const states = bertStates(g, packingInputs(g), sizes, { prefix: ENCODER, firstTokenOnly });
  const stateAt = (index: number): Value => {
    const state = states.at(index);
    if (state === undefined) throw g.checkpoint.mismatch(`its settings name layer ${index}, which it lacks`);
    return state;
  };
  g.output("states", layer === "mix" ? mixLayers(g, states, hyperparameters) : stateAt(layer));
  if (wordLayer !== undefined)
    g.output("tags", g.linear(stateAt(wordLayer), "hidden2tag", { shape: [ERROR_LABELS, sizes.width] }));
  return g;
}

function estimatorGraph(g: Graph, featureWidth: number, { activation, finalActivation }: Hyperparameters): Graph {
  const hiddenLayers = Math.max(g.checkpoint.count("estimator.ff.") - 1, 1);
  const nameOf = (layer: number) => `estimator.ff.${3 * layer}`; // An activation and a dropout lie between them.
  let x = g.input("features", "float32", ["B", featureWidth]);
  let width = featureWidth;
  for (let layer = 0; layer < hiddenLayers; layer++) {
    x = g.op(activation, [g.linear(x, nameOf(layer), { shape: [undefined, width] })]);
    width = g.checkpoint.tensor(`${nameOf(layer)}.weight`).shape[0]!;
  }
  x = g.linear(x, nameOf(hiddenLayers), { shape: [1, width] });
  g.output("scores", finalActivation ? g.op(finalActivation, [x]) : x);
  return g;
}

/** XLM-R counts positions from 2, and gives a padding id position 1 without counting it. */
function xlmrPositions(ids: readonly number[]): number[] {
  let position = PAD;
  return ids.map((id) => (id === PAD ? PAD : ++position));
}

/** A literal `<pad>` in a text stays out of the sum and the maximum, but the mean still divides by it. */
function pool(states: Float32Array, ids: readonly number[], width: number, how: Hyperparameters["pool"]): Float32Array {
  if (how === "first") return states.slice(0, width);
  const pooled = new Float64Array(width).fill(how === "max" ? Number.NEGATIVE_INFINITY : 0);
  for (const [token, id] of ids.entries()) {
    for (let i = 0; i < width && id !== PAD; i++) {
      const value = states[token * width + i]!;
      pooled[i] = how === "max" ? Math.max(pooled[i]!, value) : pooled[i]! + value / ids.length;
    }
  }
  return Float32Array.from(pooled);
}

export async function loadNetwork(
  weights: Checkpoint,
  config: ModelConfig,
  hyperparameters: Hyperparameters,
  settings: ModelSettings,
): Promise<CometNetwork> {
  const sizes = bertSizes(config, weights.within(ENCODER), hyperparameters.encoder === "XLM-RoBERTa-XL");
  const { width } = sizes;
  const feedsOf = bertFeeds(weights.within(ENCODER), sizes);
  const featureWidth = width * VECTORS_PER_FEATURES[hyperparameters.kind];
  const mostIds = config.count("max_position_embeddings") - 2;
  const [encoder, estimator, close] = await openSessionPair(
    encoderGraph(new Graph(weights, settings), sizes, hyperparameters),
    estimatorGraph(new Graph(weights, settings), featureWidth, hyperparameters),
  );

  async function encodeBatch(batch: TokenSequence[]): Promise<Encoded[]> {
    const placed = batch.map(({ ids }) => ({
      ids,
      positions: hyperparameters.encoder === "MiniLM" ? undefined : xlmrPositions(ids),
    }));
    const extra = standardises(hyperparameters) ? standardiserFeeds(batch.map(({ ids }) => ids.length)) : {};
    const { states, tags } = await encoder.run({ ...feedsOf(placed), ...extra });
    let next = 0;
    return batch.map(({ ids }) => {
      const start = next;
      next += needsFirstTokenOnly(hyperparameters) ? 1 : ids.length;
      const vector = pool(states!.data.subarray(start * width), ids, width, hyperparameters.pool);
      return { vector, tags: tags?.data.slice(start * ERROR_LABELS, next * ERROR_LABELS) };
    });
  }

  return {
    mostIds,
    encode: (sequences, step) => mapInBatches(sequences, tokensPerBatch(settings), encodeBatch, step),
    async estimate(features) {
      const data = concatenated(features);
      const { scores } = await estimator.run<"scores">({ features: { data, dims: [features.length, featureWidth] } });
      return [...scores.data];
    },
    close,
  };
}
