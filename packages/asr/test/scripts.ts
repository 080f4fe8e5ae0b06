// Scripts for a model that only recites. They reach the rules of windows, fallback and word times that real speech
// seldom does, and openai-whisper's own transcribe() can follow them too.
import { seededRandom } from "@openstbench/core/internal";
import { Clip } from "../src/whisper/clip.ts";
import { WINDOW_POSITIONS } from "../src/whisper/constants.ts";
import { type Decoded, isDoubtful } from "../src/whisper/decoding.ts";
import type { Network } from "../src/whisper/network.ts";
import type { Tokenizer } from "../src/whisper/tokenizer.ts";
import type { Answer } from "./cases.ts";

/** One call of the decoder. `entries` is where each token is said, in encoder positions. */
type Step = Omit<Decoded, "temperature"> & { readonly entries: readonly number[] };

export type Script = { frames: number; language: string; wordTimestamps: boolean; steps: Step[] };
export type Followed = Answer & { calls: { temperature: number; history: number }[] };

const TIME_ZERO = 50364;
// " the", " of", "ing", ".", ",", "?", ' "', " (", ")", " -", " ", "。", a character in two parts, and half of one.
const PIECES = [
  [264],
  [264],
  [295],
  [295],
  [278],
  [13],
  [11],
  [30],
  [503],
  [522],
  [8],
  [359],
  [220],
  [1543],
  [17527, 96],
  [246],
];

export function scriptOf(seed: number): Script {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <T>(choices: readonly T[]) => choices[below(choices.length)]!;
  const text = () => Array.from({ length: 1 + below(4) }, () => pick(PIECES)).flat();

  function step(): Step {
    const tokens: number[] = [];
    let time = below(50);
    for (let segments = 1 + below(3); segments > 0; segments--) {
      const start = time;
      time += 100 + below(350);
      tokens.push(TIME_ZERO + start, ...text(), TIME_ZERO + time);
    }
    const ending = pick(["closed", "opened", "unfinished", "cut"]);
    if (ending === "cut") tokens.pop();
    else if (ending !== "closed") tokens.push(TIME_ZERO + time, ...(ending === "unfinished" ? text() : []));
    let position = 100 + below(100);
    return {
      tokens,
      entries: Array.from({ length: 40 }, () => {
        position += pick([0, 3, 8, 15, 20, 90, 200]);
        return position;
      }),
      avgLogProbability: pick([-0.3, -0.3, -0.3, -1, -1.5]),
      compressionRatio: pick([1.2, 1.2, 2.4, 3]),
      noSpeechProbability: pick([0.1, 0.1, 0.6, 0.9]),
    };
  }
  const settings = { frames: 1000 + below(5000), language: pick(["en", "en", "zh"]), wordTimestamps: seed % 2 === 1 };
  return { ...settings, steps: Array.from({ length: 120 }, step) };
}

/** A peak at the token's place, over noise that keeps paths from tying. */
const scoresOf = (row: number, entry: number) =>
  Float32Array.from({ length: WINDOW_POSITIONS }, (_, position) => {
    const noise = (((row * 7919 + position * 104729) % 10007) ** 2 % 1009) / 1009;
    return 6 / (1 + (position - entry) ** 2 / 50) + noise;
  });

export async function follow({ frames, steps, ...settings }: Script, tokenizer: Tokenizer): Promise<Followed> {
  const calls: Followed["calls"] = [];
  const nothing = new Float32Array();
  const network: Pick<Network, "textPositions" | "encode" | "attend"> = {
    textPositions: 448,
    encode: async () => nothing,
    attend: async (_, tokens) => ({
      logits: tokens.map(() => new Float32Array(tokenizer.ids.size)),
      scores: [tokens.map((_, row) => scoresOf(row, steps[calls.length - 1]!.entries[row]!))],
    }),
  };
  const model = { network: network as Network, tokenizer };
  const clip = new Clip(model, { frames, window: () => nothing }, { ...settings, task: "transcribe", seed: 0 });
  while (!clip.isFinished) {
    const { prompt } = await clip.nextWindow();
    for (const temperature of [0, 0.2, 0.4, 0.6, 0.8, 1]) {
      const { entries: _, ...step } = steps[calls.length]!;
      calls.push({ temperature, history: Math.max(0, prompt.length - 4) });
      if (temperature < 1 && isDoubtful({ ...step, temperature })) continue;
      await clip.accept({ ...step, temperature }, nothing);
      break;
    }
  }
  return { ...clip.transcript(), calls };
}
