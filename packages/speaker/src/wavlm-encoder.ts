// The part that both WavLM speaker models share: the encoder, whose states a head turns into one embedding.
import { standardise } from "@openstbench/audio/internal";
import {
  type EncoderConfig,
  encoderOf,
  type Graph,
  MAX_SPEECH_SECONDS,
  openSpeechNetwork,
  remembering,
  samplesFor,
  type Value,
} from "@openstbench/runtime/internal";
import type { Embedder } from "./similarity.ts";

export type SpeakerHead = {
  readonly encoder: EncoderConfig;
  readonly minFrames: number;
  /** For standardising a clip; `undefined` leaves the clip as it is. */
  readonly epsilon: number | undefined;
  describe(g: Graph, states: readonly Value[], width: number): Value;
};

export async function openWavlm(g: Graph, { encoder, minFrames, epsilon, describe }: SpeakerHead): Promise<Embedder> {
  const frontEnd = { prefix: encoder.prefix, keys: encoder.keys.frontEnd };
  const network = await openSpeechNetwork<"embedding">(g, frontEnd, (frames, width) => {
    const { states, feeds } = encoderOf(g, frames, width, encoder);
    g.output("embedding", describe(g, states, width));
    return feeds;
  });
  const prepared = (samples: Float32Array) => (epsilon === undefined ? samples : standardise(samples, epsilon));
  return {
    minSamples: samplesFor(minFrames),
    maxSeconds: MAX_SPEECH_SECONDS,
    embed: remembering(async (samples) => (await network.run(prepared(samples))).embedding),
    close: network.close,
  };
}

/** The encoder's states, mixed by the softmax of the learned weights under `key`. */
export function weightedStates(g: Graph, states: readonly Value[], key: string): Value {
  const exponentials = Array.from(g.checkpoint.tensor(key, [states.length]).read(), Math.exp);
  const total = exponentials.reduce((sum, value) => sum + value);
  return states
    .map((state, i) => g.mul(state, g.floats(exponentials[i]! / total)))
    .reduce((sum, term) => g.add(sum, term));
}
