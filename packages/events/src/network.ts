// BEATs (Chen et al., 2023) with PretrainedSED's frame-level head (Schmid et al., 2025), over one 10 s chunk.
import {
  bucketedBias,
  derived,
  FAIRSEQ_KEYS,
  type Graph,
  HEAD_WIDTH,
  positionalConvolution,
  relativeGate,
  toeplitz,
  transformerBlock,
  type Value,
  wholeAttention,
} from "@openstbench/runtime/internal";
import { EVENT_CLASSES } from "./classes.ts";

export const BANDS = 128;
export const FRAMES_PER_CHUNK = 250;
const PATCH = 16;
const TIME_STEPS = 62;
/** The rows of the filter bank that fill whole patches. */
export const FILTER_BANK_ROWS = TIME_STEPS * PATCH;

const TOKENS = (TIME_STEPS * BANDS) / PATCH;
const WIDTH = 768;
const HEADS = WIDTH / HEAD_WIDTH;
const LAYERS = 12;
const MAX_DISTANCE = 800;

export function describeBeats(g: Graph): Graph {
  const prefix = g.checkpoint.has("model.beats.patch_embedding.weight") ? "model.beats." : "model.model.";
  const filterBank = g.input("filterBank", "float32", [FILTER_BANK_ROWS, BANDS]);

  // Patches do not overlap, so their convolution is a matrix product. Tokens run by time step, and then by band.
  const grid = g.transpose(g.reshape(filterBank, [TIME_STEPS, PATCH, -1, PATCH]), [0, 2, 1, 3]);
  const kernel = g.checkpoint.tensor(`${prefix}patch_embedding.weight`, [512, 1, PATCH, PATCH]);
  const matrix = derived([512, PATCH * PATCH], () => kernel.read());
  const patches = g.project(g.reshape(grid, [1, TOKENS, -1]), matrix);
  let x = g.linear(g.layerNorm(patches, `${prefix}layer_norm`), `${prefix}post_extract_proj`); // [1, tokens, width]
  x = g.layerNorm(positionalConvolution(g, x, prefix + FAIRSEQ_KEYS.position, WIDTH), `${prefix}encoder.layer_norm`);

  const biasAt = bucketedBias(g.checkpoint, prefix + FAIRSEQ_KEYS.buckets, HEADS, MAX_DISTANCE);
  const bias = g.constant(derived([1, HEADS, TOKENS, TOKENS], () => toeplitz(TOKENS, TOKENS, biasAt).data));
  for (let i = 0; i < LAYERS; i++) {
    const name = `${prefix}encoder.layers.${i}`;
    const attend = (input: Value) => {
      const project = (role: string) => g.linear(input, `${name}.self_attn.${role}_proj`, { shape: [WIDTH, WIDTH] });
      const query = project("q");
      const gate = relativeGate(g, query, name, FAIRSEQ_KEYS.gate, HEADS); // WavLM gates on the input instead.
      return wholeAttention(g, { query, key: project("k"), value: project("v"), heads: HEADS }, g.mul(bias, gate));
    };
    x = transformerBlock(g, x, { name, keys: FAIRSEQ_KEYS.block, attend, residualScale: (2 * LAYERS) ** 0.25 });
  }

  const frames = g.op("MatMul", [g.floats(adaptivePooling(), [FRAMES_PER_CHUNK, TOKENS]), x]);
  g.output("logits", g.linear(frames, "strong_head", { shape: [EVENT_CLASSES.length, WIDTH] }));
  return g;
}

/** PyTorch's adaptive average pooling of the tokens into frames, as a matrix. */
function adaptivePooling(): Float32Array {
  const matrix = new Float32Array(FRAMES_PER_CHUNK * TOKENS);
  for (let frame = 0; frame < FRAMES_PER_CHUNK; frame++) {
    const start = Math.floor((TOKENS * frame) / FRAMES_PER_CHUNK);
    const end = Math.ceil((TOKENS * (frame + 1)) / FRAMES_PER_CHUNK);
    matrix.fill(1 / (end - start), frame * TOKENS + start, frame * TOKENS + end);
  }
  return matrix;
}
