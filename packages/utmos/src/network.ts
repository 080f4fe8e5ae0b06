// UTMOS22's strong learner (Saeki et al., 2022), in the key names of SpeechMOS. Shapes: T frames, D hidden units.
import type { ModelSettings } from "@openstbench/runtime";
import {
  type Checkpoint,
  derived,
  encoderOf,
  FAIRSEQ_KEYS,
  Graph,
  lstmWeights,
  openSpeechNetwork,
  type SpeechNetwork,
  stacked,
} from "@openstbench/runtime/internal";

export type UtmosNetwork = SpeechNetwork<"score">;

const UNITS = 512;
const EMBEDDING_WIDTH = 128;

export function openUtmosNetwork(checkpoint: Checkpoint, settings: ModelSettings): Promise<UtmosNetwork> {
  const g = new Graph(checkpoint, settings);
  const prefix = "wav2vec2.";
  return openSpeechNetwork(g, { prefix, keys: FAIRSEQ_KEYS.frontEnd }, (frames, width) => {
    const encoder = encoderOf(g, frames, width, { prefix, keys: FAIRSEQ_KEYS, layers: 12, preNorm: false });
    const sequence = g.reshape(encoder.states.at(-1)!, [-1, 1, width]);

    // Every frame is rated as by one fixed judge in one fixed domain, whose embeddings follow its own values.
    const listener = stacked(["domain_emb", "judge_emb"].map((key) => checkpoint.tensor(key, [1, EMBEDDING_WIDTH])));
    const constant = g.constant(derived([1, 1, 2 * EMBEDDING_WIDTH], listener.read));
    const repeats = g.op("Concat", [g.op("Shape", [sequence], { end: 2 }), g.ints([1])], { axis: 0 });
    const joined = g.op("Concat", [sequence, g.op("Expand", [constant, repeats])], { axis: 2 });

    const weights = lstmWeights(checkpoint, "blstm", ["l0", "l0_reverse"], width + 2 * EMBEDDING_WIDTH, UNITS);
    const attributes = { direction: "bidirectional", hidden_size: UNITS };
    const recurrent = g.op("LSTM", [joined, ...weights.map((weight) => g.constant(weight))], attributes); // [T, 2, 1, U]
    const hidden = g.op("Relu", [g.linear(g.reshape(recurrent, [-1, 2 * UNITS]), "projection.0")]);
    const mean = g.op("ReduceMean", [g.linear(hidden, "projection.2", { shape: [1, undefined] })]);
    g.output("score", g.add(g.mul(mean, g.floats(2)), g.floats(3)));
    return encoder.feeds;
  });
}
