// DNSMOS P.835 (Reddy et al., 2022), cut in two after its first pooling. The trunk is 98 % of the work, and each of its
// rows depends on only 0.1 s of sound, so windows that overlap can share them.
import type { ModelSettings } from "@openstbench/runtime";
import { type Checkpoint, Graph, openSessionPair, runFinite } from "@openstbench/runtime/internal";
import { BINS, convolved, estimate, FRAME_SAMPLES, framesInput, halved, log10, powerOf } from "./layers.ts";

/** A row of the trunk's output stands for two frames. */
const ROW_SHAPE = [32, Math.floor(BINS / 2)] as const;
export const ROW_VALUES = ROW_SHAPE[0] * ROW_SHAPE[1];

export interface P835Network {
  /** The rows of a stretch of sound, end to end. */
  trunk(samples: Float32Array): Promise<Float32Array>;
  /** SIG, BAK and OVRL from the rows of a window, before their calibration. */
  head(rows: Float32Array): Promise<Float32Array>;
  close(): Promise<void>;
}

function trunkGraph(g: Graph): Graph {
  const transform = ["real", "imag"].map((part) =>
    g.constant(g.checkpoint.tensor(`time2freq/stft-${part}/kernel:0`).reshaped([BINS, FRAME_SAMPLES])),
  );
  const spectrogram = g.reshape(log10(g, powerOf(g, framesInput(g), transform), 1e-12), [1, 1, -1, BINS]);
  const pooled = halved(g, convolved(g, spectrogram, "conv2d", "conv2d_1", "conv2d_2", "conv2d_3"));
  g.output("rows", g.transpose(pooled, [0, 2, 1, 3]));
  return g;
}

function headGraph(g: Graph): Graph {
  let x = g.transpose(g.input("rows", "float32", [1, "rows", ...ROW_SHAPE]), [0, 2, 1, 3]);
  for (const layer of ["conv2d_4", "conv2d_5"]) x = halved(g, convolved(g, x, layer));
  g.output("scores", estimate(g, convolved(g, x, "conv2d_6"), "mos_estimator_logpow", ["dense", "dense_1", "dense_3"]));
  return g;
}

export async function openP835(weights: Checkpoint, settings: ModelSettings): Promise<P835Network> {
  const [trunk, head, close] = await openSessionPair(
    trunkGraph(new Graph(weights, settings)),
    headGraph(new Graph(weights, settings)),
  );
  return {
    trunk: async (data) => (await runFinite<"rows">(trunk, { samples: { data, dims: [data.length] } })).rows,
    async head(data) {
      const dims = [1, data.length / ROW_VALUES, ...ROW_SHAPE];
      return (await runFinite<"scores">(head, { rows: { data, dims } })).scores;
    },
    close,
  };
}
