// WavLM under an x-vector head (Snyder et al., 2018): transformers' `WavLMForXVector`. Shapes: T frames.
import { standardise } from "@openstbench/audio/internal";
import { ModelError } from "@openstbench/core";
import type { ModelSettings } from "@openstbench/runtime";
import {
  type Checkpoint,
  derived,
  encoderOf,
  Graph,
  HUGGING_FACE_KEYS,
  MAX_SPEECH_SECONDS,
  openSpeechNetwork,
  readModelJson,
  remembering,
  samplesFor,
  type Value,
} from "@openstbench/runtime/internal";
import type { Embedder } from "./similarity.ts";
import { weightedStates } from "./weighted-states.ts";

export type XVectorFiles = { readonly config: string; readonly preprocessor: string | undefined };

type Tdnn = { readonly kernels: readonly number[]; readonly dilations: readonly number[] };

/** Settings that no tensor's shape would give away, at the only values that the shared layers have. */
const FIXED_SETTINGS = {
  conv_stride: [5, 2, 2, 2, 2, 2, 2],
  feat_extract_activation: "gelu",
  hidden_act: "gelu",
  layer_norm_eps: 1e-5,
  add_adapter: false,
};

/** Anything left out has transformers' default. */
function readConfig(files: XVectorFiles) {
  const config = readModelJson(files.config);
  for (const [key, value] of Object.entries(FIXED_SETTINGS)) {
    if (JSON.stringify(config[key] ?? value) === JSON.stringify(value)) continue;
    const problem = `"${key}" is ${JSON.stringify(config[key])}, and only ${JSON.stringify(value)} is supported`;
    throw new ModelError({
      file: files.config,
      problem,
      remedy: "Run this model yourself, through customSpeakerMetric.",
    });
  }
  return {
    layers: Number(config.num_hidden_layers ?? 12),
    preNorm: config.do_stable_layer_norm === true,
    maxDistance: Number(config.max_bucket_distance ?? 800),
    mixesLayers: config.use_weighted_layer_sum === true,
    normalises: files.preprocessor !== undefined && readModelJson(files.preprocessor).do_normalize !== false,
    kernels: (config.tdnn_kernel ?? [5, 3, 3, 1, 1]) as number[],
    dilations: (config.tdnn_dilation ?? [1, 2, 3, 1, 1]) as number[],
  };
}

export async function openXVector(
  checkpoint: Checkpoint,
  files: XVectorFiles,
  settings: ModelSettings,
): Promise<Embedder> {
  const config = readConfig(files);
  const g = new Graph(checkpoint, settings);
  const prefix = "wavlm.";
  const network = await openSpeechNetwork<"embedding">(
    g,
    { prefix, keys: HUGGING_FACE_KEYS.frontEnd },
    (frames, width) => {
      const { states, feeds } = encoderOf(g, frames, width, { ...config, prefix, keys: HUGGING_FACE_KEYS });
      const features = config.mixesLayers ? weightedStates(g, states, "layer_weights") : states.at(-1)!;
      g.output("embedding", xVector(g, features, config));
      return feeds;
    },
  );
  const framesLost = config.kernels.reduce((sum, taps, i) => sum + (taps - 1) * config.dilations[i]!, 0);
  return {
    minSamples: samplesFor(framesLost + 2), // The unbiased deviation needs two frames.
    maxSeconds: MAX_SPEECH_SECONDS,
    embed: remembering(
      async (samples) => (await network.run(config.normalises ? standardise(samples, 1e-7) : samples)).embedding,
    ),
    close: network.close,
  };
}

function xVector(g: Graph, features: Value, { kernels, dilations }: Tdnn): Value {
  let x = g.transpose(g.linear(features, "projector"), [0, 2, 1]); // [1, channels, T]
  for (const [i, taps] of kernels.entries()) {
    const stored = g.checkpoint.tensor(`tdnn.${i}.kernel.weight`, [undefined, undefined]);
    const [outputs, inputs] = stored.shape as [number, number];
    const kernel = g.transpose(g.constant(derived([outputs, taps, inputs / taps], () => stored.read())), [0, 2, 1]);
    x = g.op("Relu", [
      g.op("Conv", [x, kernel, g.weight(`tdnn.${i}.kernel.bias`, [outputs])], { dilations: [dilations[i]!] }),
    ]);
  }
  const time = g.ints([2]);
  const mean = g.op("ReduceMean", [x, time]);
  const squares = g.op("ReduceSumSquare", [g.op("Sub", [x, mean]), time]);
  const frames = g.op("CastLike", [g.op("Shape", [x], { start: 2 }), x]);
  const deviation = g.op("Sqrt", [g.op("Div", [squares, g.add(frames, g.floats(-1))])]);
  return g.linear(g.reshape(g.op("Concat", [mean, deviation], { axis: 1 }), [1, -1]), "feature_extractor");
}
