// emotion2vec+ (Ma et al., 2024): data2vec 2.0's audio encoder under a linear classifier, in FunASR's key names.
// Shapes: T frames, E extra tokens, H heads, D hidden units.
import type { ModelSettings } from "@openstbench/runtime";
import {
  type Checkpoint,
  convolutionOverTime,
  type FrontEndKeys,
  Graph,
  HEAD_WIDTH,
  openSpeechNetwork,
  type SpeechNetwork,
  slicedAttention,
  slicingFeeds,
  slicingInputs,
  transformerBlock,
  type Value,
} from "@openstbench/runtime/internal";

export type EmotionNetwork = SpeechNetwork<"embedding" | "logits">;

const FRONT_END: FrontEndKeys = {
  convolution: (i) => `local_encoder.conv_layers.${i}.0`,
  groupNorm: "local_encoder.conv_layers.0.2",
  layerNorm: (i) => `local_encoder.conv_layers.${i}.2.1`,
  projectionNorm: "project_features.1",
  projection: "project_features.2",
};
const BLOCK = {
  attentionOutput: "attn.proj",
  attentionNorm: "norm1",
  widen: "mlp.fc1",
  narrow: "mlp.fc2",
  finalNorm: "norm2",
};
const POSITION_STAGES = [1, 2, 3, 4, 5];

/** ALiBi's slopes (Press et al., 2022). Heads beyond a power of two take every other slope of the next power. */
export function alibiSlopes(heads: number): number[] {
  const whole = 2 ** Math.floor(Math.log2(heads));
  return Array.from({ length: heads }, (_, h) => 2 ** ((-8 * (h < whole ? h + 1 : h - whole + 0.5)) / whole));
}

export function openEmotionNetwork(
  checkpoint: Checkpoint,
  classes: number,
  settings: ModelSettings,
): Promise<EmotionNetwork> {
  // The training checkpoint has this prefix, and a file saved from FunASR's module lacks it.
  const root = checkpoint.has("modality_encoders.AUDIO.extra_tokens") ? "" : "d2v_model.";
  const audio = `${root}modality_encoders.AUDIO.`;
  const blocks = [`${audio}context_encoder.blocks.`, `${root}blocks.`].flatMap((prefix) =>
    Array.from({ length: Math.max(1, checkpoint.count(prefix)) }, (_, i) => `${prefix}${i}`),
  );
  const g = new Graph(checkpoint, settings);

  return openSpeechNetwork(g, { prefix: audio, keys: FRONT_END }, (frames, width) => {
    const heads = width / HEAD_WIDTH;
    const extraTokens = checkpoint.tensor(`${audio}extra_tokens`, [1, undefined, width]);
    const extras = extraTokens.shape[1]!;

    // The distance penalty holds between audio frames only, and a head whose learned scale is negative has none.
    const scales = checkpoint.tensor(`${audio}alibi_scale`, [1, 1, heads, 1, 1]).read();
    const scaled = alibiSlopes(heads).map((slope, h) => slope * Math.max(scales[h]!, 0));
    const slopes = g.floats(scaled, [1, heads, 1, 1]);
    const isAudio = g.input("isAudio", "float32", ["tokens"]);
    const bias = { gate: g.mul(slopes, g.reshape(isAudio, [-1, 1])), keyMask: isAudio };
    const slicing = slicingInputs(g, 1);

    const positioned = g.add(frames, positionTerm(g, frames, audio, width));
    const tokens = g.op("Concat", [g.constant(extraTokens), positioned], { axis: 1 }); // [1, E + T, D]
    let x = g.layerNorm(tokens, `${audio}context_encoder.norm`);
    for (const name of blocks) {
      const attend = (input: Value) => {
        const joined = g.linear(input, `${name}.attn.qkv`, { shape: [3 * width, width] });
        const [query, key, value] = g.ops("Split", [joined], { axis: 2, num_outputs: 3 }, 3) as [Value, Value, Value];
        return slicedAttention(g, { query, key, value, heads }, slicing, bias);
      };
      x = transformerBlock(g, x, { name, keys: BLOCK, attend });
    }
    const time = g.ints([1]);
    const audioFrames = g.op("Slice", [x, g.ints([extras]), g.ints([Number.MAX_SAFE_INTEGER]), time]);
    const embedding = g.op("ReduceMean", [audioFrames, time], { keepdims: 0 });
    g.output("embedding", embedding);
    g.output("logits", g.linear(embedding, "proj", { shape: [classes, width] }));

    return (length) => ({
      isAudio: { data: new Float32Array(extras + length).fill(1, extras), dims: [extras + length] },
      ...slicingFeeds(extras + length, heads, (offset) => [-Math.abs(offset)]),
    });
  });
}

/** Five convolutions in a row, each with a layer norm that has no weights. */
function positionTerm(g: Graph, frames: Value, audio: string, width: number): Value {
  const ones = g.floats(new Float32Array(width).fill(1));
  return POSITION_STAGES.reduce((x, stage) => {
    const name = `${audio}relative_positional_encoder.${stage}.0`;
    const kernel = g.checkpoint.tensor(`${name}.weight`, [width, undefined, undefined]);
    const convolved = convolutionOverTime(g, x, kernel, g.weight(`${name}.bias`, [width]));
    return g.gelu(g.op("LayerNormalization", [convolved, ones], { axis: -1 }));
  }, frames);
}
