import { attention, type Graph, type Value } from "@openstbench/runtime/internal";
import { WINDOW_FRAMES, WINDOW_POSITIONS } from "./constants.ts";
import { layersOf } from "./layers.ts";
import type { Weights } from "./weights.ts";

/** Whisper's encoder (Radford et al., 2022), for one window. Shapes: A audio positions, D width. */
export function describeEncoder(g: Graph, weights: Weights): Graph {
  const layers = layersOf(g, weights);
  const { tensor, width, heads, melBands, encoderLayers } = weights;
  const convolve = (x: Value, name: string, channels: number, stride: number) => {
    const kernel = g.constant(tensor(`${name}.weight`, [width, channels, 3]));
    return g.gelu(g.op("Conv", [x, kernel, layers.vector(`${name}.bias`)], { pads: [1, 1], strides: [stride] }));
  };

  let x = g.input("mel", "float32", [1, melBands, WINDOW_FRAMES]);
  x = convolve(convolve(x, "encoder.conv1", melBands, 1), "encoder.conv2", width, 2); // [1, D, A]
  const positions = g.constant(tensor("encoder.positional_embedding", [WINDOW_POSITIONS, width]));
  x = g.add(g.transpose(x, [0, 2, 1]), positions); // [1, A, D]
  for (let i = 0; i < encoderLayers; i++) {
    const block = `encoder.blocks.${i}`;
    const projected = layers.queryKeyValue(layers.norm(x, `${block}.attn_ln`), `${block}.attn`);
    const context = attention(g, projected, { heads });
    x = g.add(x, layers.linear(context, `${block}.attn.out`));
    x = g.add(x, layers.feedForward(x, block));
  }
  g.output("features", layers.norm(x, "encoder.ln_post"));
  return g;
}
