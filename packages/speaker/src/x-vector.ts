// WavLM under an x-vector head (Snyder et al., 2018): transformers' `WavLMForXVector`. Shapes: T frames.
import { ModelError } from "@openstbench/core";
import { derived, type Graph, HUGGING_FACE_KEYS, readModelJson, type Value } from "@openstbench/runtime/internal";
import { type SpeakerHead, weightedStates } from "./wavlm-encoder.ts";

export type XVectorFiles = { readonly config: string; readonly preprocessor: string | undefined };

/** The only values that our layers implement. They are checked because no tensor's shape would show another. */
const FIXED_SETTINGS = {
  conv_stride: [5, 2, 2, 2, 2, 2, 2],
  feat_extract_activation: "gelu",
  hidden_act: "gelu",
  layer_norm_eps: 1e-5,
  add_adapter: false,
};

/** A setting that the files leave out has transformers' default. */
export function xVectorHead(files: XVectorFiles): SpeakerHead {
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
  const kernels = (config.tdnn_kernel ?? [5, 3, 3, 1, 1]) as number[];
  const dilations = (config.tdnn_dilation ?? [1, 2, 3, 1, 1]) as number[];
  const framesLost = kernels.reduce((sum, taps, i) => sum + (taps - 1) * dilations[i]!, 0);
  const normalises = files.preprocessor !== undefined && readModelJson(files.preprocessor).do_normalize !== false;
  return {
    encoder: {
      prefix: "wavlm.",
      keys: HUGGING_FACE_KEYS,
      layers: Number(config.num_hidden_layers ?? 12),
      preNorm: config.do_stable_layer_norm === true,
      maxDistance: Number(config.max_bucket_distance ?? 800),
    },
    minFrames: framesLost + 2, // The unbiased deviation needs two frames.
    epsilon: normalises ? 1e-7 : undefined,
    describe(g, states) {
      const mixesLayers = config.use_weighted_layer_sum === true;
      return xVector(g, mixesLayers ? weightedStates(g, states, "layer_weights") : states.at(-1)!, kernels, dilations);
    },
  };
}

function xVector(g: Graph, features: Value, kernels: readonly number[], dilations: readonly number[]): Value {
  let x = g.transpose(g.linear(features, "projector"), [0, 2, 1]); // [1, channels, T]
  for (const [i, taps] of kernels.entries()) {
    const stored = g.checkpoint.tensor(`tdnn.${i}.kernel.weight`, [undefined, undefined]);
    const [outputs, inputs] = stored.shape as [number, number];
    const kernel = g.transpose(g.constant(derived([outputs, taps, inputs / taps], () => stored.read())), [0, 2, 1]);
    const bias = g.weight(`tdnn.${i}.kernel.bias`, [outputs]);
    x = g.op("Relu", [g.op("Conv", [x, kernel, bias], { dilations: [dilations[i]!] })]);
  }
  const time = g.ints([2]);
  const mean = g.op("ReduceMean", [x, time]);
  const squares = g.op("ReduceSumSquare", [g.op("Sub", [x, mean]), time]);
  const frames = g.op("CastLike", [g.op("Shape", [x], { start: 2 }), x]);
  const deviation = g.op("Sqrt", [g.op("Div", [squares, g.add(frames, g.floats(-1))])]);
  return g.linear(g.reshape(g.op("Concat", [mean, deviation], { axis: 1 }), [1, -1]), "feature_extractor");
}
