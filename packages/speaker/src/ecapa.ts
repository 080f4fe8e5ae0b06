// WavLM-large under an ECAPA-TDNN head (Desplanques et al., 2020), in UniSpeech's key names. Shapes: T frames.
import { FAIRSEQ_KEYS, type Graph, type Value } from "@openstbench/runtime/internal";
import { type SpeakerHead, weightedStates } from "./wavlm-encoder.ts";

const RES2_SLICES = 8;
const TIME = 2;

export const ECAPA_HEAD: SpeakerHead = {
  // WavLM-large's settings are written out here, because the checkpoint holds no configuration.
  encoder: { prefix: "feature_extract.model.", keys: FAIRSEQ_KEYS, layers: 24, preNorm: true, maxDistance: 800 },
  minFrames: 2, // The norm over time needs two frames.
  epsilon: 1e-5,
  describe(g, states, width) {
    const mixed = g.transpose(weightedStates(g, states, "feature_weight"), [0, 2, 1]); // [1, width, T]
    const identity = [1, 0].map((value) => g.floats(new Float32Array(width).fill(value)));
    return ecapaTdnn(g, g.op("InstanceNormalization", [mixed, ...identity]));
  },
};

function ecapaTdnn(g: Graph, features: Value): Value {
  const relu = (x: Value) => g.op("Relu", [x]);
  function convolve(x: Value, name: string, dilation = 1): Value {
    const kernel = g.checkpoint.tensor(`${name}.weight`, [undefined, undefined, undefined]);
    const pad = (dilation * (kernel.shape[2]! - 1)) / 2;
    return g.op("Conv", [x, g.constant(kernel), g.weight(`${name}.bias`)], { dilations: [dilation], pads: [pad, pad] });
  }
  // The batch norm comes after the ReLU, so it cannot be folded into the convolution.
  const unit = (x: Value, name: string) => batchNorm(g, relu(convolve(x, `${name}.conv`)), `${name}.bn`);

  /** Each slice of the channels also sees the output of the slice before it. The last passes unchanged. */
  function res2(x: Value, name: string, dilation: number): Value {
    const slices = g.ops("Split", [x], { axis: 1, num_outputs: RES2_SLICES }, RES2_SLICES);
    const outputs: Value[] = [];
    for (const [i, slice] of slices.slice(0, -1).entries()) {
      const input = i === 0 ? slice : g.add(outputs[i - 1]!, slice);
      outputs.push(batchNorm(g, relu(convolve(input, `${name}.convs.${i}`, dilation)), `${name}.bns.${i}`));
    }
    return g.op("Concat", [...outputs, slices.at(-1)], { axis: 1 });
  }
  function squeezeAndExcite(x: Value, name: string): Value {
    const mean = g.op("ReduceMean", [x, g.ints([TIME])], { keepdims: 0 });
    const gate = g.op("Sigmoid", [g.linear(relu(g.linear(mean, `${name}.linear1`)), `${name}.linear2`)]);
    return g.mul(x, g.reshape(gate, [1, -1, 1]));
  }

  let x = unit(features, "layer1");
  const blocks = [2, 3, 4].map((dilation) => {
    const name = `layer${dilation}`;
    const mixed = res2(unit(x, `${name}.Conv1dReluBn1`), `${name}.Res2Conv1dReluBn`, dilation);
    x = g.add(x, squeezeAndExcite(unit(mixed, `${name}.Conv1dReluBn2`), `${name}.SE_Connect`));
    return x;
  });
  const h = relu(convolve(g.op("Concat", blocks, { axis: 1 }), "conv")); // [1, 1536, T]

  const scores = convolve(g.op("Tanh", [convolve(h, "pooling.linear1")]), "pooling.linear2");
  const attention = g.op("Softmax", [scores], { axis: TIME });
  const attend = (values: Value) => g.op("ReduceSum", [g.mul(attention, values), g.ints([TIME])], { keepdims: 0 });
  const mean = attend(h);
  const variance = g.op("Sub", [attend(g.mul(h, h)), g.mul(mean, mean)]);
  const deviation = g.op("Sqrt", [g.op("Max", [variance, g.floats(1e-9)])]);
  return g.linear(batchNorm(g, g.op("Concat", [mean, deviation], { axis: 1 }), "bn", []), "linear");
}

/** A batch norm's running statistics as one scale and shift per channel. `trailing` stands for the axes after that. */
function batchNorm(g: Graph, x: Value, name: string, trailing = [1]): Value {
  const { shape } = g.checkpoint.tensor(`${name}.weight`, [undefined]);
  const read = (part: string) => g.checkpoint.tensor(`${name}.${part}`, shape).read();
  const [variance, mean] = [read("running_var"), read("running_mean")];
  const scale = read("weight").map((weight, i) => weight / Math.sqrt(variance[i]! + 1e-5));
  const shift = read("bias").map((bias, i) => bias - mean[i]! * scale[i]!);
  return g.add(g.mul(x, g.floats(scale, [...shape, ...trailing])), g.floats(shift, [...shape, ...trailing]));
}
