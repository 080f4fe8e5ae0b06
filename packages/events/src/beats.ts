import { kaldiFilterBank, type SpeechRules } from "@openstbench/audio/internal";
import { concatenated } from "@openstbench/core/internal";
import {
  Graph,
  type ModelDefinition,
  modelCard,
  openCheckpoint,
  openSession,
  probeSound,
  runFinite,
} from "@openstbench/runtime/internal";
import { EVENT_CLASSES } from "./classes.ts";
import { BANDS, describeBeats, FILTER_BANK_ROWS, FRAMES_PER_CHUNK } from "./network.ts";

export type Beats = {
  /** A row of class probabilities for every 40 ms of 16 kHz samples. */
  frameScores(samples: Float32Array, signal?: AbortSignal): Promise<Float32Array[]>;
  close(): Promise<void>;
};

export const SAMPLES_PER_FRAME = 640;
const SAMPLES_PER_CHUNK = FRAMES_PER_CHUNK * SAMPLES_PER_FRAME;
const FILTER_BANK_MEAN = 15.41663;
const FILTER_BANK_DEVIATION = 6.55582;

/** Silence is an output like any other here: the detector finds no event in it. */
export const RULES: SpeechRules = { resampler: "torchaudio", allowSilence: true };

export const CHECKPOINT = {
  name: "BEATs_strong_1.pt",
  url: "https://github.com/fschmid56/PretrainedSED/releases/download/v0.0.1/BEATs_strong_1.pt",
  sha256: "db13a79ae90a0cfd0f9911a6a1d8cdb89324322bee642dcfe32de022123b8b54",
  bytes: 364_091_999,
};

/** As PyTorch has it in float32. ONNX Runtime's own is an approximation that loses the order of small probabilities. */
const sigmoid = (logit: number) => 1 / Math.fround(1 + Math.fround(Math.exp(-logit)));

export const BEATS: ModelDefinition<string[], Beats> = {
  role: "events",
  label: "BEATs-strong",
  defaultModel: "BEATs_strong_1",
  aliases: { BEATs_strong_1: CHECKPOINT },
  downloadBytes: CHECKPOINT.bytes,
  ownOptions: ["eventClasses"],
  licence: "MIT",
  locate: (source) => source.weights(CHECKPOINT.name, "model.safetensors"),
  async load(files, options) {
    const session = await openSession(describeBeats(new Graph(await openCheckpoint(files), options)));

    /** No mask hides the zeros that fill a short chunk: the model was trained with them. */
    async function scoreChunk(samples: Float32Array): Promise<Float32Array[]> {
      const chunk = new Float32Array(SAMPLES_PER_CHUNK);
      chunk.set(samples);
      const { values } = await kaldiFilterBank(chunk, BANDS);
      const data = values
        .subarray(0, FILTER_BANK_ROWS * BANDS)
        .map((value) => (value - FILTER_BANK_MEAN) / (2 * FILTER_BANK_DEVIATION));
      const { logits } = await runFinite<"logits">(session, { filterBank: { data, dims: [FILTER_BANK_ROWS, BANDS] } });
      const classes = EVENT_CLASSES.length;
      return Array.from({ length: Math.ceil(samples.length / SAMPLES_PER_FRAME) }, (_, frame) =>
        logits.subarray(frame * classes, (frame + 1) * classes).map(sigmoid),
      );
    }
    return {
      async frameScores(samples, signal) {
        const rows: Float32Array[] = [];
        for (let start = 0; start < samples.length; start += SAMPLES_PER_CHUNK) {
          signal?.throwIfAborted();
          rows.push(...(await scoreChunk(samples.subarray(start, start + SAMPLES_PER_CHUNK))));
        }
        return rows;
      },
      close: () => session.close(),
    };
  },
  probe: async ({ frameScores }) => ({ probabilities: concatenated(await frameScores(probeSound())) }),
};

/** The default BEATs checkpoint, its size and licence, and the means to download it ahead of a run. */
export const EVENTS_CARD = modelCard(BEATS);
