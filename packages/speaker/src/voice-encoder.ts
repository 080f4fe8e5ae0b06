// Resemblyzer's voice encoder (GE2E; Wan et al., 2018). Shapes: P partial windows of 160 frames.
import { melPowerSpectrogram } from "@openstbench/audio/internal";
import { InputError } from "@openstbench/core";
import type { ModelSettings } from "@openstbench/runtime";
import {
  type Checkpoint,
  Graph,
  lstmWeights,
  openSession,
  remembering,
  runFinite,
} from "@openstbench/runtime/internal";
import type { Embedder } from "./similarity.ts";
import { HOP, loadVoiceTrimmer, PARTIAL_FRAMES, partialStarts } from "./voiced-speech.ts";

const BANDS = 40;
const UNITS = 256;
const LAYERS = 3;
const PARTIALS_PER_RUN = 64;

export type VoiceEncoder = Embedder & {
  /** `embed` without the voice detector. */
  embedVoiced(speech: Float32Array): Promise<Float32Array>;
};

function describe(g: Graph): Graph {
  let sequence = g.input("partials", "float32", [PARTIAL_FRAMES, "partials", BANDS]);
  let last = sequence;
  for (let layer = 0; layer < LAYERS; layer++) {
    const weights = lstmWeights(g.checkpoint, "lstm", [`l${layer}`], layer === 0 ? BANDS : UNITS, UNITS);
    const inputs = [sequence, ...weights.map((weight) => g.constant(weight))];
    const [all, final] = g.ops("LSTM", inputs, { hidden_size: UNITS }, 2);
    sequence = g.reshape(all!, [PARTIAL_FRAMES, -1, UNITS]);
    last = g.reshape(final!, [-1, UNITS]);
  }
  const embeddings = g.op("Relu", [g.linear(last, "linear", { shape: [UNITS, UNITS] })]); // [P, units]
  g.output("sum", g.op("ReduceSum", [g.op("LpNormalization", [embeddings]), g.ints([0])]));
  return g;
}

export async function openVoiceEncoder(checkpoint: Checkpoint, settings: ModelSettings): Promise<VoiceEncoder> {
  const keepVoiced = await loadVoiceTrimmer();
  const session = await openSession(describe(new Graph(checkpoint, settings)));

  async function embed(samples: Float32Array): Promise<Float32Array> {
    const speech = keepVoiced(samples);
    // Refused because the original embeds it as silence, which makes any two such clips the same speaker.
    if (speech.length === 0) {
      throw new InputError({
        skipped: "no-speech",
        problem: "no voice was found in the clip",
        remedy: "Check that it holds speech.",
      });
    }
    return embedVoiced(speech);
  }

  async function embedVoiced(speech: Float32Array): Promise<Float32Array> {
    const starts = partialStarts(speech.length);
    const padded = new Float32Array(Math.max(speech.length, (starts.at(-1)! + PARTIAL_FRAMES) * HOP));
    padded.set(speech);
    const { values } = await melPowerSpectrogram(padded, BANDS);

    const total = new Float64Array(UNITS);
    for (let first = 0; first < starts.length; first += PARTIALS_PER_RUN) {
      const { sum } = await runFinite<"sum">(session, {
        partials: timeMajor(values, starts.slice(first, first + PARTIALS_PER_RUN)),
      });
      for (let i = 0; i < UNITS; i++) total[i]! += sum[i]!;
    }
    const length = Math.hypot(...total);
    return Float32Array.from(total, (value) => value / length);
  }
  return { embed: remembering(embed), embedVoiced, close: () => session.close() };
}

function timeMajor(mel: Float32Array, starts: readonly number[]) {
  const data = new Float32Array(PARTIAL_FRAMES * starts.length * BANDS);
  for (let frame = 0; frame < PARTIAL_FRAMES; frame++) {
    for (const [partial, start] of starts.entries()) {
      const bands = mel.subarray((start + frame) * BANDS, (start + frame + 1) * BANDS);
      data.set(bands, (frame * starts.length + partial) * BANDS);
    }
  }
  return { data, dims: [PARTIAL_FRAMES, starts.length, BANDS] };
}
