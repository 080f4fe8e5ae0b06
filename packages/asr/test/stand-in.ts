// A Whisper small enough for unit tests: the real architecture and vocabularies, with weights from a formula.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { saveSafetensors, saveTorch } from "../../../tooling/testing/checkpoints.ts";
import { standInTensors } from "../../../tooling/testing/stand-ins.ts";
import { huggingFaceName } from "../src/whisper/weights.ts";

const NARROW = { width: 32, heads: 2 };

export const STAND_INS = {
  multilingual: { ...NARROW, vocabulary: 51865, mels: 80 },
  v3: { ...NARROW, vocabulary: 51866, mels: 128 },
  english: { ...NARROW, vocabulary: 51864, mels: 80 },
  // As wide as `medium`, the default, and the only size whose encoder pads all its rows.
  wide: { width: 1024, heads: 16, vocabulary: 51865, mels: 80 },
};

export type StandIn = keyof typeof STAND_INS;

const LAYERS = 2;
/** So few that windows reach the limits on prompt and output. */
const TEXT_POSITIONS = 48;

export function whisperTensors(kind: StandIn) {
  const { vocabulary, mels, width } = STAND_INS[kind];
  const entry = (key: string, shape: number[], spread: number, centre = 0) => ({ key, shape, centre, spread });
  const norm = (name: string) => [entry(`${name}.weight`, [width], 0.2, 1), entry(`${name}.bias`, [width], 0.1)];
  const linear = (name: string, outputs = width, ...inputs: number[]) => [
    entry(`${name}.weight`, [outputs, ...inputs], 3 / Math.sqrt(inputs.reduce((a, b) => a * b))),
    ...(name.endsWith("key") ? [] : [entry(`${name}.bias`, [outputs], 0.1)]),
  ];
  const attention = (name: string) => [
    ...["query", "key", "value", "out"].flatMap((role) => linear(`${name}.${role}`, width, width)),
    ...norm(`${name}_ln`),
  ];
  const blocks = (side: string, attentions: string[]) =>
    Array.from({ length: LAYERS }, (_, layer) => `${side}.blocks.${layer}`).flatMap((block) => [
      ...attentions.flatMap((name) => attention(`${block}.${name}`)),
      ...linear(`${block}.mlp.0`, 4 * width, width),
      ...linear(`${block}.mlp.2`, width, 4 * width),
      ...norm(`${block}.mlp_ln`),
    ]);
  const tensors = [
    ...linear("encoder.conv1", width, mels, 3),
    ...linear("encoder.conv2", width, width, 3),
    entry("encoder.positional_embedding", [1500, width], 1),
    ...blocks("encoder", ["attn"]),
    ...norm("encoder.ln_post"),
    entry("decoder.token_embedding.weight", [vocabulary, width], 0.8 * Math.sqrt(NARROW.width / width)),
    entry("decoder.positional_embedding", [TEXT_POSITIONS, width], 2),
    ...blocks("decoder", ["attn", "cross_attn"]),
    ...norm("decoder.ln"),
  ];
  return standInTensors({ tensors });
}

/** In OpenAI's format. Gives the file. */
export function writeWhisper(folder: string, kind: StandIn = "multilingual", tensors = whisperTensors(kind)): string {
  const { vocabulary, mels, width, heads } = STAND_INS[kind];
  const dims: Record<string, number> = { n_mels: mels, n_vocab: vocabulary };
  for (const [side, ctx] of Object.entries({ audio: 1500, text: TEXT_POSITIONS })) {
    for (const [name, value] of Object.entries({ ctx, state: width, head: heads, layer: LAYERS })) {
      dims[`n_${side}_${name}`] = value;
    }
  }
  const file = join(folder, `${kind}.pt`);
  saveTorch(file, { dims, model_state_dict: tensors });
  return file;
}

/** The multilingual one in Hugging Face's format. */
export function writeHuggingFaceWhisper(folder: string): void {
  const renamed = Object.entries(whisperTensors("multilingual")).map(([key, value]) => [
    `model.${huggingFaceName(key)}`,
    value,
  ]);
  saveSafetensors(join(folder, "model.safetensors"), Object.fromEntries(renamed));
  const config = {
    model_type: "whisper",
    encoder_attention_heads: NARROW.heads,
    decoder_attention_heads: NARROW.heads,
  };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
}
